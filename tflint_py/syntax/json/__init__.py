"""The JSON syntax."""

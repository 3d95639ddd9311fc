"""The configuration file: finding it, reading it, and joining it with the flags."""

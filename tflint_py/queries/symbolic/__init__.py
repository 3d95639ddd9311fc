"""Symbolic evaluation: its results are expressions, which hold for every caller and variable file."""

"""Defining and loading rules."""

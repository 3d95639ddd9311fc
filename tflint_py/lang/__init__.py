"""Expressions and functions, evaluated in a scope."""

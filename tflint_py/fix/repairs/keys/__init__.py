"""Gives a `for_each` keys that the plan knows."""

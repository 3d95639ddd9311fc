"""Applying fixes to a draft, and keeping those that check out."""

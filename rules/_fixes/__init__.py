"""Fixes that are too long to stand in their rule's file."""

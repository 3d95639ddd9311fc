"""A root to what its first plan knows."""

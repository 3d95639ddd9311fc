"""Generate the index of provider facts. See docs/providers.md."""

"""Development tools, run from the repository's top as `python -m scripts.NAME`."""

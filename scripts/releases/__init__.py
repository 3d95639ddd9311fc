"""Find the release at which each behaviour changes: `python -m scripts.releases`."""

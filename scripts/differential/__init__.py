"""Generate configurations, plan them with the real engines and compare: `python -m scripts.differential`."""

"""Questions about syntax that several rules ask."""

"""Make one small mistake in a valid configuration, and compare the linter with the real `init` and `validate`."""

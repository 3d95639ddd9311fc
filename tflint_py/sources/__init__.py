"""From the address of a remote module to a folder."""

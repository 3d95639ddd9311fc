"""Running the rules on each deployment, with the cache and the workers."""

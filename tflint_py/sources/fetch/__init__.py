"""Downloads remote modules into the cache. Imported only when fetching."""

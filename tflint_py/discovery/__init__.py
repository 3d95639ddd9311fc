"""From a repository to its deployments."""

"""From a deployment to its instances, values and diagnostics."""

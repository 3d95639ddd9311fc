"""The `hygiene` preset: the checks of TFLint's bundled Terraform ruleset."""

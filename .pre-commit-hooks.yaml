# pre-commit's `terraform` tag misses .tofu and .tf.json files. A data file checks only the roots that read it.
- id: tflint-py
  name: tflint-py
  description: Find what would make a first Terraform or OpenTofu plan fail.
  entry: tflint-py check
  language: python
  files: &files \.(tf|tofu|tfvars|tftpl|hcl|json|ya?ml|csv)$|(^|/)\.((terraform|opentofu)-version|tool-versions)$
  exclude: &exclude (^|/)\.[^/]+/|(^|/)\.(?!tflint-py[.-]|terraform\.lock)[^/]*\.(json|ya?ml|hcl)$
  types_or: [file, symlink]
  types: []
  require_serial: true
- id: tflint-py-fix
  name: tflint-py --fix
  description: Apply the safe fixes, and report the rest. Add --unsafe-fixes to `args` for the others.
  entry: tflint-py check --fix
  language: python
  files: *files
  exclude: *exclude
  types_or: [file, symlink]
  types: []
  require_serial: true

# pre-commit's `terraform` tag misses .tofu and .tf.json files. A data file checks only the roots that read it.
# Only `always_run` runs a hook on a commit that does nothing but delete.
- id: tflint-py
  name: tflint-py
  description: Find what would make a first Terraform or OpenTofu plan fail.
  entry: tflint-py check --hook
  language: python
  files: &files \.(tf|tofu|tfvars|tftpl|tpl|tmpl|template|j2|hcl|json|ya?ml|csv)$|(^|/)\.((terraform|opentofu)-version|tool-versions)$
  exclude: &exclude (^|/)\.[^/]+/|(^|/)\.(?!tflint-py[.-]|terraform\.lock)[^/]*\.(json|ya?ml|hcl)$
  types_or: [file, symlink]
  types: []
  require_serial: true
  always_run: true
- id: tflint-py-fix
  name: tflint-py --fix
  description: Apply the safe fixes, and report the rest. Add --unsafe-fixes to `args` for the others.
  entry: tflint-py check --hook --fix
  language: python
  files: *files
  exclude: *exclude
  types_or: [file, symlink]
  types: []
  require_serial: true
  always_run: true

"""The built-in rules, one file each. Installed as `tflint_py_rules`."""

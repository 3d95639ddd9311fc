plugins: [./lint_rules]
rules:
  required-tags:
    tags: [owner, cost-centre]

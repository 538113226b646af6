headers: [a, "@b"]
exclude:
  - "*/x"
jobs: 2
audit:
  format: csv # c

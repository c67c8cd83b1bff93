- id: levdes-check
  name: levdes check
  description: Find errors, and rolls that would trap a player, in Crawl vault files.
  entry: levdes check
  language: python
  files: '(?i)\.des$'
  # A warning does not fail the hook, and pre-commit hides what a passing hook prints.
  verbose: true
  # levdes uses every core itself.
  require_serial: true

- id: levdes-check
  name: levdes check
  description: Find errors, and rolls that would trap a player, in Crawl vault files.
  entry: levdes check
  language: python
  files: '(?i)\.des$'
  # levdes uses every core itself.
  require_serial: true

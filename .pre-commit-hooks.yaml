- id: olsproof
  name: olsproof
  description: Check the algebra in notes on regression
  entry: olsproof check
  language: python
  files: (?i)\.(md|markdown|mdx|myst|qmd|rmd|ipynb|tex|ltx|latex|rnw)$
  require_serial: true

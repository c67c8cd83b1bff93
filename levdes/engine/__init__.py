"""The rules of Crawl's vaults: text, to rolls, to levels and findings."""

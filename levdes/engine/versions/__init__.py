"""How versions of Crawl differ, as data."""

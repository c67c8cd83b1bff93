"""What one version of Crawl knows: its era, terrain, branches and names."""

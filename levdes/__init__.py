"""A terminal level designer and playtester for Dungeon Crawl Stone Soup vaults."""

__version__ = "0.1.0"

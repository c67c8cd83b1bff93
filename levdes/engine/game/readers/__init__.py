"""Readers of a game folder. Each turns some of its files into plain data for the cache."""

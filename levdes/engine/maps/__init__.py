"""All the maps in play: the catalog, the index, and rolling a file's maps."""

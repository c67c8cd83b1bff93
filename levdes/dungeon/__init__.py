"""NetHack's dungeon description language: read, check, compile and resolve it."""

"""The app for NetHack dungeon descriptions."""

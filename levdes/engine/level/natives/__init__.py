"""The natives that work on a whole level. `engine/lua/natives` loads them with its own."""

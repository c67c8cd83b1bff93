"""The functions that the game's C++ gives to Lua, a file for each module or topic."""

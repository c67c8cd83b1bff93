"""Running the Lua of maps and of the game: the sandbox, the chunks and the natives."""

"""The things that a game has, with our own tables for when there is no game folder."""

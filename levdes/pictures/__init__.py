"""Rolls and levels as grids of coloured glyphs, for any front end to draw."""

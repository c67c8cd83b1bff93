"""Whole levels: selection, layouts, placement and stairs."""

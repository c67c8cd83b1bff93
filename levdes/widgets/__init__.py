"""Widgets draw values and post messages. They hold no rules of the game."""

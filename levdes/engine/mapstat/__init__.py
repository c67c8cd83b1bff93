"""Whole games: where and how often each map is picked."""

"""The screen of walk mode."""

"""The screen on which a vault file is edited, and its preview."""

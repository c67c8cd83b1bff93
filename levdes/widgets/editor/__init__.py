"""The source side of the app."""

"""Text tools for vault files. They know nothing of the screen."""

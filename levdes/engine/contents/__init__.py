"""What each map can place and how often, kept on disk until what it depends on changes."""

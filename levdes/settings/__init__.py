"""What a user can change: keys, themes and the configuration file."""

"""What a game in progress holds: its level, its player and the maps it has used."""

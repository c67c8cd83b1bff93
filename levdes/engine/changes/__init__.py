"""What an edit does to the game: which maps it reaches, and how their rolls differ."""

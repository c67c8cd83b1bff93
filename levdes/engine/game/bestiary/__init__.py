"""What a checkout says of its monsters: their XP, their bands, and where the game draws them."""

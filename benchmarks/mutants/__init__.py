"""Asks levdes and a built game about slightly broken copies of the game's own vaults."""

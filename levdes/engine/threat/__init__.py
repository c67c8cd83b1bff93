"""How much XP and loot a map holds, and how that compares with its depth and its peers."""

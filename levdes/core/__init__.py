"""What every part shares: findings, errors, limits, dice and sets of cells."""

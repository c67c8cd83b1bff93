"""Rolling one vault: dice, grid, transforms and subvaults."""

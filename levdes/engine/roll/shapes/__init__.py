"""The geometry behind the builder's functions, on a plain grid of bytes."""

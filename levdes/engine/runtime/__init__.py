"""Loading and rolling one map, and running its markers."""

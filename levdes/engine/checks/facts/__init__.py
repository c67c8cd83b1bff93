"""What a rule is, and what it can know of a map and its rolls."""

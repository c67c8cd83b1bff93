"""One rule to a module. Its docstring is its help page, and `RULE` declares it."""

"""Finding faults in maps: a file to each rule, the sweep over places, and the search."""

"""Walk mode: the rules of moving about built levels, with no screen of its own."""

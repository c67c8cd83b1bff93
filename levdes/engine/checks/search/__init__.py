"""Choosing which rolls to make, so that rare faults are found."""

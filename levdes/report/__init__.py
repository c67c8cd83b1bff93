"""The results of the use cases, in the forms that people and programs read. See `formats`."""

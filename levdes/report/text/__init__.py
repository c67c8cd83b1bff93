"""The parts of the text format, a file for each thing that it describes."""

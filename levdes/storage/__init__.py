"""Reading, saving and recovering the text being edited."""

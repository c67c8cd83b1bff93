"""Walk mode as values for the screen, and the worker that a walk lives in."""

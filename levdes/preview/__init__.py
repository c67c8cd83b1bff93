"""What the preview shows, worked out away from the screen."""

"""Which of a checkout's tiles each cell shows. Nothing here opens a picture."""

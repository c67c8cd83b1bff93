"""Measurements of speed and memory. They stay out of the tests, which never depend on time."""

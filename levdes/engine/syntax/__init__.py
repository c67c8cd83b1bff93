"""Text to DesFile, with source positions. It never stops at the first error."""

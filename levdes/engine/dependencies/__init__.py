"""What a result depends on, so that it can be kept until one of those things changes."""

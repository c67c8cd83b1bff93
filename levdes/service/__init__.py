"""The use cases, each written once for every front end."""

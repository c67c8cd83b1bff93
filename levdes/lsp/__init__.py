"""The language server: it turns an editor's requests into calls of the services."""

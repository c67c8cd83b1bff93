"""Our own layouts: what fills a level around its vaults."""

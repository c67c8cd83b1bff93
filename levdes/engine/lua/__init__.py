"""The Lua sandbox and its bindings. It knows nothing of Crawl."""

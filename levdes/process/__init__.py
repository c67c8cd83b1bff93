"""The worker: a child process that runs Lua, and that can be killed."""

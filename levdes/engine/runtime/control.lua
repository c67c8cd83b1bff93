-- The natives that only pass control to Lua again, and so have no need of Python.
local host = ...
local trust = host.trust

crawl.setfenv = host.setfenv
crawl.err_trace = trust(function(fn, ...) return fn(...) end)
-- levdes has one stream of chance, so there is no other to switch to.
crawl.rng_wrap = trust(function(fn) return fn() end)

-- The natives that only pass control to Lua again, and so have no need of Python.
local host = ...
local error, select, type = error, select, type
local trust, setfenv, check_generator = host.trust, host.setfenv, levdes.check_generator

crawl.setfenv = trust(function(...)
  local fn, env = ...
  if type(fn) ~= "function" or type(env) ~= "table" or select("#", ...) ~= 2 then
    error("crawl.setfenv takes a function and a table", 0)
  end
  return setfenv(fn, env)
end)

crawl.err_trace = trust(function(fn, ...) return fn(...) end)

-- levdes has one stream of chance, so there is no other to switch to.
crawl.rng_wrap = trust(function(fn, generator)
  if type(fn) ~= "function" or type(generator) ~= "string" then
    error("crawl.rng_wrap takes a function, and the name of a random generator", 0)
  end
  check_generator(generator)
  return fn()
end)

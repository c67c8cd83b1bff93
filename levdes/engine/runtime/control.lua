-- The natives that have little or no need of Python.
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

-- The library asks for a map's name before every chunk and hook.
local name_of, names = dgn.name, setmetatable({}, { __mode = "k" })
dgn.name = trust(function(map)
  local name = names[map] or name_of(map)
  names[map] = name
  return name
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

-- Shuts Lua off from the machine, and returns the functions that levdes drives it with.
-- All that is dangerous stays in upvalues here, which nothing outside can reach.
local call_native, is_overdue, compile_library, compile_text = ...

local debug, error, next, pcall, rawget, select = debug, error, next, pcall, rawget, select
local setmetatable, tonumber, type, xpcall = setmetatable, tonumber, type, xpcall
local create, resume, sort = coroutine.create, coroutine.resume, table.sort
-- Methods of strings are looked up in a table that a map can change, so none is used here.
local byte, format, gmatch, rawset, tostring =
  string.byte, string.format, string.gmatch, rawset, tostring
local match, unpack = string.match, table.unpack or unpack
local old_lua = _VERSION == "Lua 5.1"
local load_text = old_lua and loadstring or load
local globals = _G

local HOOK_INTERVAL = 200000
local host = { trusted = {} }
local halted = false

local function trust(fn)
  host.trusted[fn] = true
  return fn
end

-- Time -------------------------------------------------------------------------------------------

local function check_time()
  if halted or is_overdue() then
    halted = true
    error("halted", 0)
  end
end

-- Once halted, nothing may catch the error and go on.
local function unless_halted(...)
  if halted then error("halted", 0) end
  return ...
end

globals.pcall = trust(function(...) return unless_halted(pcall(...)) end)

globals.xpcall = trust(function(fn, handler, ...)
  local function finish(ok, ...)
    if ok then return true, ... end
    return false, handler(...)
  end
  return finish(unless_halted(pcall(fn, ...)))
end)

coroutine.create = trust(function(fn)
  local thread = create(fn)
  debug.sethook(thread, check_time, "", HOOK_INTERVAL)
  return thread
end)

coroutine.resume = trust(function(...) return unless_halted(resume(...)) end)

local create_hooked = coroutine.create
coroutine.wrap = trust(function(fn)
  local thread = create_hooked(fn)
  local function finish(ok, ...)
    if not ok then error((...), 0) end
    return ...
  end
  return function(...) return finish(unless_halted(resume(thread, ...))) end
end)

-- Calls between Lua and Python --------------------------------------------------------------------

-- The innermost line of a .des file that is running.
function host.where()
  for level = 2, 200 do
    local frame = debug.getinfo(level, "Sl")
    if not frame then return end
    local file = match(frame.source, "^=des#(%d+)$")
    if file and frame.currentline > 0 then return tonumber(file), frame.currentline end
  end
end

-- Orders functions by where they were written, which unlike their addresses is repeatable.
function host.line_of(fn) return debug.getinfo(fn, "S").linedefined end

local function locate(message)
  local text = (type(message) == "string" or type(message) == "number") and message .. ""
  return { text or "an error that is a " .. type(message), host.where() }
end

local function outcome(ok, ...)
  if ok then return true, ... end
  if type(...) == "table" then return false, unpack((...), 1, 3) end
  return false, ...
end

-- Gives true and the results, or false, the message, and the file and line if there are any.
function host.call(fn, ...)
  local arguments, count = { ... }, select("#", ...)
  return outcome(xpcall(function() return fn(unpack(arguments, 1, count)) end, locate))
end

function host.halt(flag) halted = flag end

local function answer(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

function host.native(index)
  return trust(function(...) return answer(call_native(index, ...)) end)
end

function host.install(names)
  local index = 0
  for module, name in gmatch(names, "([^ .]+)%.(%S+)") do
    globals[module] = globals[module] or {}
    globals[module][name], index = host.native(index), index + 1
  end
end

function host.compile(code, name)
  if byte(code) == 27 then return nil, "levdes does not load compiled Lua" end
  return load_text(code, name)
end

-- Python objects appear in Lua as empty tables. Only Python can see the number of each.
host.handles = setmetatable({}, { __mode = "k" })

function host.class(methods, attributes, read, write)
  local meta = { __metatable = false, __newindex = write }
  meta.__index = function(object, key)
    local attribute = attributes[key]
    if attribute then return attribute(object) end
    return methods[key] or read and read(object, key)
  end
  return function(handle)
    local object = setmetatable({}, meta)
    host.handles[object] = handle
    return object
  end
end

-- Python reads globals through this, so that no metamethod of a map's runs outside a call.
host.raw_globals = setmetatable({}, {
  __index = function(_, name) return rawget(globals, name) end,
  __newindex = function(_, name, value) rawset(globals, name, value) end,
})

-- The library ------------------------------------------------------------------------------------

local required = {}
host.required = required

local function dofile(path) return answer(compile_library(path))() end

local nesting = 0
local function unnest(ok, message)
  nesting = nesting - 1
  if not ok then error(message, 0) end
  return true
end

local function require(path)
  if required[path] then return true end
  required[path] = true
  local chunk = answer(compile_library(path, nesting))
  nesting = nesting + 1
  return unnest(pcall(chunk))
end

for _, name in ipairs { "io", "os", "package", "python", "module", "newproxy", "load", "warn" } do
  globals[name] = nil
end
string.dump = nil
globals.dofile, globals.require, globals.crawl_require = trust(dofile), trust(require), require
globals.loadfile = trust(function(path) return answer(compile_library(path)) end)
globals.loadstring = trust(function(code) return answer(compile_text(code)) end)
globals.print = trust(function() end)
globals.collectgarbage = trust(function() return 0 end)
globals.debug = { traceback = trust(function(message) return message end) }
globals.gcinfo = nil

if old_lua then
  -- With a stack level, these would reach the environments of the functions above.
  local getfenv, setfenv = getfenv, setfenv
  local function target(fn)
    if type(fn) == "number" and fn > 0 then fn = debug.getinfo(fn + 2, "f").func end
    if type(fn) ~= "function" or host.trusted[fn] then error("no such environment", 3) end
    return fn
  end
  globals.getfenv = trust(function(fn) return fn == 0 and globals or getfenv(target(fn or 1)) end)
  globals.setfenv = trust(function(fn, env) return (setfenv(target(fn), env)) end)
  host.setfenv = globals.setfenv
else
  host.setfenv = trust(function(fn, env)
    if not host.trusted[fn] then debug.setupvalue(fn, 1, env) end
    return fn
  end)

  -- Finalizers run with hooks off, and at times that no seed decides.
  globals.setmetatable = trust(function(object, meta)
    if type(meta) == "table" and rawget(meta, "__gc") ~= nil then
      error("levdes does not run __gc", 2)
    end
    return setmetatable(object, meta)
  end)

  -- Lua 5.4 orders string keys differently in each process, which would spoil seeds.
  local RANKS = { number = 1, string = 2, boolean = 3 }
  local function before(a, b)
    local rank_a, rank_b = RANKS[type(a)] or 4, RANKS[type(b)] or 4
    if rank_a ~= rank_b then return rank_a < rank_b end
    if rank_a <= 2 then return a < b end
    return format("%p", a) .. tostring(a == true) < format("%p", b) .. tostring(b == true)
  end

  globals.next = trust(function(object, after)
    local least
    for key in next, object do
      if (after == nil or before(after, key)) and (least == nil or before(key, least)) then
        least = key
      end
    end
    if least == nil then return nil end
    return least, rawget(object, least)
  end)

  globals.pairs = trust(function(object)
    if type(object) ~= "table" then
      error("bad argument #1 to 'pairs' (table expected, got " .. type(object) .. ")", 2)
    end
    local meta = debug.getmetatable(object)
    if meta and rawget(meta, "__pairs") then return meta.__pairs(object) end
    local keys, count, kinds = {}, 0, {}
    for key in next, object do
      count = count + 1
      keys[count], kinds[RANKS[type(key)] or 4] = key, true
    end
    local comparable = not (kinds[3] or kinds[4] or kinds[1] and kinds[2])
    sort(keys, not comparable and before or nil)
    local at = 0
    return function()
      while at < count do
        at = at + 1
        local value = rawget(object, keys[at])
        if value ~= nil then return keys[at], value end
      end
    end, object, nil
  end)
end

host.debug, host.next, host.globals = debug, next, globals
debug.sethook(check_time, "", HOOK_INTERVAL)
return host

-- Shuts Lua off from the machine, and returns the functions that levdes drives it with.
-- All that is dangerous stays in upvalues here, which nothing outside can reach.
local call_native, is_overdue, compile_library, compile_text = ...

local debug, error, next, pcall, rawget, select = debug, error, next, pcall, rawget, select
local setmetatable, tonumber, type, xpcall = setmetatable, tonumber, type, xpcall
local create, getinfo, resume = coroutine.create, debug.getinfo, coroutine.resume
-- Methods of strings are looked up in a table that a map can change, so none is used here.
local byte, gmatch, sub = string.byte, string.gmatch, string.sub
local match, unpack = string.match, table.unpack or unpack
local old_lua = _VERSION == "Lua 5.1"
local load_text = old_lua and loadstring or load
local globals = _G

local HOOK_INTERVAL = 200000
local LONGEST_MESSAGE = 4096 -- Python shortens it further, and says so
-- The snapshot starts from `roots`, and does not look inside what is `trusted`.
local host = { trusted = { [ipairs] = true }, roots = { globals, getmetatable("") } }
local halted = false

local function trust(fn)
  host.trusted[fn] = true
  return fn
end

-- Environments -----------------------------------------------------------------------------------

-- Compiled chunks outlast a roll, so each change to the environment of one must be undone.
local get_environment = debug.getfenv or function(fn) return (select(2, debug.getupvalue(fn, 1))) end
local set_environment = debug.setfenv or function(fn, env) debug.setupvalue(fn, 1, env) end
local changed, former = {}, {}

local function note_environment(fn)
  if type(fn) == "function" and not former[fn] then
    changed[#changed + 1], former[fn] = fn, { (get_environment(fn)) }
  end
  return fn
end

function host.keep_environments() changed, former = {}, {} end

function host.restore_environments()
  for index = #changed, 1, -1 do set_environment(changed[index], former[changed[index]][1]) end
  host.keep_environments()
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

-- The number of each .des file, by the name of its chunks.
local files = {}

-- The innermost line of a .des file that is running, from some level of the stack up.
function host.where(first)
  for level = first, 200 do
    local frame = getinfo(level, "Sl")
    if not frame then return end
    local file = files[frame.source]
    if file and frame.currentline > 0 then return file, frame.currentline end
  end
end

local function locate(message)
  local text = (type(message) == "string" or type(message) == "number") and message .. ""
  return { text and sub(text, 1, LONGEST_MESSAGE) or "an error that is a " .. type(message), host.where(2) }
end

local function outcome(ok, ...)
  if ok then return true, ... end
  if type(...) == "table" then return false, unpack((...), 1, 3) end
  return false, ...
end

-- Lua may hold changes back. These are told when Python is about to see the game, or to get
-- control back.
local before_python, before_leaving

function host.before_python(fn) before_python, before_leaving = fn, fn end
function host.before_leaving(fn) before_leaving = fn end

local function leave(...)
  local fn = before_leaving
  before_python, before_leaving = nil, nil
  if fn then pcall(fn, true) end
  return ...
end

-- Gives true and the results, or false, the message, and the file and line if there are any.
function host.call(fn, ...)
  note_environment(fn)
  local arguments, count = { ... }, select("#", ...)
  return outcome(leave(xpcall(function() return fn(unpack(arguments, 1, count)) end, locate)))
end

function host.halt(flag) halted = flag end

local function answer(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

-- Python objects appear in Lua as empty tables. Only Python can see the number of each.
local handles = setmetatable({}, { __mode = "k" })
host.handles = handles

function host.native(index, module)
  -- The dice and their like never look at a map or a level.
  local sees_game = module ~= "crawl"
  return trust(function(...)
    local handle, fn = handles[(...)], sees_game and before_python
    if fn then
      before_python = nil
      fn()
    end
    if handle then return answer(call_native(index, handle, select(2, ...))) end
    return answer(call_native(index, nil, ...))
  end)
end

function host.install(names)
  local index = 0
  for module, name in gmatch(names, "([^ .]+)%.(%S+)") do
    globals[module] = globals[module] or {}
    globals[module][name], index = host.native(index, module), index + 1
  end
end

function host.compile(code, name)
  if byte(code) == 27 then return nil, "levdes does not load compiled Lua" end
  files[name] = tonumber(match(name, "^=des#(%d+)$") or "")
  return load_text(code, name)
end

function host.class(methods, attributes, read, write)
  local meta = { __metatable = false, __newindex = write }
  meta.__index = function(object, key)
    local attribute = attributes[key]
    if attribute then return attribute(object) end
    return methods[key] or read and read(object, key)
  end
  return function(handle)
    local object = setmetatable({}, meta)
    handles[object] = handle
    return object
  end
end

-- The library ------------------------------------------------------------------------------------

local required = {}
host.roots[#host.roots + 1] = required

local function loadfile(path, depth) return note_environment(answer(compile_library(path, depth))) end
local function dofile(path) return loadfile(path, 0)() end

local nesting = 0
local function unnest(ok, message)
  nesting = nesting - 1
  if not ok then error(message, 0) end
  return true
end

local function require(path)
  if required[path] then return true end
  required[path] = true
  local chunk = loadfile(path, nesting)
  nesting = nesting + 1
  return unnest(pcall(chunk))
end

for _, name in ipairs { "io", "os", "package", "python", "module", "newproxy", "load", "warn" } do
  globals[name] = nil
end
string.dump = nil
globals.dofile, globals.require, globals.crawl_require = trust(dofile), trust(require), require
globals.loadfile = trust(function(path) return loadfile(path, 0) end)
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
  globals.setfenv = trust(function(fn, env) return (setfenv(note_environment(target(fn)), env)) end)
  host.setfenv = globals.setfenv
else
  host.setfenv = trust(function(fn, env)
    if not host.trusted[fn] then debug.setupvalue(note_environment(fn), 1, env) end
    return fn
  end)

  -- Finalizers run with hooks off, and at times that no seed decides.
  globals.setmetatable = trust(function(object, meta)
    if type(meta) == "table" and rawget(meta, "__gc") ~= nil then
      error("levdes does not run __gc", 2)
    end
    return setmetatable(object, meta)
  end)
end

host.debug, host.globals, host.trust = debug, globals, trust
host.next, host.rawequal, host.rawget = next, rawequal, rawget
debug.sethook(check_time, "", HOOK_INTERVAL)
return host

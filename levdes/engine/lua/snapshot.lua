-- Remembers all that Lua code can change, and puts it back, so that each roll has a fresh game.
--
-- Booting again would cost as much as a hundred rolls, and going through every table as much as
-- two. So only what a roll could have reached is put back. To learn what that is, the named fields
-- of big tables are hidden: kept aside until Lua first asks for one. Whatever the field leads to
-- is watched from then on. Nothing else can have changed, since nothing held a reference to it.
local host = ...
local debug, globals, trust = host.debug, host.globals, host.trust
local next, rawget, rawset, sub, type = next, rawget, rawset, string.sub, type
local meta_of, set_meta = debug.getmetatable, debug.setmetatable
local getupvalue, setupvalue = debug.getupvalue, debug.setupvalue

local WORTH_HIDING = 8 -- fields

local records, watched, spoilt = {}, {}, false
-- For each table that still hides fields, those fields.
local hidden = {}
-- With no game folder, what the modules answer for a field that they lack.
local stand_in

-- Watching ---------------------------------------------------------------------------------------

local function watch(first)
  local waiting, count = { first }, 1
  local function add(object)
    local record = records[object]
    if record and not record.watched then count, waiting[count + 1] = count + 1, object end
  end
  while count > 0 do
    local record = records[waiting[count]]
    count = count - 1
    if record and not record.watched then
      record.watched, watched[#watched + 1] = true, record
      spoilt = spoilt or record.opaque
      for key, value in next, record.saved do
        add(key)
        add(value)
      end
      add(record.meta or record.env)
    end
  end
end

-- Hiding -----------------------------------------------------------------------------------------

local function reveal(object, key)
  local fields = hidden[object]
  local value = fields and fields[key]
  if value == nil then return end
  local record = records[object]
  fields[key], record.saved[key], record.count = nil, value, record.count + 1
  rawset(object, key, value)
  watch(value)
  return value
end

local function reveal_all(object)
  if not hidden[object] then return object end
  for key in next, hidden[object] do reveal(object, key) end
  hidden[object] = nil
  return set_meta(object, records[object].meta) and object
end

local HIDING = {
  __index = function(object, key)
    local value = reveal(object, key)
    if value ~= nil then return value end
    return records[object].meta and stand_in(object, key)
  end,
  __newindex = function(object, key, value)
    reveal(object, key)
    rawset(object, key, value)
  end,
}

-- Lua reads metamethods and arrays raw, so those stay in place.
local function can_hide(key) return type(key) == "string" and sub(key, 1, 2) ~= "__" end

local function hide(record)
  local object, saved = record.object, record.saved
  local fields = hidden[object] or {}
  for key, value in next, saved do
    if can_hide(key) then
      fields[key], saved[key], record.count = value, nil, record.count - 1
      rawset(object, key, nil)
    end
  end
  hidden[object] = fields
  set_meta(object, HIDING)
end

-- These would otherwise see that fields are missing.
local function revealing(fn, how)
  return trust(function(object, ...)
    if hidden[object] then how(object, (...)) end
    return fn(object, ...)
  end)
end

globals.rawget, globals.rawset = revealing(rawget, reveal), revealing(rawset, reveal)
globals.getmetatable = revealing(getmetatable, reveal_all)
globals.setmetatable = revealing(setmetatable, reveal_all)
host.reveal_all = reveal_all

-- Python reads globals through this, so that no metamethod of a map's runs outside a call.
local get, set = globals.rawget, globals.rawset
host.raw_globals = setmetatable({}, {
  __index = function(_, name) return get(globals, name) end,
  __newindex = function(_, name, value) set(globals, name, value) end,
})

-- Recording and putting back ---------------------------------------------------------------------

local function restore_table(record)
  local object, saved, count = record.object, record.saved, 0
  for key in next, object do
    local value = saved[key]
    object[key] = value
    if value ~= nil then count = count + 1 end
  end
  if count < record.count then
    for key, value in next, saved do rawset(object, key, value) end
  end
  set_meta(object, hidden[object] and HIDING or record.meta)
end

local function restore_function(record)
  local object, saved = record.object, record.saved
  for index = 1, record.count do setupvalue(object, index, saved[index]) end
end

local function record_table(object)
  local saved, count, named, meta = {}, 0, 0, meta_of(object)
  for key, value in next, object do
    saved[key], count = value, count + 1
    if can_hide(key) then named = named + 1 end
  end
  return {
    restore = restore_table, object = object, saved = saved, count = count, meta = meta,
    hides = named >= WORTH_HIDING and (not meta or host.rawequal(meta, host.stand_in_meta)),
  }
end

-- Where a coroutine or a `gmatch` has got to cannot be put back.
local OPAQUE = { saved = {}, count = 0, opaque = true }

local function record_function(object)
  local about, saved = debug.getinfo(object, "Su"), {}
  if about.what == "C" then return about.nups > 0 and OPAQUE or nil end
  for index = 1, about.nups do
    local _, value = getupvalue(object, index)
    saved[index] = value
  end
  local env = debug.getfenv and debug.getfenv(object)
  return { restore = restore_function, object = object, saved = saved, count = about.nups, env = env }
end

local RECORDERS = {
  table = record_table, ["function"] = record_function, thread = function() return OPAQUE end,
}

local function record_all(roots)
  local waiting = {}
  local function visit(object)
    local recorder = RECORDERS[type(object)]
    if recorder and not records[object] and not host.trusted[object] then
      records[object] = recorder(object)
      waiting[#waiting + 1] = records[object]
    end
  end
  for _, root in next, roots do visit(root) end
  while #waiting > 0 do
    local record = waiting[#waiting]
    waiting[#waiting] = nil
    for key, value in next, record.saved do
      visit(key)
      visit(value)
    end
    visit(record.meta or record.env)
  end
end

local snapshot = {}

function snapshot.take()
  local roots = host.roots
  for object in next, host.handles do roots[#roots + 1] = object end
  host.keep_environments()
  stand_in = host.stand_in_meta and host.stand_in_meta.__index
  record_all(roots)
  for _, record in next, records do
    if record.hides then hide(record) end
  end
  for _, root in next, roots do watch(root) end
end

-- False if that cannot be done, and Lua must be booted again.
function snapshot.restore()
  if spoilt then return false end
  host.restore_environments()
  for index = 1, #watched do
    local record = watched[index]
    record.restore(record)
  end
  return true
end

-- Once restored, stop watching what earlier rolls reached. Another map will reach other things.
function snapshot.narrow()
  for _, record in next, watched do
    record.watched = false
    if record.hides then hide(record) end
  end
  watched = {}
  for _, root in next, host.roots do watch(root) end
end

function host.is_remembered(object) return records[object] ~= nil end

return snapshot

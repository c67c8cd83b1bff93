-- Remembers all that Lua code can change, and puts it back, so that each roll has a fresh game.
-- Booting again would cost as much as a hundred rolls.
local host = ...
local debug, next, rawequal, rawset, type = host.debug, host.next, rawequal, rawset, type
local getmetatable, setmetatable = debug.getmetatable, debug.setmetatable
local getupvalue, setupvalue, getfenv, setfenv =
  debug.getupvalue, debug.setupvalue, debug.getfenv, debug.setfenv

local rawget, select, sub = rawget, select, string.sub

local records, likely = {}, {}

-- Each mender says whether it found anything changed.
local function mend_table(record)
  local object, saved, count = record.object, record.saved, 0
  for key, value in next, object do
    if not rawequal(saved[key], value) then count = -1 break end
    count = count + 1
  end
  if count == record.count and rawequal(getmetatable(object), record.meta) then return false end
  for key in next, object do
    if saved[key] == nil then rawset(object, key, nil) end
  end
  for key, value in next, saved do rawset(object, key, value) end
  setmetatable(object, record.meta)
  return true
end

local function mend_function(record)
  local object, saved, changed = record.object, record.saved, false
  for index = 1, record.count do
    local _, value = getupvalue(object, index)
    if not rawequal(value, saved[index]) then changed = setupvalue(object, index, saved[index]) end
  end
  if getfenv and not rawequal(getfenv(object), record.env) then
    changed = setfenv(object, record.env)
  end
  return changed
end

local function record_table(object, visit)
  local saved, count, meta = {}, 0, getmetatable(object)
  for key, value in next, object do
    saved[key], count = value, count + 1
    visit(key)
    visit(value)
  end
  visit(meta)
  return { mend = mend_table, object = object, saved = saved, count = count, meta = meta }
end

local function record_function(object, visit)
  local about = debug.getinfo(object, "Su")
  if host.trusted[object] or about.what == "C" then return end
  local saved, env = {}, getfenv and getfenv(object)
  for index = 1, about.nups do
    local _, value = getupvalue(object, index)
    saved[index] = value
    visit(value)
  end
  visit(env)
  local own = sub(about.source, 1, 5) == "=des#"
  return {
    mend = mend_function, object = object, saved = saved, count = about.nups, env = env, own = own,
  }
end

local function survey()
  local seen, waiting, found = {}, {}, {}
  local function visit(object)
    local kind = type(object)
    if (kind == "table" or kind == "function") and not seen[object] then
      seen[object], waiting[#waiting + 1] = true, object
    end
  end
  visit(host.globals)
  visit(host.required)
  visit(getmetatable(""))
  while #waiting > 0 do
    local object = waiting[#waiting]
    waiting[#waiting] = nil
    found[#found + 1] = (type(object) == "table" and record_table or record_function)(object, visit)
  end
  return found, seen
end

local function watch(record)
  if not record.likely then record.likely, likely[#likely + 1] = true, record end
end

local library

local snapshot = {}

-- What exists before the file's prelude is the library, which maps seldom change.
function snapshot.note_library() library = select(2, survey()) end

function snapshot.take()
  local globals = host.globals
  records, likely = survey(), {}
  local often = { [globals] = true, [rawget(globals, "dgn") or globals] = true, [host.required] = true }
  for _, record in next, records do
    local object = record.object
    -- An empty table in the library is there to be filled.
    local is_state = record.mend == mend_table and (record.count == 0 or not library[object])
    if often[object] or is_state or record.own and record.count > 0 then watch(record) end
  end
  library = nil
end

-- A quick pass covers the file's own objects, and all that has ever been found changed.
function snapshot.restore(thorough)
  local list = thorough and records or likely
  for index = 1, #list do
    local record = list[index]
    if record.mend(record) then watch(record) end
  end
end

return snapshot

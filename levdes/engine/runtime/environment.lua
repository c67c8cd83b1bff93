-- What levdes adds once the library has loaded: quicker map environments, and stand-ins.
local host, note_stand_in = ...
local globals, next, rawget, rawset, type = host.globals, host.next, rawget, rawset, type
local dgn = globals.dgn
local environment = {}
local trust = host.trust

-- The names that only some games have ------------------------------------------------------------

environment.require = globals.require

-- What the library has put in the place of one of ours stays.
function environment.remove(names)
  for full in names:gmatch("%S+") do
    local holder, name = globals[full:match("(.*)%.")] or globals, full:match("[^.]*$")
    if type(holder[name]) ~= "function" or host.trusted[holder[name]] then holder[name] = nil end
  end
end

globals.CORPSE_NEVER_DECAYS = "corpse-no-decay"
globals.pmatch = trust(function() note_stand_in("pmatch") end)

local loadfile, loadstring, pcall = loadfile, loadstring, pcall
globals.loadfile = trust(function(path)
  local found, result = pcall(loadfile, path)
  if found then return result end
  return nil, result
end)
globals.loadstring = trust(function(code)
  if type(code) ~= "string" and type(code) ~= "number" then error("loadstring takes a string", 0) end
  return loadstring(code)
end)

-- The functions that a map could have meant: those of a module, or else those in its environment.
function environment.functions_in(module)
  local names = {}
  for _, source in next, module and { rawget(globals, module) } or { globals, dgn } do
    for name, value in next, type(source) == "table" and host.reveal_all(source) or {} do
      if type(name) == "string" and type(value) == "function" then names[#names + 1] = name end
    end
  end
  return names
end

-- Maps -------------------------------------------------------------------------------------------

-- The library wraps every function of `dgn` anew for each chunk that it runs. A map calls few of
-- them, so wrap each when it is first named. Beyond that the library's own function does the work.
local wrap_map = globals.dgn_map_meta_wrap
local NOTHING = {}
local missing = {}
for _, root in next, { dgn, missing, wrap_map } do host.roots[#host.roots + 1] = root end

local function look_up(env, name)
  local fn = rawget(dgn, name)
  if fn == nil then return globals[name] end
  local map = rawget(env, "wrapped_instance")
  return function(...) return fn(map, ...) end
end

if wrap_map then
  globals.dgn_map_meta_wrap = trust(function(map)
    local env = wrap_map(map, NOTHING)
    for name in next, host.reveal_all(env) do
      if rawget(dgn, name) ~= nil then env[name] = nil end
    end
    return setmetatable(env, { __index = look_up })
  end)
end

local raw_globals = host.raw_globals

local function put_back(previous, ...)
  raw_globals.g_dgn_curr_map = previous
  return ...
end

-- Calls one of the library's functions, with a map as the one that Lua works on.
function environment.call_for(map, name, ...)
  local previous, fn = raw_globals.g_dgn_curr_map, raw_globals[name]
  if not fn and name ~= "dgn_run_map" then return true end -- old games have no hooks
  raw_globals.g_dgn_curr_map = map
  return put_back(previous, host.call(fn, ...))
end

-- A map that is rolled alone has no entrance before it to fill in `dgn.persist`.
local left_behind = globals.levdes.left_behind
if type(dgn.persist) == "table" then
  setmetatable(dgn.persist, {
    __index = trust(function(fields, key)
      if type(key) == "string" then rawset(fields, key, (left_behind(key))) end
      return rawget(fields, key)
    end),
  })
end

-- Each try at a map starts with none of the globals that the last one set.
function environment.forget(name)
  local environments = rawget(dgn, "_map_envs")
  if type(environments) == "table" then rawset(environments, name, nil) end
end

-- A stand-in takes the place of a helper that only a game folder has. It absorbs any use.
local function stand_in(name)
  local meta = { __metatable = false, __newindex = function() end }
  local object = setmetatable({}, meta)
  local function used()
    note_stand_in(name)
    return object
  end
  meta.__call, meta.__index = used, used
  -- As text it is most often a list of items or monsters, for which "nothing" will do.
  local function plain(value, default)
    return type(value) == "table" and used() and default or value
  end
  meta.__concat = function(a, b) return plain(a, "nothing") .. plain(b, "nothing") end
  meta.__add = function(a, b) return plain(a, 1) + plain(b, 1) end
  meta.__sub = function(a, b) return plain(a, 1) - plain(b, 1) end
  meta.__mul = function(a, b) return plain(a, 1) * plain(b, 1) end
  meta.__div = function(a, b) return plain(a, 1) / plain(b, 1) end
  return object
end

function environment.stand_in_for(name) missing[name] = true end

-- Lists of items that the library keeps as text. Passed straight to a header, a nil would not
-- say what was missing.
local ITEM_LISTS = {
  good_scrolls = "any scroll", loot_scrolls = "any scroll", loot_potions = "any potion",
  aux_armour = "any armour", good_aux_armour = "any armour", randart_aux_armour = "any armour",
}

function environment.allow_stand_ins()
  local function absorb(module, name)
    if module == dgn and ITEM_LISTS[name] then
      note_stand_in("dgn." .. name)
      return ITEM_LISTS[name]
    end
    return missing[name] and stand_in(name) or nil
  end
  local meta = { __index = trust(absorb) }
  for _, module in next, { globals, dgn, globals.crawl, globals.util, globals.iter } do
    setmetatable(module, meta)
  end
  host.stand_in_meta = meta
end

-- The plain fields of a marker, and whether it can act during play.
function environment.describe_marker(marker)
  local fields = {}
  for _, source in ipairs { marker, rawget(marker, "props") } do
    for key, value in next, type(source) == "table" and host.reveal_all(source) or NOTHING do
      local kind = type(value)
      if type(key) == "string" and (kind == "string" or kind == "number" or kind == "boolean") then
        fields[key] = value
      end
    end
  end
  return fields, type(marker.event) == "function"
end

return environment

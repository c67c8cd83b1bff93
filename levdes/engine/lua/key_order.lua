-- Makes a seed give the same roll in every process. Lua's own order of keys goes by addresses:
-- those of tables and functions, and in Lua 5.4 those of strings too.
local host = ...
local debug, globals, trust, reveal_all = host.debug, host.globals, host.trust, host.reveal_all
local error, next, rawget, tostring, type = error, host.next, host.rawget, tostring, type
local concat, format, sort = table.concat, string.format, table.sort
local old_lua = _VERSION == "Lua 5.1"
local random2, lacks = crawl.random2, levdes.lacks

local PLAIN = { number = 1, string = 2, boolean = 3 }
local DESCRIBED_DEPTH = 3

-- Objects are numbered as they are met, and the number stands in for the address.
local numbers = { count = 0 }
local traversal = {}
host.roots[#host.roots + 1] = numbers

local function number(object)
  if not numbers[object] then numbers.count, numbers[object] = numbers.count + 1, numbers.count + 1 end
  return numbers[object]
end

-- What a value holds, in words that are the same in every process.
local function describe(value, depth)
  local kind = type(value)
  if PLAIN[kind] then return kind .. " " .. tostring(value) end
  if kind == "function" then return kind .. " " .. debug.getinfo(value, "S").linedefined end
  if host.handles[value] then return "handle " .. host.handles[value] end
  if kind ~= "table" or depth == 0 then return kind end
  local fields = {}
  for key, field in next, reveal_all(value) do
    fields[#fields + 1] = describe(key, 0) .. "=" .. describe(field, depth - 1)
  end
  sort(fields)
  return "{" .. concat(fields, ",") .. "}"
end

function host.describe(value) return describe(value, DESCRIBED_DEPTH) end

-- In the game such keys come in any order, so the dice choose one.
local function number_keys(object, keys)
  local fresh, words, seen = {}, {}, {}
  for _, key in next, keys do
    if not PLAIN[type(key)] and not numbers[key] then fresh[#fresh + 1] = key end
  end
  if #fresh > 1 then
    for _, key in next, fresh do
      local text = host.describe(key) .. host.describe(rawget(object, key))
      if seen[text] then lacks("the order of a table's keys") end
      words[key], seen[text] = text, true
    end
    sort(fresh, function(a, b) return words[a] < words[b] end)
  end
  for index = 1, #fresh do
    local other = index + random2(#fresh - index + 1)
    fresh[index], fresh[other] = fresh[other], fresh[index]
    number(fresh[index])
  end
end

local function before(a, b)
  local rank_a, rank_b = PLAIN[type(a)] or 4, PLAIN[type(b)] or 4
  if rank_a ~= rank_b then return rank_a < rank_b end
  if rank_a == 4 then return number(a) < number(b) end
  if rank_a == 3 then return b and not a end
  return a < b
end

-- The keys in Lua's own order, and whether that will do.
local function raw_keys(object, caller)
  if type(object) ~= "table" then
    error(format("bad argument #1 to '%s' (table expected, got %s)", caller, type(object)), 0)
  end
  local keys, count, kinds = {}, 0, {}
  for key in next, reveal_all(object) do
    count = count + 1
    keys[count], kinds[PLAIN[type(key)] or 4] = key, true
  end
  if kinds[4] then number_keys(object, keys) end
  -- Lua 5.1 agrees with the game, except in a table that an earlier roll may have rearranged.
  return keys, old_lua and not kinds[4] and not host.is_remembered(object), kinds
end

local function keys_of(object, caller)
  local keys, in_order, kinds = raw_keys(object, caller)
  local comparable = not (kinds[3] or kinds[4] or kinds[1] and kinds[2])
  if not in_order then sort(keys, not comparable and before or nil) end
  return keys
end

local function first_key(object)
  local keys, in_order = raw_keys(object, "next")
  local first = keys[1]
  for index = 2, in_order and 0 or #keys do
    if before(keys[index], first) then first = keys[index] end
  end
  return first
end

-- A loop over `next` keeps its list of keys from one call to the next.
local function key_after(object, after)
  local keys = traversal[object]
  if not (keys and host.rawequal(keys[keys.at], after)) then
    keys = keys_of(object, "next")
    traversal, keys.at = { [object] = keys }, 0
    for index = 1, #keys do
      if host.rawequal(keys[index], after) then keys.at = index break end
      if before(keys[index], after) then keys.at = index end
    end
  end
  repeat keys.at = keys.at + 1 until keys[keys.at] == nil or rawget(object, keys[keys.at]) ~= nil
  return keys[keys.at]
end

globals.next = trust(function(object, after)
  local key
  if after == nil then traversal, key = {}, first_key(object) else key = key_after(object, after) end
  if key == nil then return nil end
  return key, rawget(object, key)
end)

local function pairs(object)
  local meta = not old_lua and debug.getmetatable(object)
  if meta and rawget(meta, "__pairs") then return meta.__pairs(object) end
  local keys, at = keys_of(object, "pairs"), 0
  local count = #keys
  return function()
    while at < count do
      at = at + 1
      local value = rawget(object, keys[at])
      if value ~= nil then return keys[at], value end
    end
  end, object, nil
end
globals.pairs = trust(pairs)

if old_lua then
  table.foreach = trust(function(object, fn)
    for key, value in pairs(object) do
      local result = fn(key, value)
      if result ~= nil then return result end
    end
  end)
end

globals.tostring = trust(function(...)
  local value = ...
  if value == nil or PLAIN[type(value)] then return tostring(...) end
  local meta = debug.getmetatable(value)
  if meta and rawget(meta, "__tostring") then return tostring(value) end
  return format("%s: 0x%08x", type(value), number(value))
end)

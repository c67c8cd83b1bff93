-- Lists, tables, classes and random picks.

util = {}

local unpack = table.unpack or unpack

function util.namespace(name)
  _G[name] = rawget(_G, name) or {}
end

function util.identity(value)
  return value
end

function util.callable(value)
  local meta = type(value) == "table" and getmetatable(value)
  return type(value) == "function" or (meta and meta.__call ~= nil)
end

function util.trim(text)
  return text:match("^%s*(.-)%s*$")
end

function util.join(separator, list)
  return table.concat(list, separator)
end

-- `$F` in a message is the entity with an article; `$F{The}` chooses the article.
function util.expand_entity(entity, message)
  if not (entity and message) then
    return message
  end
  local explicit = message:gsub("%$F(.?)", function(after)
    return after ~= "{" and "$F{a}" .. after
  end)
  return (explicit:gsub("%$F{(%w+)}", function(article)
    return crawl.grammar(entity, article)
  end))
end

-- Classes

function util.subclass(parent, name)
  local class = setmetatable({ super = parent, CLASS = name }, parent)
  class.__index = class
  if name then
    _G[name] = class
  end
  return class
end

function util.defclass(name)
  return util.subclass(nil, name)
end

function util.newinstance(class)
  return setmetatable({}, class)
end

-- A saved game can hold a function only by name, so markers take names like "callback.open".
function global_function(name)
  if type(name) ~= "string" then
    assert(util.callable(name), "expected the name of a global function, not a " .. type(name))
    return name
  end
  local found = _G
  for part in name:gmatch("[^.]+") do
    found = type(found) == "table" and found[part]
  end
  assert(util.callable(found), "there is no global function called '" .. name .. "'")
  return found
end

-- Lists

function util.foreach(list, action)
  for _, value in ipairs(list) do
    action(value)
  end
end

-- With several lists, `action` gets one value from each until the shortest runs out.
function util.map(action, ...)
  local lists, results = { ... }, {}
  for at = 1, #(lists[1] or {}) do
    local row = {}
    for column, list in ipairs(lists) do
      if list[at] == nil then
        return results
      end
      row[column] = list[at]
    end
    results[#results + 1] = action(unpack(row))
  end
  return results
end

function util.filter(wanted, list)
  return util.map(function(value)
    if wanted(value) then
      return value
    end
  end, list)
end

local function position(list, wanted)
  for at, value in ipairs(list) do
    if wanted(value) then
      return at
    end
  end
end

function util.exists(list, test)
  return position(list, test) ~= nil
end

function util.forall(list, test)
  return not position(list, function(value) return not test(value) end)
end

function util.indexof(list, item)
  return position(list, function(value) return value == item end) or -1
end

function util.contains(list, item)
  return util.indexof(list, item) > 0
end

function util.remove(list, item)
  if util.contains(list, item) then
    table.remove(list, util.indexof(list, item))
  end
end

-- `stop` is the first position left out.
function util.slice(list, start, stop)
  return { unpack(list, start, math.min((stop or math.huge) - 1, #list)) }
end

function util.partition(list, size, step)
  local groups = {}
  for start = 1, #list, step or size do
    groups[#groups + 1] = util.slice(list, start, start + size)
  end
  return groups
end

function util.range(first, last)
  local numbers = {}
  for number = first, last do
    numbers[#numbers + 1] = number
  end
  return numbers
end

function util.append(list, ...)
  for _, more in ipairs({ ... }) do
    util.foreach(more, function(value) list[#list + 1] = value end)
  end
  return list
end

function util.catlist(...)
  return util.append({}, ...)
end

function util.curry(action, ...)
  local given = { ... }
  return function(...)
    return action(unpack(util.catlist(given, { ... })))
  end
end

function util.sort(list, before)
  table.sort(list, before)
end

-- Tables

function util.set(list)
  local members = {}
  util.foreach(list, function(value) members[value] = true end)
  return members
end

local function gather(entries, pick)
  local picked = {}
  for key, value in pairs(entries) do
    picked[#picked + 1] = pick(key, value)
  end
  return picked
end

function util.keys(entries)
  return gather(entries, util.identity)
end

function util.values(entries)
  return gather(entries, function(_, value) return value end)
end

function util.pairs(entries)
  return gather(entries, function(key, value) return { key, value } end)
end

function util.sorted_weight_table(weights, before)
  local keys = util.keys(weights)
  util.sort(keys, before)
  return util.map(function(key) return { key, weights[key] } end, keys)
end

function util.cathash(...)
  local merged = {}
  for _, entries in ipairs({ ... }) do
    for key, value in pairs(entries) do
      merged[key] = value
    end
  end
  return merged
end

function util.copy_table(original, copies)
  if type(original) ~= "table" then
    return original
  end
  copies = copies or {}
  if not copies[original] then
    local copy = {}
    copies[original] = copy
    for key, value in pairs(original) do
      copy[key] = util.copy_table(value, copies)
    end
    setmetatable(copy, getmetatable(original))
  end
  return copies[original]
end

-- Chance

function util.random_from(list)
  return list[1 + crawl.random2(#list)]
end

function util.random_range_real(low, high)
  return low + (high - low) * crawl.random_real()
end

function util.random_subset(list, count)
  local left, chosen = util.catlist(list), {}
  while #left > 0 and #chosen + 1 <= count do
    chosen[#chosen + 1] = table.remove(left, 1 + crawl.random2(#left))
  end
  return chosen
end

local function weighted_position(list, weigh)
  local reached, total = {}, 0
  for at, value in ipairs(list) do
    total = total + (weigh(value) or 10)
    reached[at] = total
  end
  local drawn = crawl.random2(total)
  return position(reached, function(sum) return drawn < sum end)
end

-- `weight` is a function of an entry, or the key under which each entry keeps its weight.
function util.random_weighted_from(weight, list)
  local weigh = util.callable(weight) and weight or function(entry) return entry[weight] end
  return list[weighted_position(list, weigh)]
end

-- These two take a list of {value, weight}.
function util.random_choose_weighted_i(options)
  return weighted_position(options, function(option) return option[2] end)
end

function util.random_choose_weighted(options)
  return options[util.random_choose_weighted_i(options)][1]
end

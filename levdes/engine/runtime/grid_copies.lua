-- A layout reads and writes single cells some hundred thousand times, and a call to Python costs
-- as much as fifty in Lua. So Lua works on copies of the map and the level, and hands its changes
-- over before Python next runs. Anything unusual, such as a cell off the edge, goes to the native.
local host = ...
local byte, next, setmetatable, sub, type = string.byte, host.next, setmetatable, string.sub, type
local dgn, feat, levdes = dgn, feat or {}, levdes
local copy_map, change_map = levdes.copy_map, levdes.change_map
local copy_level, change_level = levdes.copy_level, levdes.change_level
levdes.copy_map, levdes.change_map, levdes.copy_level, levdes.change_level = nil, nil, nil, nil

local WIDTH, HEIGHT = 80, 70
local IN_VAULT = byte("1")
-- Copying the level costs about as much as so many calls.
local CALLS_BEFORE_COPYING = 6

local function trust(fn)
  host.trusted[fn] = true
  return fn
end

-- Tables from whole numbers in a range to offsets. One look-up checks type, fraction and bounds.
local function offsets(count, stride, first)
  local found = {}
  for index = 0, count - 1 do found[index] = index * stride + first end
  return found
end

local NONE = {}
local map, glyphs, width, height, rows, new_glyphs, writes_wait
local ground, numbers, vaults, new_ground, new_vaults
local level_calls, answers = 0, {}

local function hand_over(leaving)
  local changed_map, changed_glyphs, changed_ground, masked = map, new_glyphs, new_ground, new_vaults
  map, new_glyphs, ground, new_ground, new_vaults, level_calls = nil, nil, nil, nil, nil, 0
  if leaving then answers = {} end
  if changed_glyphs and next(changed_glyphs) then change_map(changed_map, changed_glyphs) end
  if changed_ground and (next(changed_ground) or next(masked)) then
    change_level(changed_ground, masked)
  end
end

-- The map ----------------------------------------------------------------------------------------

local function take_map(wanted)
  local cells, across, down, may_wait = copy_map(wanted)
  if across ~= width or down ~= height then rows = offsets(down, across, 1) end
  map, glyphs, width, height, new_glyphs, writes_wait = wanted, cells, across, down, {}, may_wait
  host.before_python(hand_over)
end

local COLUMNS = offsets(1000, 1, 0)
local native_table = dgn.mapgrd_table

local function column_of(owner, x)
  return setmetatable({}, {
    __metatable = false,
    __index = function(_, y)
      if map ~= owner then take_map(owner) end
      local row = rows[y]
      if not row or x >= width then return native_table(owner)[x][y] end
      row = row + x
      return new_glyphs[row] or sub(glyphs, row, row)
    end,
    __newindex = function(_, y, glyph)
      if map ~= owner then take_map(owner) end
      local row = writes_wait and rows[y]
      if row and x < width and type(glyph) == "string" and #glyph == 1 and glyph ~= "\0" then
        new_glyphs[row + x] = glyph
      else
        native_table(owner)[x][y] = glyph
      end
    end,
  })
end

dgn.mapgrd_table = trust(function(owner)
  local columns = setmetatable({}, {
    __index = function(known, x)
      if not COLUMNS[x] then return native_table(owner)[x] end
      known[x] = column_of(owner, COLUMNS[x])
      return known[x]
    end,
  })
  return setmetatable({}, {
    __metatable = false,
    __index = columns,
    __newindex = function(_, x, value) native_table(owner)[x] = value end,
  })
end)

-- The level --------------------------------------------------------------------------------------

local XS, YS = offsets(WIDTH, 1, 1), offsets(HEIGHT, WIDTH, 0)

-- The index of a cell in the copy, if there is a copy.
local function index_of(x, y)
  if not ground then
    level_calls = level_calls + 1
    if level_calls < CALLS_BEFORE_COPYING then return end
    ground, numbers, vaults = copy_level()
    level_calls = 0
    if not ground then return end
    new_ground, new_vaults = {}, {}
    host.before_python(hand_over)
  end
  x, y = XS[x], YS[y]
  return x and y and x + y
end

local function feature_at(x, y)
  local index = index_of(x, y)
  return index and (new_ground[index] or numbers[byte(ground, index) + 1])
end

local function is_inside(x, y)
  return XS[x] and YS[y] and x > 0 and x < WIDTH - 1 and y > 0 and y < HEIGHT - 1
end

-- For natives whose answer depends only on a feature, which may be given by its cell.
local function by_feature(native, takes_cell, takes_feature)
  return trust(function(x, y)
    local key = takes_feature and x
    if y ~= nil then key = takes_cell and is_inside(x, y) and feature_at(x, y) end
    local answer = (answers[native] or NONE)[key]
    if answer ~= nil then return answer end
    answer = native(x, y)
    if key and key == key then
      answers[native] = answers[native] or {}
      answers[native][key] = answer
      host.before_leaving(hand_over)
    end
    return answer
  end)
end

local names = {}
for name in next, feat do names[#names + 1] = name end
for _, name in next, names do feat[name] = by_feature(feat[name], true, true) end
dgn.is_passable = by_feature(dgn.is_passable, true, false)
dgn.feature_name = by_feature(dgn.feature_name, false, true)
dgn.feature_number = by_feature(dgn.feature_number, false, true)

local grid, number_of, name_of = dgn.grid, dgn.feature_number, dgn.feature_name

dgn.grid = trust(function(x, y, feature)
  if feature == nil then return feature_at(x, y) or grid(x, y) end
  local number = ground and type(feature) == "number" and name_of(feature) or feature
  number = ground and type(number) == "string" and number_of(number) or 0
  local index = index_of(x, y)
  if number == 0 or not index then return grid(x, y, feature) end
  new_ground[index] = number
  return number
end)

local in_vault, set_map_mask, in_bounds = dgn.in_vault, dgn.set_map_mask, dgn.in_bounds

dgn.in_vault = trust(function(x, y, mask)
  local index = mask == nil and index_of(x, y)
  if not index then return in_vault(x, y, mask) end
  return new_vaults[index] or byte(vaults, index) == IN_VAULT
end)

dgn.set_map_mask = trust(function(x, y, mask)
  local index = mask == nil and index_of(x, y)
  if not index then return set_map_mask(x, y, mask) end
  new_vaults[index] = true
  return true
end)

dgn.in_bounds = trust(function(x, y)
  local inside = is_inside(x, y)
  if inside == nil then return in_bounds(x, y) end
  return inside
end)

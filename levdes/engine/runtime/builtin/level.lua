-- Helpers in `dgn` for changing a level and placing further maps.

function dgn.feature_number_set(features)
  return util.set(util.map(dgn.fnum, features))
end

function dgn.feature_set_fn(...)
  local wanted = dgn.feature_number_set({ ... })
  return function(feature) return wanted[feature] end
end

local function level_cells(filter)
  return iter.rect_size_iterator(dgn.point(0, 0), dgn.point(dgn.GXM, dgn.GYM), filter)
end

function dgn.find_points(test)
  local found = {}
  for cell in level_cells(test) do
    found[#found + 1] = cell
  end
  return found
end

function dgn.replace_feat(replacements)
  local by_number = {}
  for old, new in pairs(replacements) do
    by_number[dgn.fnum(old)] = dgn.fnum(new)
  end
  for cell in level_cells() do
    local new = by_number[dgn.grid(cell:xy())]
    if new then
      dgn.terrain_changed(cell.x, cell.y, new)
    end
  end
end

function dgn.colour_map(test, colour)
  for cell in level_cells(test) do
    dgn.colour_at(cell.x, cell.y, colour)
  end
end

function dgn.gridmark(x, y, feature, marker)
  dgn.grid(x, y, feature)
  if type(marker) == "table" or type(marker) == "function" then
    dgn.register_lua_marker(x, y, marker)
  elseif marker then
    dgn.register_feature_marker(x, y, marker)
  end
end

function dgn.monster_fn(text)
  local spec = dgn.monster_spec(text)
  return function(x, y) return dgn.create_monster(x, y, spec) end
end

-- Further maps

-- A choice may be given as a list to pick from, or as a function that makes one.
local function settle(choice)
  while type(choice) == "table" and choice[1] or type(choice) == "function" do
    choice = type(choice) == "table" and util.random_from(choice) or choice()
  end
  return choice
end

function dgn.find_map(wanted)
  local place = wanted.random_mini or wanted.random_vault
  if wanted.map then
    return settle(wanted.map)
  elseif wanted.tag then
    return dgn.map_by_tag(settle(wanted.tag))
  elseif wanted.name then
    return dgn.map_by_name(settle(wanted.name))
  end
  assert(place, "say which maps: give map, tag, name, random_mini or random_vault")
  return dgn.map_in_depth(place == true and dgn.level_id() or settle(place), wanted.random_mini)
end

-- Gives the number placed, or nothing once no map is left to choose.
function dgn.place_maps(wanted)
  local placed = 0
  for _ = 1, wanted.count or 1 do
    local map = dgn.find_map(wanted)
    if not map then
      assert(not wanted.die_on_error, "there is no such map to place")
      return nil
    elseif dgn.place_map(map, true, false) then
      placed = placed + 1
    elseif wanted.die_on_error then
      error("there is no room for the map '" .. dgn.name(map) .. "'", 0)
    end
  end
  return placed
end

-- Portal vaults, from before they were branches

function portal_stair_dst(tag)
  return one_way_stair({ dst = tag })
end

function portal_vault(env, tag)
  env.orient("encompass")
  if tag then
    env.tags(tag)
  end
end

function portal_next(env, tag)
  for stair in ("})]"):gmatch(".") do
    env.lua_marker(stair, portal_stair_dst(tag))
  end
end

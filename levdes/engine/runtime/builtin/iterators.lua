-- Iterators over cells, monsters and items, for `for x in iter.something(...) do`.
--
-- Most take a filter. With `mapped`, they yield what the filter returns instead of the cell.

iter = {}

local function over(list)
  local at = 0
  return function()
    at = at + 1
    return list[at]
  end
end

local function filtered(next_value, filter, mapped)
  if not filter then
    return next_value
  end
  return function()
    for value in next_value do
      local result = filter(value)
      if result then
        return mapped and result or value
      end
    end
  end
end

function iter.rect_iterator(first, last, filter, mapped)
  assert(first and last, "a rectangle needs two corners")
  assert(first.x <= last.x and first.y <= last.y, "a rectangle's top left corner must come first")
  local width, done = last.x - first.x + 1, 0
  return filtered(function()
    local cell = dgn.point(first.x + done % width, first.y + math.floor(done / width))
    done = done + 1
    return cell.y <= last.y and cell or nil
  end, filter, mapped)
end

function iter.rect_size_iterator(corner, size, filter, mapped)
  return iter.rect_iterator(corner, corner + size - 1, filter, mapped)
end

function iter.border_iterator(first, last)
  return iter.rect_iterator(first, last, function(cell)
    return cell.x == first.x or cell.x == last.x or cell.y == first.y or cell.y == last.y
  end)
end

-- The cells in a square about `centre`, or about the player, that `within` accepts.
local function around(centre, reach, with_centre, within)
  centre = centre and dgn.point(centre.x, centre.y) or dgn.point(you.pos())
  return iter.rect_iterator(centre - reach, centre + reach, function(cell)
    if cell == centre then
      return with_centre
    end
    return within(cell, centre)
  end)
end

function iter.adjacent_iterator(with_centre, filter, centre, mapped)
  return filtered(around(centre, 1, with_centre, util.identity), filter, mapped)
end

function iter.adjacent_iterator_to(centre, with_centre, filter)
  return iter.adjacent_iterator(with_centre, filter, centre, true)
end

function iter.circle_iterator(radius, with_centre, filter, centre, mapped)
  assert(radius, "a circle needs a radius")
  return filtered(around(centre, radius, with_centre, function(cell, middle)
    return dgn.distance(cell.x, cell.y, middle:xy()) <= radius * radius
  end), filter, mapped)
end

function iter.los_iterator(with_centre, filter, centre, mapped)
  return filtered(around(centre, 8, with_centre, function(cell)
    return you.see_cell(cell:xy())
  end), filter, mapped)
end

local function monsters_on(cells)
  return filtered(cells, function(cell)
    return dgn.in_bounds(cell:xy()) and dgn.mons_at(cell:xy())
  end, true)
end

for _, shape in ipairs({ "rect", "adjacent", "circle", "los" }) do
  iter["mons_" .. shape .. "_iterator"] = function(...)
    return monsters_on(iter[shape .. "_iterator"](...))
  end
end

-- The cells of a subvault that its parent will keep. `env` is the map's `_G`.
function iter.subvault_iterator(env, filter)
  assert(env, "iter.subvault_iterator needs the map's _G")
  local width, height = env.subvault_size()
  if width == 0 or height == 0 then
    return over({})
  end
  local cells = iter.rect_size_iterator(dgn.point(0, 0), dgn.point(width, height), filter)
  return filtered(cells, function(cell) return env.subvault_cell_valid(cell:xy()) end)
end

function iter.replica_iterator(property, value)
  local cells = dgn.find_marker_positions_by_prop(property, value)
  assert(#cells > 0, ("no marker has %s = %s"):format(property, tostring(value)))
  return over(cells)
end

iter.slave_iterator = iter.replica_iterator -- its name in earlier releases

-- These take a point, or x and y.
function iter.stash_iterator(x, y)
  if y then
    return over(dgn.items_at(x, y))
  end
  return over(dgn.items_at(x.x, x.y))
end

function iter.stack_search(x, y, pattern)
  if not pattern then
    y, pattern = nil, y
  end
  return filtered(iter.stash_iterator(x, y), function(item)
    return item.name():find(pattern)
  end)()
end

function iter.stack_destroy(x, y)
  for item in iter.stash_iterator(x, y) do
    item.destroy()
  end
end

function iter.inventory_iterator()
  return over(items.inventory())
end

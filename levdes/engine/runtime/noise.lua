-- Cellular and simplex noise, with the scale and spread of the game's. A layout asks for tens of
-- thousands of values, which is why this is not in Python.
-- Both are fixed functions of position. Layouts get their chance from the offsets that they roll.
local host = ...
local floor, next, sqrt, tonumber = math.floor, host.next, math.sqrt, tonumber

-- Squares stay below 2^53, so Lua 5.1 and 5.4 agree on every hash.
local PRIME = 67108859

local function mix(hash, value)
  hash = (hash + value % PRIME) % PRIME
  return (hash * hash + 12345701) % PRIME
end

-- Some layouts divide by zero at their centre, and the game gives them noise all the same.
local function finite(value)
  value = tonumber(value) or 0
  return value > -1e15 and value < 1e15 and value or 0
end

-- Cellular noise ---------------------------------------------------------------------------------

local CUBES_PER_UNIT = 0.39815 -- makes the mean distance to the nearest point 1
local UP_TO = { 6, 47, 139, 194, 229, 256 } -- of 256 cubes, so many have at most 0 to 5 points
local MOST_CUBES = 50000
local cubes, cubes_kept = {}, 0

-- A cube's points, as x, y, z and a number below 2^32 that names the point, one after another.
local function scatter(x, y, z)
  local hash = mix(mix(mix(mix(mix(7654321, x), y), z), 31337), 271828)
  local points, size, count = {}, 0, 0
  while hash % 256 >= UP_TO[count + 1] do count = count + 1 end
  for point = 1, count do
    local a = mix(hash, point)
    local b = mix(a, 1)
    local c = mix(b, 2)
    hash = mix(c, 3)
    points[size + 1], points[size + 2] = x + a / PRIME, y + b / PRIME
    points[size + 3], points[size + 4] = z + c / PRIME, hash * 64 + a % 64
    size = size + 4
  end
  return points
end

local function child(parent, key)
  parent[key] = {}
  return parent[key]
end

-- The squared distances to the two nearest points, then each one's cube and its index there.
local function two_nearest(x, y, z)
  if cubes_kept > MOST_CUBES then cubes, cubes_kept = {}, 0 end
  local cx, cy, cz = floor(x), floor(y), floor(z)
  local first, second, first_in, first_at, second_in, second_at = 1e9, 1e9
  -- Along each axis: the cube itself, the nearer neighbour, then the further one.
  local fx, fy, fz = x - cx, y - cy, z - cz
  local sx, sy, sz = -1, -1, -1
  if fx > 0.5 then fx, sx = 1 - fx, 1 end
  if fy > 0.5 then fy, sy = 1 - fy, 1 end
  if fz > 0.5 then fz, sz = 1 - fz, 1 end
  local iz, gap_z = cz, 0
  for k = 1, 3 do
    local plane = cubes[iz] or child(cubes, iz)
    local iy, gap_y = cy, gap_z
    for j = 1, 3 do
      local row = plane[iy] or child(plane, iy)
      local ix = cx
      for i = 1, 3 do
        local points = row[ix]
        if not points then
          points, cubes_kept = scatter(ix, iy, iz), cubes_kept + 1
          row[ix] = points
        end
        for at = 1, #points, 4 do
          local dx, dy, dz = points[at] - x, points[at + 1] - y, points[at + 2] - z
          local distance = dx * dx + dy * dy + dz * dz
          if distance < first then
            second, second_in, second_at = first, first_in, first_at
            first, first_in, first_at = distance, points, at
          elseif distance < second then
            second, second_in, second_at = distance, points, at
          end
        end
        local gap = i == 1 and fx or 1 - fx
        if gap_y + gap * gap >= second then break end
        ix = i == 1 and cx + sx or cx - sx
      end
      local gap = j == 1 and fy or 1 - fy
      iy, gap_y = j == 1 and cy + sy or cy - sy, gap_z + gap * gap
      if gap_y >= second then break end
    end
    local gap = k == 1 and fz or 1 - fz
    iz, gap_z = k == 1 and cz + sz or cz - sz, gap * gap
    if gap_z >= second then break end
  end
  return first, second, first_in, first_at, second_in, second_at
end

local function worley(x, y, z)
  local unit = CUBES_PER_UNIT
  x, y, z = finite(x) * unit, finite(y) * unit, finite(z) * unit
  local first, second, a, i, b, j = two_nearest(x, y, z)
  return sqrt(first) / unit, sqrt(second) / unit, a[i + 3], b[j + 3],
    (a[i] - x) / unit, (a[i + 1] - y) / unit, (a[i + 2] - z) / unit,
    (b[j] - x) / unit, (b[j + 1] - y) / unit, (b[j + 2] - z) / unit
end

local function worley_diff(x, y, z)
  local unit = CUBES_PER_UNIT
  local first, second, a, i = two_nearest(finite(x) * unit, finite(y) * unit, finite(z) * unit)
  return (sqrt(second) - sqrt(first)) / unit, a[i + 3]
end

-- Simplex noise ----------------------------------------------------------------------------------

local shuffled, lattices

-- Gradients point at the edges of a cube or hypercube; in the plane, at their shadows.
local function gradients_for(dimensions)
  local axes, found = dimensions == 4 and 4 or 3, {}
  for still = 1, axes do
    for signs = 0, 2 ^ (axes - 1) - 1 do
      local gradient, rest = { 0, 0, 0, 0 }, signs
      for axis = 1, axes do
        if axis ~= still then gradient[axis], rest = rest % 2 * 2 - 1, floor(rest / 2) end
      end
      found[#found + 1] = gradient
    end
  end
  local by_hash = {}
  for hash = 0, 255 do by_hash[hash] = found[hash % #found + 1] end
  return by_hash
end

local function prepare()
  shuffled, lattices = {}, {}
  local hash = 1
  for index = 0, 255 do
    hash = mix(hash, index)
    local other = hash % (index + 1)
    shuffled[index] = shuffled[other]
    shuffled[other] = index
  end
  -- `reach` is the square of the distance at which a corner's effect ends.
  for dimensions, scale in next, { [2] = 70, [3] = 32, [4] = 27 } do
    local root = sqrt(dimensions + 1)
    lattices[dimensions] = {
      skew = (root - 1) / dimensions, unskew = (1 - 1 / root) / dimensions, scale = scale,
      reach = dimensions == 2 and 0.5 or 0.6, gradients = gradients_for(dimensions),
    }
  end
end

-- Smooth noise from -1 to 1, in two to four dimensions.
local function simplex(x, y, z, w)
  if x == nil or y == nil then return end
  if not lattices then prepare() end
  local dimensions = z == nil and 2 or w == nil and 3 or 4
  local lattice, has_z, has_w = lattices[dimensions], z and 1 or 0, z and w and 1 or 0
  local unskew, reach, gradients = lattice.unskew, lattice.reach, lattice.gradients
  x, y, z, w = finite(x), finite(y), z and finite(z) or 0, has_w == 1 and finite(w) or 0
  local shift = (x + y + z + w) * lattice.skew
  local i, j = floor(x + shift), floor(y + shift)
  local k, l = has_z * floor(z + shift), has_w == 1 and floor(w + shift) or 0
  shift = (i + j + k + l) * unskew
  x, y, z, w = x - i + shift, y - j + shift, (z - k + shift) * has_z, (w - l + shift) * has_w
  -- From corner to corner, one step along the axis on which the point lies furthest ahead.
  local ax, ay, az, aw = x, y, has_z == 1 and z or -9, has_w == 1 and w or -9
  local total, order, dz, dw = 0, shuffled, unskew * has_z, unskew * has_w
  for _ = 0, dimensions do
    local strength = reach - x * x - y * y - z * z - w * w
    if strength > 0 then
      local g = gradients[order[(i + order[(j + order[(k + order[l % 256]) % 256]) % 256]) % 256]]
      strength = strength * strength
      total = total + strength * strength * (g[1] * x + g[2] * y + g[3] * z + g[4] * w)
    end
    if ax >= ay and ax >= az and ax >= aw then i, x, ax = i + 1, x - 1, -9
    elseif ay >= az and ay >= aw then j, y, ay = j + 1, y - 1, -9
    elseif az >= aw then k, z, az = k + 1, z - 1, -9
    else l, w, aw = l + 1, w - 1, -9 end
    x, y, z, w = x + unskew, y + unskew, z + dz, w + dw
  end
  return lattice.scale * total
end

crawl.worley, crawl.worley_diff, crawl.simplex = worley, worley_diff, simplex
host.trusted[worley], host.trusted[worley_diff], host.trusted[simplex] = true, true, true

-- Runs inside the game, after every map has loaded. TASKS lists { name, place, place... }.

local function say(text)
  crawl.stderr("@mutants " .. text)
end

-- The first level that the map's PLACE or DEPTH names.
local function first_place(map)
  local ranges = (dgn.place(map) .. "," .. dgn.depth(map)):gsub("![^,]*", ""):gsub("Any", "D")
  local branch, level = ranges:match("(%a+):?([%d$]*)")
  if not branch then
    return "D:1"
  end
  local last = math.max(dgn.br_depth(branch), 1)
  return branch .. ":" .. math.max(1, math.min(level == "$" and last or tonumber(level) or 1, last))
end

local function roll(map, place)
  debug.goto_place(place)
  for _ = 1, ROLLS do
    (debug.flush_map_memory or debug.reset_player_data)()
    dgn.reset_level()
    dgn.resolve_map(map, false)
    -- After an error in Lua the game gives up early on every later map, so it must start again.
    local err = dgn.last_builder_error()
    if err ~= "" and not err:find("^Lua validation") then
      return false
    end
  end
  return true
end

you.init("HuFi", "mace")
debug.reset_rng("1")
for _, task in ipairs(TASKS) do
  -- One mutant must not be drawn as another's subvault.
  local map = dgn.map_by_name(task[1])
  if map then
    dgn.weight(map, 0)
  end
end
for _, task in ipairs(TASKS) do
  say(task[1])
  local map = dgn.map_by_name(task[1])
  if map then
    -- A minivault would need open floor to go on.
    dgn.tags_remove(map, "minivault")
    dgn.orient(map, "encompass")
    for _, place in ipairs({ first_place(map), task[2] }) do
      if not roll(map, place) then
        return
      end
    end
  end
end
say("done")

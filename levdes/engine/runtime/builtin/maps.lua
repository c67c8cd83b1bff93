-- How a map's chunks and hooks are run when there is no game folder to say.
dgn.GXM, dgn.GYM = dgn.max_bounds()
dgn.MAX_MONSTERS = dgn.max_monsters()
dgn.persist = {}
callback = callback or {}

local unpack = table.unpack or unpack
local HOOK_ALIASES = { main = "post_main", place = "post_place", epilogue = "post_epilogue" }
local global_hooks = {}

function dgn.map_environment_by_name(name)
  dgn._map_envs = dgn._map_envs or {}
  dgn._map_envs[name] = dgn._map_envs[name] or { levdes_hooks = {} }
  return dgn._map_envs[name]
end

function dgn.map_environment(map)
  return dgn.map_environment_by_name(dgn.name(map or g_dgn_curr_map))
end

function dgn_map_meta_wrap(map)
  local env = dgn.map_environment(map)
  env._G, env.wrapped_instance, env.mapgrd = env, map, dgn.mapgrd_table(map)
  return env
end

function dgn_run_map(chunk)
  return crawl.setfenv(chunk, dgn_map_meta_wrap(g_dgn_curr_map))()
end

local function hooks_in(hooks, name)
  name = HOOK_ALIASES[name] or name
  hooks[name] = hooks[name] or {}
  return hooks[name]
end

local function hooks_of(env, name) return hooks_in(env.levdes_hooks, name) end

function dgn.hook(map, name, fn) table.insert(hooks_of(dgn.map_environment(map), name), fn) end

function dgn.global_hook(name, fn) table.insert(hooks_in(global_hooks, name), fn) end

function dgn_map_run_hook(name)
  for _, fn in ipairs(hooks_of(dgn.map_environment(), name)) do dgn_run_map(fn) end
  for _, fn in ipairs(hooks_in(global_hooks, name)) do dgn_run_map(fn) end
end

function dgn_map_copy_hooks_from(subvault, name)
  for _, fn in ipairs(hooks_of(dgn.map_environment_by_name(subvault), name)) do
    dgn.hook(g_dgn_curr_map, name, fn)
  end
end

function dgn.fnum(feature)
  return type(feature) == "string" and dgn.feature_number(feature) or feature
end
dgn.find_feature_number = dgn.fnum

-- Tests of connection by glyph, on the first cell that holds each.

function dgn.orig_gly_point(map, glyph)
  return dgn.gly_point(dgn.original_map(map) or map, glyph)
end

function dgn.orig_gly_points(map, glyph)
  return dgn.gly_points(dgn.original_map(map) or map, glyph)
end

local function by_glyph(find, test)
  return function(map, ...)
    local numbers = {}
    for _, glyph in ipairs { ... } do
      local x, y = find(map, glyph)
      if not x then error("the map has no glyph '" .. glyph .. "' to test", 0) end
      table.insert(numbers, x)
      table.insert(numbers, y)
    end
    return test(map, unpack(numbers))
  end
end

dgn.glyphs_connected = by_glyph(dgn.gly_point, dgn.points_connected)
dgn.any_glyph_connected = by_glyph(dgn.gly_point, dgn.any_point_connected)
dgn.has_exit_from_glyph = by_glyph(dgn.gly_point, dgn.has_exit_from)
dgn.orig_glyphs_connected = by_glyph(dgn.orig_gly_point, dgn.points_connected)

-- Triggerables that call a function, print a message, make a monster or change a level's flags.

local function fired_by(triggerable, event_name, target)
  triggerable:add_triggerer(DgnTriggerer:new({ type = event_name, target = target }))
  return triggerable
end

util.subclass(Triggerable, "TriggerableFunction")

function TriggerableFunction:new(settings)
  assert(settings and settings.func, "a TriggerableFunction needs a func")
  local triggerable = Triggerable.new(self, settings.props)
  triggerable.func = global_function(settings.func)
  triggerable.data = settings.data or {}
  triggerable.repeated = settings.repeated
  return triggerable
end

function TriggerableFunction:on_trigger(triggerer, marker, event)
  self.func(self.data, self, triggerer, marker, event)
  if not (self.repeated or self.removed) then
    self:remove(marker)
  end
end

local function calling(func, data, repeated, props)
  return TriggerableFunction:new({ func = func, data = data, repeated = repeated, props = props })
end

function function_at_spot(...)
  return fired_by(calling(...), "player_move")
end

function function_in_los(...)
  return fired_by(calling(...), "player_los")
end

util.subclass(TriggerableFunction, "TriggerableMessage")

function TriggerableMessage:new(settings)
  assert(settings and type(settings.msg) == "string", "a TriggerableMessage needs text as its msg")
  return TriggerableFunction.new(self, {
    func = function() crawl.mpr(settings.msg, settings.channel or "plain") end,
    repeated = settings.repeated,
    props = settings.props,
  })
end

function message_at_spot(text, channel, repeated, props)
  local settings = { msg = text, channel = channel, repeated = repeated, props = props }
  return fired_by(TriggerableMessage:new(settings), "player_move")
end

-- Monsters leave the door shut until the player has opened it.
function restrict_door(props)
  local function release(_, door)
    door.props.door_restrict = ""
  end
  local held = util.cathash(props or {}, { door_restrict = "veto" })
  return fired_by(calling(release, nil, true, held), "door_opened")
end

-- The corpses under `glyph` stay fresh until the player sees them.
function dgn.delayed_decay_extra(env, glyph, corpses, other_items)
  local kept = corpses:gsub("[^,/]+", "never_decay %0")
  env.kitem(glyph .. " = " .. table.concat({ kept, other_items }, ", "))
  env.lua_marker(glyph, function()
    return function_in_los(function(_, _, _, marker)
      for item in iter.stash_iterator(marker:pos()) do
        dgn.item_property_remove(item, "corpse-no-decay")
      end
    end)
  end)
end

function dgn.delayed_decay(env, glyph, corpses)
  dgn.delayed_decay_extra(env, glyph, corpses)
end

local function announce(message)
  if message and message ~= "" then
    crawl.mpr(message)
  end
end

-- Waits for the next death if its cell is taken.
function monster_on_death(settings)
  assert((settings.new_monster or "") ~= "", "monster_on_death needs a new_monster")
  local function appear(_, triggerable, _, marker)
    local x, y = marker:pos()
    local taken = dgn.mons_at(x, y) or dgn.point(x, y) == dgn.point(you.pos())
    local ground = settings.monster_place_feature
    if taken or ground and ground ~= dgn.grid(x, y) then
      return
    elseif dgn.create_monster(x, y, settings.new_monster) then
      local seen = you.see_cell(x, y)
      announce(settings[seen and "message_seen" or "message_unseen"] or settings.message)
      triggerable:remove(marker)
    end
  end
  local target = settings.death_monster or settings.target
  return fired_by(calling(appear, nil, true, settings), "monster_dies", target)
end

-- Of the markers in one `group`, only the last to fire changes the flags.
local function change_flags(settings)
  if settings.group and dgn.num_matching_markers("flag_group", settings.group) > 1 then
    return
  end
  local silent, changed = settings.msg ~= nil, false
  for _, scope in ipairs({ "level", "branch" }) do
    local flags = settings[scope .. "_flags"]
    changed = flags and dgn["change_" .. scope .. "_flags"](flags, silent) or changed
  end
  announce(changed and settings.msg)
end

for helper, trigger in pairs({
  mons_dies_change_flags = { "monster_dies", "mon_name" },
  feat_change_change_flags = { "feat_change", "final_feat" },
  item_pickup_change_flags = { "item_pickup", "item" },
}) do
  _G[helper] = function(settings)
    assert(settings.level_flags or settings.branch_flags,
      helper .. " needs level_flags or branch_flags")
    local marker = calling(change_flags, settings, false, { flag_group = settings.group })
    return fired_by(marker, trigger[1], settings[trigger[2]] or settings.target)
  end
end

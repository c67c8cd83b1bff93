-- Triggerables: markers that do something (`on_trigger`) when one of their triggerers fires.

-- A triggerer picks out the events of one type that matter.
util.defclass("DgnTriggerer")

local function is_item(triggerer, event)
  return dgn.item_from_index(event:arg1()).name() == triggerer.target
end

local function always()
  return true
end

local MATTERS = {
  item_moved = is_item,
  item_pickup = is_item,
  monster_dies = function(triggerer, event)
    local target, monster = triggerer.target, dgn.mons_from_mid(event:arg1())
    return target == "any"
      or monster.full_name == target
      or monster.has_prop(target) and monster.get_prop(target) == target
  end,
  feat_change = function(triggerer, event)
    return dgn.feature_name(dgn.grid(event:pos())):find(triggerer.target or "")
  end,
}
for name in ([[turn entered_level player_move player_los door_opened door_closed hp_warning
  pressure_plate wall_hit]]):gmatch("%S+") do
  MATTERS[name] = always
end

function DgnTriggerer:new(settings)
  local name = assert(settings and settings.type, "a DgnTriggerer needs a type")
  assert(MATTERS[name], "a DgnTriggerer has no type '" .. name .. "'")
  assert(settings.target or not (MATTERS[name] == is_item or name == "monster_dies"),
    "a DgnTriggerer of type " .. name .. " needs a target")
  local triggerer = setmetatable(util.cathash(settings), self)
  if name == "turn" and (settings.delay or settings.delay_min and settings.delay_max) then
    triggerer.delay_min = math.max(settings.delay_min or settings.delay, 1)
    triggerer.delay_max = math.max(settings.delay_max or settings.delay, triggerer.delay_min)
    triggerer:reset_countdown()
  end
  return triggerer
end

function DgnTriggerer:delay_roll()
  return crawl.random_range(self.delay_min, self.delay_max)
end

function DgnTriggerer:reset_countdown()
  self.countdown = self:delay_roll()
end

-- Events that happen somewhere are listened for on the cells of `spots`.
function DgnTriggerer:activate(marker, spots)
  if self.target == "auto" then
    local pile = dgn.items_at(marker:pos())
    assert(#pile == 1, "a target of 'auto' needs exactly one item on the marker's cell")
    self.target = pile[1].name()
  end
  local event_type = dgn.dgn_event_type(self.type)
  if not dgn.dgn_event_is_position(event_type) then
    return dgn.register_listener(event_type, marker)
  end
  for _, spot in ipairs(spots) do
    dgn.register_listener(event_type, marker, spot:pos())
  end
end

function DgnTriggerer:event(triggerable, marker, event)
  if self.countdown then
    self:count_down(triggerable, marker, event)
  elseif MATTERS[self.type](self, event) then
    triggerable:do_trigger(self, marker, event)
  end
end

-- A long absence from the level is made up for, but not without end.
local MOST_AT_ONCE = 200

function DgnTriggerer:count_down(triggerable, marker, event)
  self.countdown = self.countdown - event:ticks()
  self.sub_type = self.countdown > 0 and "tick" or "countdown"
  for _ = 1, self.countdown_limit or MOST_AT_ONCE do
    triggerable:do_trigger(self, marker, event)
    if self.sub_type == "countdown" then
      self.countdown = self.countdown + self:delay_roll()
    end
    if self.countdown > 0 or triggerable.removed then
      return
    end
  end
  self:reset_countdown()
end

util.subclass(PropertiesDescriptor, "Triggerable")

function Triggerable:new(props)
  local triggerable = PropertiesDescriptor.new(self, props)
  triggerable.triggerers, triggerable.listeners = {}, {}
  return triggerable
end

function Triggerable:add_triggerer(triggerer)
  table.insert(self.triggerers, triggerer)
end

-- A listener's `func` hears of every trigger, before the triggerable acts on it.
function Triggerable:add_listener(listener)
  assert(type(listener) == "table" and listener.func, "a listener is a table with a func")
  listener.func = global_function(listener.func)
  table.insert(self.listeners, listener)
end

-- A primary marker acts on the cells of its replicas. Earlier releases said master and slave.
function Triggerable:setting(name)
  local earlier = name:gsub("primary", "master"):gsub("replica", "slave")
  local value = self.props[name] or self.props[earlier]
  return value ~= "" and value
end

function Triggerable:replicas()
  local group = self:setting("primary_name")
  return group and util.catlist(
    dgn.find_markers_by_prop("replica_to", group), dgn.find_markers_by_prop("slaved_to", group))
end

function Triggerable:activate(marker)
  assert(#self.triggerers > 0, "a triggerable needs a triggerer")
  local spots = self:setting("listen_to_replicas") and self:replicas() or { marker }
  for _, triggerer in ipairs(self.triggerers) do
    triggerer:activate(marker, spots)
  end
  self.activated = true
end

function Triggerable:event(marker, event)
  for _, triggerer in ipairs(self.triggerers) do
    if not self.removed and dgn.dgn_event_type(triggerer.type) == event:type() then
      triggerer:event(self, marker, event)
    end
  end
end

function Triggerable:do_trigger(triggerer, marker, event)
  for _, listener in ipairs(self.listeners) do
    listener:func(self, triggerer, marker, event)
  end
  if triggerer.listener_only then
    return
  elseif self:setting("primary_name") then
    self:trigger_replicas(triggerer, marker, event)
  else
    self:on_trigger(triggerer, marker, event)
  end
end

function Triggerable:trigger_replicas(triggerer, marker, event)
  local chosen = self:replicas()
  if self:setting("only_at_replica") then
    chosen = { dgn.marker_at_pos(event:pos()) }
  elseif self:setting("single_random_replica") then
    chosen = { util.random_from(chosen) }
  end
  self.primary_at = dgn.point(marker:pos())
  for _, replica in ipairs(chosen) do
    self:on_trigger(triggerer, replica, event)
  end
  self.primary_at = nil
  if #self:replicas() == 0 then
    self:remove(marker)
  end
end

local function stop_listening(marker)
  dgn.remove_listener(marker)
  dgn.remove_listener(marker, marker:pos())
end

-- While it acts for its replicas this removes one of those, so that the primary outlives them.
function Triggerable:remove(marker)
  if not self.primary_at then
    stop_listening(marker)
    dgn.remove_marker(marker)
    self.removed = true
  elseif dgn.point(marker:pos()) == self.primary_at then
    self.props.replica_to, self.props.slaved_to = nil, nil
  else
    dgn.remove_marker(marker)
  end
end

function Triggerable:move(marker, ...)
  stop_listening(marker)
  marker:move(...)
  if self.activated then
    self:activate(marker)
  end
end

local groups = 0

-- For a MARKER on several cells: the first gets `primary`, and the rest are its replicas.
function Triggerable.synchronized_markers(primary)
  groups = groups + 1
  local group, handed_out = "synchronized_" .. groups, false
  primary.props.primary_name, primary.props.replica_to = group, group
  return function()
    local marker = handed_out and props_marker({ replica_to = group }) or primary
    handed_out = true
    return marker
  end
end

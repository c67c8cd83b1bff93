-- Fog machines: markers that puff out clouds. Times are in tenths of a turn.

util.subclass(Triggerable, "FogMachine")

local DEFAULTS = {
  cloud_type = "thin mist",
  kill_cat = "other",
  pow_min = 1,
  pow_rolls = 3,
  walk_dist = 0,
  spread_rate = -1,
  start_clouds = 1,
  size_buildup_amnt = 0,
  size_buildup_time = 1,
  spread_buildup_amnt = 0,
  spread_buildup_time = 1,
}

-- A range is given as NAME, or as NAME_min and NAME_max.
local function range(settings, name)
  local low = settings[name .. "_min"] or settings[name]
  local high = settings[name .. "_max"] or settings[name]
  assert(low and high, ("a fog machine needs %s, or %s_min and %s_max"):format(name, name, name))
  return low, high
end

function FogMachine:new(settings)
  assert(settings and settings.pow_max, "a fog machine needs pow_max")
  local machine = Triggerable.new(self)
  for name, value in pairs(util.cathash(DEFAULTS, settings)) do
    machine[name] = value
  end
  machine.size_min, machine.size_max = range(settings, "size")
  machine.buildup_turns = 0
  local soonest, latest = range(settings, "delay")
  local timer = DgnTriggerer:new({ type = "turn", delay_min = soonest, delay_max = latest })
  machine:add_triggerer(timer)
  machine:add_triggerer(DgnTriggerer:new({ type = "entered_level" }))
  if settings.listener then
    machine:add_listener(settings.listener)
  end
  return machine
end

function FogMachine:do_trigger(triggerer, marker, event)
  if triggerer.type == "turn" then
    self.buildup_turns = math.min(self.buildup_turns + event:ticks(), self.size_buildup_time)
    triggerer.listener_only = triggerer.sub_type == "tick"
  end
  Triggerable.do_trigger(self, triggerer, marker, event)
end

function FogMachine:on_trigger(triggerer, marker)
  for _ = 1, triggerer.type == "entered_level" and self.start_clouds or 1 do
    self:puff(marker:pos())
  end
end

-- How much the size or the spread has grown by now.
function FogMachine:growth(name)
  local share = math.min(self.buildup_turns / self[name .. "_buildup_time"], 1)
  return math.floor(self[name .. "_buildup_amnt"] * share)
end

function FogMachine:puff(x, y)
  if self.walk_dist > 0 then
    x, y = dgn.random_walk(x, y, self.walk_dist)
  end
  local grown = self:growth("size")
  local size = crawl.random_range(math.max(self.size_min + grown, 0), self.size_max + grown)
  dgn.apply_area_cloud(x, y, self.pow_min, self.pow_max, self.pow_rolls, size,
    self.cloud_type, self.kill_cat, self.spread_rate + self:growth("spread"))
end

function fog_machine(settings)
  return FogMachine:new(settings)
end

function chained_fog_machine(settings)
  return Triggerable.synchronized_markers(fog_machine(settings))
end

function fog_machine_geyser(cloud, size, power, growth, time)
  return fog_machine({
    cloud_type = cloud, pow_max = power, size = size, delay_min = power, delay_max = 2 * power,
    size_buildup_amnt = growth, size_buildup_time = time,
  })
end

function fog_machine_spread(cloud, spread, power, growth, time)
  return fog_machine({
    cloud_type = cloud, pow_max = power, size = 1, delay_min = 5, delay_max = 15,
    spread_rate = spread, spread_buildup_amnt = growth, spread_buildup_time = time,
  })
end

function fog_machine_brownian(cloud, reach, power)
  return fog_machine({
    cloud_type = cloud, pow_max = power, size = 1, delay_min = 1, delay_max = power / reach,
    walk_dist = reach,
  })
end

-- A listener that speaks some turns before each puff, at the puff, or both.
-- Each of `warning` and `puff` has a `seen` and an `unseen` message.
local function announcer(turns, warning, puff, can_see)
  can_see = global_function(can_see or you.see_cell)
  local warned = false
  local function say(messages, marker)
    local text = messages.seen and can_see(marker:pos()) and messages.seen or messages.unseen
    if text then
      crawl.mpr(text, messages.channel or "plain")
    end
  end
  return {
    func = function(_, _, triggerer, marker)
      if triggerer.sub_type == "countdown" then
        warned = false
        say(puff, marker)
      elseif triggerer.sub_type == "tick" and not warned and triggerer.countdown <= 10 * turns then
        warned = true
        say(warning, marker)
      end
    end,
  }
end

function warning_machine(turns, unseen, seen, can_see)
  assert(turns and (unseen or seen), "warning_machine needs a number of turns and a message")
  return announcer(turns, { seen = seen, unseen = unseen, channel = "warning" }, {}, can_see)
end

function trigger_machine(unseen, seen, channel, can_see)
  assert(unseen or seen, "trigger_machine needs a message")
  return announcer(0, {}, { seen = seen, unseen = unseen, channel = channel }, can_see)
end

function tw_machine(turns, warning_unseen, puff_unseen, channel, puff_seen, warning_seen, can_see)
  assert(turns and (warning_unseen or warning_seen) and (puff_unseen or puff_seen),
    "tw_machine needs a number of turns, a warning and a message")
  return announcer(turns,
    { seen = warning_seen, unseen = warning_unseen, channel = "warning" },
    { seen = puff_seen, unseen = puff_unseen, channel = channel }, can_see)
end

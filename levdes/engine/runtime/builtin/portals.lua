-- Stairs that can be taken once, for a toll, or for a while.

local function listen(marker, event_name, ...)
  dgn.register_listener(dgn.dgn_event_type(event_name), marker, ...)
end

local function is(event, name)
  return event:type() == dgn.dgn_event_type(name)
end

util.subclass(PortalDescriptor, "OneWayStair")

function OneWayStair:new(props)
  local stair = PortalDescriptor.new(self, props)
  stair.on_climb = stair.props.onclimb and global_function(stair.props.onclimb)
  return stair
end

function OneWayStair:activate(marker)
  listen(marker, "player_climb", marker:pos())
end

function OneWayStair:event(marker, event)
  if is(event, "player_climb") then
    if self.on_climb then
      self.on_climb(self, marker, event)
    end
    self:disappear(marker)
    return true
  end
end

function OneWayStair:disappear(marker)
  local x, y = marker:pos()
  dgn.remove_listener(marker)
  dgn.remove_listener(marker, x, y)
  dgn.terrain_changed(x, y, self.props.floor or "floor", false)
  dgn.remove_marker(marker)
end

function one_way_stair(props)
  return OneWayStair:new(props)
end

util.subclass(OneWayStair, "TollStair")

function TollStair:property(marker, name)
  local toll = self.props.amount
  if name ~= "veto_stair" and name ~= "veto_level_change" then
    return OneWayStair.property(self, marker, name)
  elseif you.gold() < toll then
    crawl.mpr(("The toll is %s gold, and you have %s."):format(toll, you.gold()))
    return "veto"
  elseif name == "veto_level_change" then
    you.gold(you.gold() - toll)
  elseif not crawl.yesno(("Pay the toll of %s gold?"):format(toll), true, "n") then
    return "veto"
  end
  return ""
end

function toll_stair(props)
  assert(props and (props.amount or 0) >= 1, "toll_stair needs an amount of at least 1")
  return TollStair:new(props)
end

-- `dur` is the time left, in tenths of a turn. Once the portal is seen it drops to `dur_short`.
util.subclass(OneWayStair, "TimedMarker")

local function roll_duration(low, high, rolls)
  return 10 * crawl.random_range(low or high, high or low, rolls or 1)
end

function TimedMarker:new(props)
  assert(props and props.msg, "timed_marker needs a msg, such as timed_msg gives")
  local timer = OneWayStair.new(self, props)
  timer.msg, props.msg = props.msg, nil
  local high = props.high or props.low or props.turns or 1
  timer.dur = roll_duration(props.low, high, props.navg)
  timer.dur_short = timer.dur
  -- The timers of 2009 ran at one pace.
  if not props.single_timed and levdes.portal_branches() then
    local short = props.high_short or props.low_short or props.turns_short or high / 10
    timer.dur_short = roll_duration(props.low_short, short, props.navg)
  end
  return timer
end

function TimedMarker:activate(marker, verbose)
  OneWayStair.activate(self, marker)
  listen(marker, "player_los", marker:pos())
  listen(marker, "turn")
  self.msg:init(self, marker, verbose)
end

function TimedMarker:event(marker, event)
  if is(event, "player_los") then
    self.dur = math.min(self.dur, self.dur_short)
  elseif is(event, "turn") then
    self.dur = self.dur - event:ticks()
    self.msg:event(self, marker, event)
    if self.dur <= 0 then
      self:timeout(marker)
    end
  else
    return OneWayStair.event(self, marker, event)
  end
end

function TimedMarker:timeout(marker)
  local x, y = marker:pos()
  if not you.see_cell(x, y) then
    crawl.mpr("Somewhere on this level, a portal has closed.")
  else
    local message = util.expand_entity(self.props.entity, self.props.disappear)
    crawl.mpr(message or dgn.feature_desc_at(x, y, "The") .. " is gone.")
  end
  self:disappear(marker)
end

function TimedMarker:describe()
  return ("%s/%s"):format(self.props.floor or "floor", self.dur)
end

function timed_marker(props)
  return TimedMarker:new(props)
end

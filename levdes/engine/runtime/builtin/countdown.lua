-- What a timed portal says while its time runs out. Times are in tenths of a turn.

util.defclass("TimedMessaging")

local LAST_CALL = 100
local PACES = {
  { 5000, "slow " }, { 4000, "" }, { 2500, "quick " }, { 1500, "hurried " }, { 0, "wild " },
}
local DISTANCES = { { 28, "very distant" }, { 21, "distant" }, { 14, "nearby" }, { 0, "" } }

-- The text of the first step, in a falling list of {threshold, text}, that `amount` reaches.
local function step_for(amount, steps)
  for _, step in ipairs(steps or {}) do
    if amount >= step[1] then
      return step[2]
    end
  end
end

function timed_msg(settings)
  local by_ear = settings and settings.noisemaker and settings.verb and not settings.visible
  assert(by_ear or settings and settings.messages,
    "timed_msg needs messages, or a noisemaker and a verb for a portal that is not visible")
  return setmetatable(settings, TimedMessaging)
end

function TimedMessaging:init(timer, marker, verbose)
  self.entity = self.entity or timer.props.entity or timer.props.desc
  self.check = self.check or math.max(timer.dur - 500, 50)
  if verbose and self:perceptible(marker) then
    self:say(self.initmsg)
  end
end

function TimedMessaging:perceptible(marker)
  return (self.visible and you.see_cell or you.hear_pos)(marker:pos())
end

function TimedMessaging:say(lines)
  for _, line in ipairs(type(lines) == "table" and lines or { lines }) do
    if line ~= "" then
      crawl.mpr(util.expand_entity(self.entity, line))
    end
  end
end

function TimedMessaging:event(timer, marker)
  local left = timer.dur
  local last = left <= LAST_CALL
  if self.finished or not (last or left < self.check) then
    return
  end
  self.finished = last
  self.check = left - (left > 900 and 500 or 250)
  if not self:perceptible(marker) then
    return
  elseif last then
    self:say(self.finalmsg)
  else
    self:say(self:noise(marker, left))
    self:say(step_for(left, self.messages))
  end
end

function TimedMessaging:noise(marker, left)
  local pace = step_for(left, self.ranges or not self.messages and PACES)
  if pace and self.noisemaker then
    local offset = dgn.point(marker:pos()) - dgn.point(you.pos())
    local distance = math.max(math.abs(offset.x), math.abs(offset.y))
    local how_far = step_for(distance, self.range_adjectives or DISTANCES) or ""
    local source = how_far:find("%$F") and util.expand_entity(self.noisemaker, how_far)
      or crawl.article_a(util.trim(how_far .. " " .. self.noisemaker))
    return ("There comes the %s%s of %s."):format(pace, self.verb, source)
  end
end

-- Takes turns left, a message, turns left, a message, and so on.
function timer_interval_messages(...)
  return util.map(function(step) return { step[1] * 10, step[2] } end, util.partition({ ... }, 2))
end

-- Spreads messages over a number of turns, each lasting 1.2 times as long as the next.
function time_messages(turns, ...)
  local messages, steps = { ... }, {}
  local whole = 1.2 ^ #messages - 1
  for at, message in ipairs(messages) do
    steps[at] = { math.floor(10 * turns * (1.2 ^ (#messages - at) - 1) / whole), message }
  end
  return steps
end

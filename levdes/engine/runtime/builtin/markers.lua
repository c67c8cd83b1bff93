-- Markers that hold properties for the game to ask about.
--
-- The game calls a marker's `init` when its level is built, `activate` when the player comes to
-- the level, `event` for what it listens to, and `property` for a named value: "" if it has none.

local Marker = util.defclass("PropertiesDescriptor")

function Marker:new(props)
  return setmetatable({ props = props or {} }, self)
end

-- A property may be a function of the marker.
function Marker:unmangle(value)
  if util.callable(value) then
    return value(self)
  end
  return value
end

function Marker:property(_, name)
  return self:unmangle(self.props[name]) or ""
end

function Marker:set_property(name, value)
  local old = self.props[name]
  self.props[name] = value
  return old
end

function props_marker(props)
  return Marker:new(props)
end

util.subclass(Marker, "PortalDescriptor")

local SHORT_NAMES = { feature_description = "desc", feature_description_long = "desc_long" }

function PortalDescriptor:property(marker, name)
  local short = SHORT_NAMES[name]
  return Marker.property(self, marker, short and self.props[short] and short or name)
end

function portal_desc(props)
  return PortalDescriptor:new(props)
end

-- The builder joins up the two ends of a transporter or a hatch by these properties.
for helper, property in pairs({
  transp_loc = "_transporter_name",
  transp_dest_loc = "_transporter_dest_name",
  hatch_name = "_hatch_name",
  hatch_dest_name = "_hatch_dest_name",
}) do
  _G[helper] = function(name)
    return portal_desc({ [property] = assert(name, helper .. " needs a name") })
  end
end

-- A door that opens only for a player with three runes.
util.subclass(PortalDescriptor, "LockDoor")

function LockDoor:property(marker, name)
  if name ~= "veto_open" then
    return PortalDescriptor.property(self, marker, name)
  end
  return you.num_runes() < 3 and "veto" or ""
end

function lock_door()
  return LockDoor:new()
end

-- Hands its properties to the monster on its cell, and is gone.
util.defclass("MonPropsMarker")

function MonPropsMarker:new(props)
  assert(type(props) == "table", "MonPropsMarker:new needs a table of properties")
  return setmetatable({ props = props }, self)
end

function MonPropsMarker:init(marker)
  local monster = dgn.mons_at(marker:pos())
  for name, value in pairs(monster and self.props or {}) do
    monster.set_prop(name, value)
  end
  self.handed_over = true
end

function MonPropsMarker:property(_, name)
  return name == "post_init_remove" and self.handed_over and "true" or ""
end

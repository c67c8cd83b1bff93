-- dgn.point: a position, with arithmetic.

local Point = {}
Point.__index = Point

function dgn.point(x, y)
  return setmetatable({ x = x, y = y }, Point)
end

-- Makes an operator on two numbers into one on a point and a point or a number.
local function on_both_axes(operate)
  return function(point, other)
    if type(other) == "number" then
      other = dgn.point(other, other)
    end
    return dgn.point(operate(point.x, other.x), operate(point.y, other.y))
  end
end

Point.__add = on_both_axes(function(a, b) return a + b end)
Point.__sub = on_both_axes(function(a, b) return a - b end)
Point.__mul = on_both_axes(function(a, b) return a * b end)
Point.__div = on_both_axes(function(a, b) return math.floor(a / b) end)

local clamp = on_both_axes(function(a) return a > 0 and 1 or a < 0 and -1 or 0 end)

function Point:sgn()
  return clamp(self, 0)
end

function Point:xy()
  return self.x, self.y
end

function Point:str()
  return ("(%s,%s)"):format(self:xy())
end

function Point:__unm()
  return dgn.point(0, 0) - self
end

function Point:__eq(other)
  return self.x == other.x and self.y == other.y
end

local function as_text(value)
  return getmetatable(value) == Point and value:str() or value
end

function Point.__concat(left, right)
  return as_text(left) .. as_text(right)
end

function dgn.point_in_radius(point, centre, radius)
  return dgn.distance(point.x, point.y, centre:xy()) <= radius * radius + 1
end

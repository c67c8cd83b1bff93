-- Reaches into a marker's table. A field may hide any code, so Python never indexes one itself.
local live = {}

function live.send(object, method, ...)
  if type(object[method]) == "function" then
    return object[method](object, ...)
  end
end

-- Of a timed portal.
function live.ticks_left(object)
  return type(object.dur) == "number" and object.dur or nil
end

-- Does what a triggerable's event of this type leads to, without its tests of target and delay.
function live.force(object, marker, event)
  if type(object.triggerers) ~= "table" or type(object.do_trigger) ~= "function" then
    return false
  end
  for _, triggerer in ipairs(object.triggerers) do
    if not object.removed and dgn.dgn_event_type(triggerer.type) == event:type() then
      triggerer.sub_type = "countdown"
      object:do_trigger(triggerer, marker, event)
    end
  end
  return true
end

local function show(value, depth)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return type(value) == "function" and "function" or tostring(value) end
  if depth == 0 then return "{...}" end
  local parts = {}
  for key, item in pairs(value) do
    local listed = key == #parts + 1
    parts[#parts + 1] = (listed and "" or tostring(key) .. " = ") .. show(item, depth - 1)
    if #parts == 40 then
      parts[41] = "..."
      break
    end
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function show_all(...)
  local parts = {}
  for index = 1, select("#", ...) do
    parts[index] = show((select(index, ...)), 2)
  end
  return table.concat(parts, ", ")
end

-- A line of the console: an expression if it can be one, else a statement.
function live.evaluate(code)
  local chunk, problem = loadstring("return " .. code)
  if not chunk then chunk, problem = loadstring(code) end
  if not chunk then error(problem, 0) end
  local quiet = print
  print = function(...) crawl.mpr(show_all(...)) end
  local function finish(ok, ...)
    print = quiet
    if not ok then error((...), 0) end
    return show_all(...)
  end
  return finish(pcall(chunk))
end

return live

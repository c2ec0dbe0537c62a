-- One quantity of the water: what it means, its last four days, and who makes and uses it.

local c = require("fish-tank.view.colours")
local clock = require("fish-tank.sim.clock")
local gauges = require("fish-tank.view.gauges")
local state = require("fish-tank.state")
local water = require("fish-tank.sim.water")
local widgets = require("fish-tank.view.widgets")

---@class QuantityScreen: TankScreen
local screen = { is_panel = true }

local LEFT, TOP, HEIGHT, FLOWS_TOP = 26, 47, 28, 86
local place = 1

---@param chosen integer
function screen.enter(chosen)
  place = chosen
end

function screen.back()
  state.go("overview", place)
end

function screen.buttons()
  local count = #water.QUANTITIES
  return {
    widgets.tool(2, "more", function() place = place % count + 1 end),
    widgets.tool(1, "less", function() place = (place - 2) % count + 1 end),
    widgets.tool(9, "back", screen.back),
  }
end

---The dotted lines are the limits of what is safe.
---@param world World
---@param quantity string
local function draw_graph(world, quantity)
  local low, high = gauges.safe_range(world, quantity)
  local least, most =
    quantity == "warmth" and 17 or 0, max(high < math.huge and high or 8, world.water[quantity])
  for _, reading in ipairs(world.history) do most = max(most, reading[quantity]) end
  most = ceil(most * 1.1)
  local function y_of(level)
    return TOP + HEIGHT * (1 - mid(0, (level - least) / (most - least), 1))
  end
  rectfill(LEFT, TOP, LEFT + clock.HISTORY_HOURS, TOP + HEIGHT, c.DEEP)
  for day = 1, 3 do line(LEFT + 24 * day, TOP, LEFT + 24 * day, TOP + HEIGHT, c.WATER) end
  fillp(0x5a5a + 0.5)
  for _, limit in ipairs({ low, high }) do
    if limit > least and limit < most then line(LEFT, y_of(limit), 122, y_of(limit), c.RED) end
  end
  fillp()
  line(c.YELLOW)
  for i, reading in ipairs(world.history) do
    line(121 - #world.history + i, y_of(reading[quantity]))
  end
  line(122, y_of(world.water[quantity]))
  pset(122, y_of(world.water[quantity]), c.WHITE)
  widgets.write(tostr(most), LEFT - 1, TOP, c.GREY, "right")
  widgets.write(tostr(least), LEFT - 1, TOP + HEIGHT - 4, c.GREY, "right")
  widgets.write(text.get("days_ago"), LEFT, TOP + HEIGHT + 2, c.GREY)
  widgets.write(text.get("now"), 124, TOP + HEIGHT + 2, c.GREY, "right")
end

function screen.draw()
  local world, quantity = state.world, water.QUANTITIES[place]
  widgets.panel(10, text.get(quantity))
  widgets.write(text.get("level_" .. quantity, world.water[quantity]) .. " "
    .. text.get(gauges.judge(world, quantity)), 124, 13, c.WHITE, "right")
  widgets.write(text.get("about_" .. quantity), 5, 21, c.WHITE, "left", 120, 24)
  draw_graph(world, quantity)
  local y = FLOWS_TOP
  for _, source in ipairs(water.SOURCES) do
    local rate = world.flows[quantity] and world.flows[quantity][source] or 0
    if abs(rate) >= 0.05 and y < 112 then
      widgets.write(text.get("source_" .. source), 5, y, c.FOAM)
      widgets.write(text.get(rate > 0 and "makes" or "uses", abs(rate)), 124, y, c.WHITE, "right")
      y = y + 6
    end
  end
end

return screen

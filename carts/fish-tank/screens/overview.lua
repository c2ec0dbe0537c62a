-- How the tank is: how full, what is wrong and why, and each quantity of the water.

local c = require("fish-tank.view.colours")
local gauges = require("fish-tank.view.gauges")
local needs = require("fish-tank.sim.needs")
local state = require("fish-tank.state")
local water = require("fish-tank.sim.water")
local widgets = require("fish-tank.view.widgets")

---@class OverviewScreen: TankScreen
local screen = { back = state.watch, is_panel = true }

---@param place integer? the row to come back to
function screen.enter(place)
  widgets.focus(place or 1)
end

function screen.buttons()
  local buttons = {}
  for place, quantity in ipairs(water.QUANTITIES) do
    buttons[place] = {
      x = 2, y = 43 + 9 * place, width = 124, height = 9, hint = text.get("hint_" .. quantity),
      press = function() state.go("quantity", place) end,
      paint = function(button)
        local verdict = gauges.judge(state.world, quantity)
        widgets.verdict(text.get(quantity), button.y + 2, verdict == "fine")
        widgets.write(text.get("level_" .. quantity, state.world.water[quantity]), 97, button.y + 2,
          c.WHITE, "right")
        widgets.write(text.get(verdict), 101, button.y + 2, verdict == "fine" and c.GREY or c.RED)
      end,
    }
  end
  add(buttons, { x = 2, y = widgets.BAR, width = 70, height = 11, label = text.get("who"),
    press = function() state.go("census") end })
  add(buttons, widgets.tool(9, "back", state.watch))
  return buttons
end

---@return string
local function explain()
  local trouble, count, source = needs.verdict(state.world)
  if not trouble then
    return text.get("all_well", text.get(select(2, water.capacity(state.world)) .. "_limits"))
  end
  return text.get("alarm", count, text.get("trouble_" .. trouble)) .. ". "
    .. (source and text.get("because", text.get("source_" .. source)) .. " " or "")
    .. text.get("cure_" .. (source == "rot" and "rot" or trouble))
end

function screen.draw()
  local fullness = needs.fullness(state.world)
  widgets.panel(10, text.get(fullness > 1 and "overfull" or "full", 100 * fullness))
  rectfill(70, 13, 122, 17, c.DEEP)
  rectfill(70, 13, 70 + 52 * min(1, fullness), 17, fullness > 1 and c.RED or c.LEAF)
  widgets.write(explain(), 5, 21, c.WHITE, "left", 120, 30)
end

return screen

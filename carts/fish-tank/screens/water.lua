-- Changes a share of the water, or adds salt.

local c = require("fish-tank.view.colours")
local clock = require("fish-tank.sim.clock")
local kinds = require("fish-tank.sim.kinds")
local state = require("fish-tank.state")
local widgets = require("fish-tank.view.widgets")

---@class WaterScreen: TankScreen
local screen = { back = state.watch, is_panel = true }

local SHARES = { 0.1, 0.25, 0.5, 0.75, 0.9 }
local chosen = 2

function screen.enter()
  widgets.focus(chosen)
end

local function change()
  if state.world.change.done < 1 then return end
  clock.change_water(state.world, SHARES[chosen])
  sfx("drain")
  state.watch()
end

local function add_salt()
  state.world.water.salt = min(30, state.world.water.salt + 1)
  sfx("sprinkle", { pitch = 5 })
end

function screen.buttons()
  local buttons = {}
  for i, share in ipairs(SHARES) do
    buttons[i] = {
      x = 24 * i - 19, y = 62, width = 22, height = 11, label = text.get("percent", 100 * share),
      is_on = i == chosen, on_focus = function() chosen = i end,
      press = function()
        if chosen == i then change() else chosen = i end
      end,
    }
  end
  add(buttons, { x = 2, y = widgets.BAR, width = 50, height = 11, label = text.get("change"),
    press = change })
  add(buttons, { x = 55, y = widgets.BAR, width = 50, height = 11, label = text.get("add_salt"),
    press = add_salt })
  add(buttons, widgets.tool(9, "back", state.watch))
  return buttons
end

function screen.draw()
  local now, kept, upset = state.world.water, 1 - SHARES[chosen], 0
  for _, fish in ipairs(state.world.fish) do
    if kinds.species[fish.species].biggest_change < SHARES[chosen] then upset = upset + 1 end
  end
  widgets.panel(51, text.get("hint_water"))
  widgets.write(text.get("about_change"), 5, 76, c.WHITE, "left", 120, 12)
  widgets.write(text.get("waste_after", now.waste, now.waste * kept), 5, 91, c.GREY)
  widgets.write(text.get("salt_after", now.salt, now.salt * kept), 5, 98, c.GREY)
  widgets.verdict(state.world.change.done < 1 and text.get("changing")
    or text.get("upsets", upset), 107,
    upset == 0 and state.world.change.done == 1)
end

return screen

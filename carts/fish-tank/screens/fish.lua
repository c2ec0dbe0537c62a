-- One fish, followed as it swims.

local c = require("fish-tank.view.colours")
local kinds = require("fish-tank.sim.kinds")
local state = require("fish-tank.state")
local widgets = require("fish-tank.view.widgets")

---@class FishScreen: TankScreen
local screen = { back = state.watch }

local fish ---@type Fish
local top = 12

---@param chosen Fish
function screen.enter(chosen)
  fish = chosen
end

function screen.buttons()
  local rehome = widgets.tool(1, "remove", function()
    del(state.world.fish, fish)
    sfx("plop")
    state.watch()
  end)
  rehome.hint = text.get("hint_rehome")
  return { widgets.tool(9, "back", state.watch), rehome }
end

function screen.draw()
  if count(state.world.fish, fish) == 0 then return widgets.say(text.get("gone")) end
  circ(fish.x, fish.y, 4 + kinds.species[fish.species].height / 2, c.WHITE)
  top = fish.y < 58 and 79 or fish.y > 70 and 12 or top
  rrectfill(4, top, 120, 34, 2, c.BLACK)
  widgets.write(text.get("fish_title", text.get(fish.species), fish.days), 7, top + 3, c.YELLOW)
  for i, gauge in ipairs({ "health", "hunger", "stress" }) do
    local x = 39 * i - 32
    widgets.write(text.get(gauge), x, top + 11, c.GREY)
    rectfill(x, top + 18, x + 32, top + 20, c.DEEP)
    rectfill(x, top + 18, x + 32 * fish[gauge], top + 20, i == 1 and c.LEAF or c.ORANGE)
  end
  local is_well = fish.trouble == ""
  widgets.verdict(text.get(is_well and fish.doing or "trouble_" .. fish.trouble), top + 25, is_well)
end

return screen

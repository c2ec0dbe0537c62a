-- Each press in the tank lets a young fish go there.

local c = require("fish-tank.view.colours")
local kinds = require("fish-tank.sim.kinds")
local needs = require("fish-tank.sim.needs")
local state = require("fish-tank.state")
local widgets = require("fish-tank.view.widgets")
local worlds = require("fish-tank.sim.world")

---@class ReleaseScreen: TankScreen
local screen = { back = state.watch }

local species = kinds.SPECIES[1]

---@param name string
function screen.enter(name)
  species = kinds.species[name]
  widgets.focus(1, true)
end

function screen.buttons()
  return {
    widgets.tool(9, "back", state.watch),
    widgets.tool(1, "fish", function() state.go("catalogue", "fish") end),
  }
end

function screen.use(x, y, is_new)
  if not is_new then return end
  if not worlds.add_fish(state.world, species.name, x, y, 0.85) then
    return state.go("question", "too_many")
  end
  sfx("plop", { x = x, y = 64 })
end

function screen.draw()
  local fullness = needs.fullness(state.world)
  widgets.say(text.get("release", text.get(species.name)))
  widgets.write(text.get(fullness > 1 and "overfull" or "full", 100 * fullness), 64, 120,
    fullness > 1 and c.RED or c.GREY, "centre")
end

return screen

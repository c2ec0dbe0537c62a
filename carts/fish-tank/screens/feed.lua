-- Each press in the tank drops a pinch of the chosen food.

local kinds = require("fish-tank.sim.kinds")
local state = require("fish-tank.state")
local widgets = require("fish-tank.view.widgets")
local worlds = require("fish-tank.sim.world")

---@class FeedScreen: TankScreen
local screen = { back = state.watch }

local chosen = 1

function screen.enter()
  widgets.focus(chosen, true)
end

function screen.buttons()
  local buttons = {}
  for place, food in ipairs(kinds.FOODS) do
    buttons[place] = widgets.tool(place, food.name, function()
      chosen, widgets.y = place, 40
      widgets.focus(place, true)
    end, place == chosen)
  end
  add(buttons, widgets.tool(9, "back", state.watch))
  return buttons
end

function screen.use(x, _, is_new)
  if not is_new then return end
  worlds.feed(state.world, kinds.FOODS[chosen].name, x)
  sfx("sprinkle", { x = x, y = 64 })
end

function screen.draw()
  local food, wanted = kinds.FOODS[chosen], 0
  for _, fish in ipairs(state.world.fish) do
    if count(kinds.species[fish.species].eats, food.name) > 0 then
      wanted = wanted + fish.hunger * worlds.mass(fish)
    end
  end
  for _, morsel in ipairs(state.world.food) do
    if morsel.kind == food.name then wanted = wanted - morsel.worth end
  end
  local pinches = max(0, flr(wanted / food.worth / food.pieces + 0.85))
  widgets.say(text.get("pinches", text.get(food.name), pinches))
end

return screen

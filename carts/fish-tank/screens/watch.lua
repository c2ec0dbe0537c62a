-- The tank and its row of tools. A press on a fish tells how it is.

local c = require("fish-tank.view.colours")
local state = require("fish-tank.state")
local widgets = require("fish-tank.view.widgets")
local words = require("fish-tank.view.words")
local worlds = require("fish-tank.sim.world")

---@class WatchScreen: TankScreen
local screen = {}

local TOOLS = {
  { "feed", "feed" }, { "fish", "catalogue" }, { "build", "catalogue" }, { "arrange", "arrange" },
  { "sand", "sand" }, { "water", "water" }, { "light", "light" }, { "panels", "overview" },
  { "sandbox", "sandbox" },
}
local last_tool = 1

function screen.enter()
  widgets.focus(last_tool)
end

function screen.buttons()
  local buttons = {}
  for place, tool in ipairs(TOOLS) do
    buttons[place] = widgets.tool(place, tool[1], function()
      last_tool = place
      state.go(tool[2], tool[1] == "fish" and "fish" or nil)
    end)
  end
  return buttons
end

function screen.use(x, y, is_new)
  local nearest, least = nil, 16
  for _, fish in ipairs(state.world.fish) do
    local distance = abs(fish.x - x) + abs(fish.y - y)
    if distance < least then nearest, least = fish, distance end
  end
  if is_new and nearest then state.go("fish", nearest) end
end

function screen.draw()
  local world = state.world
  local alarm, hour = words.alarm(world), worlds.hour(world)
  if alarm and t() % 6 > 2 then return widgets.say(alarm, c.RED) end
  local colour = widgets.is_asleep(screen) and c.SLATE or c.GREY
  widgets.write(text.get("day", world.ticks // worlds.DAY + 1), 2, 2, colour)
  widgets.write((">"):rep(state.speed - 1) .. (" %02d:%d0"):format(flr(hour), flr(hour % 1 * 6)),
    127, 2,
    colour, "right")
end

return screen

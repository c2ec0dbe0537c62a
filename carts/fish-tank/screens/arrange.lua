-- Drags, sizes, flips and removes plants, rocks and equipment.

local c = require("fish-tank.view.colours")
local state = require("fish-tank.state")
local water = require("fish-tank.sim.water")
local widgets = require("fish-tank.view.widgets")
local worlds = require("fish-tank.sim.world")

---@class ArrangeScreen: TankScreen
local screen = { back = state.watch, is_panel = true }

local held ---@type Thing?
local grip_x, grip_y, is_unplaced = 0.0, 0.0, false

---@param thing Thing? a new one, which the next press in the tank puts down
function screen.enter(thing)
  held, is_unplaced = thing, thing ~= nil
  widgets.focus(1, true)
end

---@param change fun(thing: Thing)
---@return fun()
local function changing(change)
  return function()
    if held then change(held) end
    worlds.settle(state.world)
  end
end

function screen.buttons()
  if not held then return { widgets.tool(9, "back", state.watch) } end
  return {
    widgets.tool(1, "bigger", changing(function(thing) thing.size = thing.size % 3 + 1 end)),
    widgets.tool(2, "flip", changing(function(thing) thing.is_flipped = not thing.is_flipped end)),
    widgets.tool(3, "remove", changing(function(thing)
      held, is_unplaced = nil, false
      del(state.world.things, thing)
    end)),
    widgets.tool(9, "back", state.watch),
  }
end

---The smallest one there, so that none can hide behind another.
---@param x integer
---@param y integer
---@return Thing?
local function thing_at(x, y)
  local found, least = nil, math.huge
  for _, thing in ipairs(state.world.things) do
    local left, top, right, bottom = worlds.box(state.world, thing)
    local area = (right - left) * (bottom - top)
    if x >= left - 2 and x <= right + 2 and y >= top - 2 and y <= bottom + 2 and area < least then
      found, least = thing, area
    end
  end
  return found
end

function screen.use(x, y, is_new)
  if is_new and is_unplaced then
    grip_x, grip_y, is_unplaced = 0, 0, false
  elseif is_new then
    held = thing_at(x, y)
    grip_x, grip_y = held and held.x - x or 0, held and held.y - y or 0
  end
  if not held then return end
  if is_new then sfx("plop", { x = x, y = 64, pitch = -7 }) end
  held.x, held.y = mid(5, x + grip_x, 122), mid(30, y + grip_y, 84)
  worlds.settle(state.world)
end

function screen.draw()
  widgets.say(text.get(is_unplaced and "put_down" or "drag"))
  if not held then return end
  local left, top, right, bottom = worlds.box(state.world, held)
  fillp(t() % 0.5 < 0.25 and 0x936c + 0.5 or 0x6c93 + 0.5)
  rect(left - 1, top - 1, right, bottom, c.WHITE)
  fillp()
  widgets.write(held.kind == "heater" and text.get("thermostat", water.heater_target(held.size))
    or text.get("size", held.size), 78, 120, c.GREY, "centre")
end

return screen

-- Moves a tank through time.

local behaviour = require("fish-tank.sim.behaviour")
local kinds = require("fish-tank.sim.kinds")
local life = require("fish-tank.sim.life")
local water = require("fish-tank.sim.water")
local worlds = require("fish-tank.sim.world")

---@class Clock
local clock = {}

clock.HISTORY_HOURS = 4 * 24
local SLOW_TICKS, CHANGE_FRAMES, FEEDING_HOURS = worlds.HOUR // 10, 480, { [9] = true, [17] = true }

---Drops each species' favourite food, and no more than is wanted.
---@param world World
---@param x number
local function run_feeder(world, x)
  local wanted = {}
  for _, fish in ipairs(world.fish) do
    local food = kinds.species[fish.species].eats[1]
    wanted[food] = (wanted[food] or 0) + fish.hunger * worlds.mass(fish)
  end
  for _, morsel in ipairs(world.food) do
    if morsel.hours < 4 then wanted[morsel.kind] = (wanted[morsel.kind] or 0) - morsel.worth end
  end
  for _, food in ipairs(kinds.FOODS) do
    local before, pieces = #world.food, ceil((wanted[food.name] or 0) / food.worth - 0.3)
    for _ = 1, ceil(pieces / food.pieces) do worlds.feed(world, food.name, x) end
    while #world.food > before + max(0, pieces) do deli(world.food) end
  end
end

---@param world World
local function strike_hour(world)
  local reading = {}
  for quantity, level in pairs(world.water) do reading[quantity] = level end
  add(world.history, reading)
  if #world.history > clock.HISTORY_HOURS then table.remove(world.history, 1) end
  if not FEEDING_HOURS[flr(worlds.hour(world))] then return end
  for _, thing in ipairs(world.things) do
    if thing.kind == "feeder" then run_feeder(world, thing.x) end
  end
end

---@param world World
local function carry_on_change(world)
  local change = world.change
  local done = min(1, change.done + 1 / (CHANGE_FRAMES * (0.5 + change.share)))
  if change.done < 0.5 and done >= 0.5 then
    water.replace(world, change.share)
    life.upset(world, change.share)
  end
  change.done = done
end

---Does nothing while another is under way.
---@param world World
---@param share number
function clock.change_water(world, share)
  if world.change.done == 1 then world.change = { share = share, done = 0 } end
end

---One frame of swimming, in which `ticks` of the day go by.
---@param world World
---@param ticks integer
---@param events table<string, Swimmer>
function clock.step(world, ticks, events)
  local before = world.ticks
  world.ticks = before + ticks
  carry_on_change(world)
  behaviour.step(world, events)
  for _ = before // SLOW_TICKS + 1, world.ticks // SLOW_TICKS do
    water.pass(world, SLOW_TICKS / worlds.DAY)
    life.pass(world, SLOW_TICKS / worlds.DAY)
  end
  if before // worlds.HOUR < world.ticks // worlds.HOUR then strike_hour(world) end
end

return clock

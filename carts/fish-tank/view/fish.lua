-- Draws the fish, and keeps what matters only to the eye: how far each has turned, and its trail.

local c = require("fish-tank.view.colours")
local kinds = require("fish-tank.sim.kinds")
local worlds = require("fish-tank.sim.world")

---@class FishView
local view = {}

local TRAIL_EVERY, TRAIL_POINTS = 15, 64 -- which makes 16 seconds
local TRAIL_COLOURS = { c.BLUE, c.ORANGE, c.SAND, c.YELLOW, c.FOAM, c.LEAF, c.WHITE, c.RED, c.GREY }
local places = {} ---@type table<string, integer>
for i, species in ipairs(kinds.SPECIES) do places[species.name] = i - 1 end

---@class FishLook
---@field facing number from -1 for left to 1
---@field beat number of its tail
---@field trail number[] x, y, x, y, from the oldest

local looks, frame = {}, 0 ---@type table<Fish, FishLook>, integer

---@param world World
function view.update(world)
  local kept = {}
  frame = frame + 1
  for _, fish in ipairs(world.fish) do
    local look = looks[fish] or { facing = sgn(fish.dx), beat = 0, trail = {} }
    local wanted = sgn(abs(fish.dx) > 0.06 and fish.dx or look.facing)
    look.facing = mid(-1, look.facing + wanted * 0.2, 1)
    look.beat = look.beat + 0.02 + (abs(fish.dx) + abs(fish.dy)) * 0.3
    if frame % TRAIL_EVERY == 0 then
      local trail = look.trail
      trail[#trail + 1], trail[#trail + 2] = fish.x, fish.y
      if #trail > 2 * TRAIL_POINTS then table.move(trail, 3, #trail + 2, 1) end
    end
    if frame % 60 == 0 then kept[fish] = look else looks[fish] = look end
  end
  if frame % 60 == 0 then looks = kept end
end

---Each has two poses of 16 by 16 pixels, side by side, and faces right.
---@param species string
---@param x number
---@param y number
---@param size number?
---@param facing number?
---@param beat number?
function view.draw_species(species, x, y, size, facing, beat)
  local place, scale = places[species], size or 1
  local sprite = place // 4 * 32 + place % 4 * 4 + flr(beat or 0) % 2 * 2
  gfx.sprite(sprite, flr(x), flr(y), 0, scale * max(0.35, abs(facing or 1)), 2, 2,
    (facing or 1) < 0,
    false, 8, 8, scale)
end

---@param world World
function view.draw_trails(world)
  for _, fish in ipairs(world.fish) do
    local trail = looks[fish] and looks[fish].trail or {}
    line(TRAIL_COLOURS[places[fish.species] + 1])
    for i = 1, #trail, 2 do
      fillp(i < #trail - TRAIL_POINTS and 0x5a5a + 0.5 or 0)
      line(trail[i], trail[i + 1])
    end
    line(fish.x, fish.y)
  end
  fillp()
end

---@param world World
function view.draw(world)
  for _, fish in ipairs(world.fish) do
    local look = looks[fish]
    if look and fish.size < worlds.FRY_SIZE then
      pset(fish.x - sgn(look.facing), fish.y, TRAIL_COLOURS[places[fish.species] + 1])
      pset(fish.x, fish.y, c.WHITE)
    elseif look then
      view.draw_species(fish.species, fish.x, fish.y, fish.size, look.facing, look.beat)
    end
    local is_ailing = fish.health < 0.9 and fish.trouble ~= ""
    if is_ailing and frame % 90 < 45 then print("!", fish.x - 1, fish.y - 12, c.RED) end
  end
end

return view

-- Night, algae and waste change how the sixteen colours look, so nothing else need know of them.

local colours = require("fish-tank.view.colours")
local worlds = require("fish-tank.sim.world")

---@class TankLight
local light = { night = 0.0 }

local MOONLIGHT, GREEN, BROWN = { 0.36, 0.46, 0.7 }, { 58, 112, 40 }, { 104, 84, 44 }
-- The share of each that the night takes. Neons glow, and words stay readable.
local NIGHT_SHARE = { [colours.BLACK] = 0, [colours.BLUE] = 0.35, [colours.WHITE] = 0.45,
  [colours.RED] = 0.6, [colours.FOAM] = 0.7 }
local DAY = {}
for colour = 0, 15 do DAY[colour] = { gfx.colour(colour) } end
local shown = {}

---@param world World
---@param needs_light boolean?
function light.update(world, needs_light)
  local wanted = (worlds.is_lit(world) or needs_light) and 0 or 1
  light.night = light.night + mid(-0.06, wanted - light.night, 0.015)
  local green = mid(0, (world.water.algae - 15) / 90, 0.7)
  local brown = mid(0, (world.water.waste - 35) / 160, 0.6)
  for colour, parts in pairs(DAY) do
    local is_water = colour >= colours.DEEP and colour <= colours.SHALLOW
    local night = light.night * (NIGHT_SHARE[colour] or 1)
    for i, part in ipairs(parts) do
      if is_water then
        part = part + (GREEN[i] * (0.3 + colour / 4) - part) * green
        part = part + (BROWN[i] * (0.3 + colour / 4) - part) * brown
      end
      shown[i] = part * (1 + (MOONLIGHT[i] - 1) * night)
    end
    gfx.colour(colour, shown[1], shown[2], shown[3])
  end
end

return light

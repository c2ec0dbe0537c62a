-- The factory's lamps. Each comes on when the music reaches the cue that it names.

local follow = require("tumble.view.follow")
local light = require("tumble.view.light")
local sprites = require("tumble.view.sprites")
local terrain = require("tumble.rules.terrain")

---@class TumbleLamp
---@field x integer
---@field y integer
---@field cue string
---@field wire integer pixels up to the ceiling
---@field throw integer pixels down to the floor
---@field frames_lit integer

---@class TumbleLamps
---@field all TumbleLamp[]
local lamps = { all = {} }

local LIT_FRAMES, DIMMING_FRAMES, LONGEST = 170, 40, 72

---@param world TumbleWorld
function lamps.begin(world)
  lamps.all = {}
  for object in all(world.map:objects("lamp")) do
    local x, y = flr(object.x) + 8, flr(object.y) + 6
    add(lamps.all, {
      x = x, y = y, cue = object.properties.cue or "", frames_lit = 0,
      wire = terrain.clearance(world.terrain, x, y, -1, LONGEST),
      throw = terrain.clearance(world.terrain, x, y, 1, LONGEST) + 4,
    })
  end
end

function lamps.update()
  for _, lamp in ipairs(lamps.all) do
    lamp.frames_lit = audio.cue(lamp.cue) and LIT_FRAMES or max(lamp.frames_lit - 1, 0)
  end
end

function lamps.shine()
  for _, lamp in ipairs(lamps.all) do
    if lamp.frames_lit > 0 and follow.sees(lamp.x, lamp.y, 48) then
      light.cone(lamp.x, lamp.y, lamp.throw, 0.42 * min(lamp.frames_lit / DIMMING_FRAMES, 1))
    end
  end
end

---@param wire_colour integer
function lamps.draw(wire_colour)
  for _, lamp in ipairs(lamps.all) do
    if follow.sees(lamp.x, lamp.y, LONGEST) then
      rectfill(lamp.x - 1, lamp.y - lamp.wire, lamp.x, lamp.y - 6, wire_colour)
      sprites.sheet:spr(sprites.LAMP + min(lamp.frames_lit, 1), lamp.x - 8, lamp.y - 6)
    end
  end
end

return lamps

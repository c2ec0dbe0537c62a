-- A bud that opens into a floor for a few seconds when something spins past it. A stiff one
-- opens only for a bomb, and one on a vine passes the spin on to the next.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")
local feel = require("tumble.rules.feel")
local objects = require("tumble.rules.objects")

---@class TumbleFlower: TumbleThing
---@field frames_open integer how long it has left
---@field full_frames integer
---@field age integer frames since it opened
---@field stem number pixels down to its root, where a bomb spins it too
---@field is_stiff boolean
---@field is_spun boolean in this frame
---@field next TumbleFlower|false

---@class TumbleFlowerKind: TumbleKind
local flower = {}

flower.WARNING_FRAMES, flower.VINE_FRAMES = 45, 16
local REACH_ABOVE, REACH_BELOW, BOMB_REACH = 28, 16, 4
local SETTLING_SPEED, SETTLING_FRAMES = 0.6, 10

---@param it TumbleFlower
---@param world TumbleWorld
function flower.init(it, world)
  local properties = it.object.properties
  it.x, it.y, it.width, it.height = it.x + it.width // 2 - 12, it.y + 8, 24, 1
  it.full_frames = objects.frames(world, it, "seconds", 3, 0.5)
  it.stem, it.is_stiff = objects.number(world, it, "stem", 0, 0), properties.stiff == true
  it.next = properties.next ~= nil and objects.link(world, it, "next", "flower")
  add(world.flowers, it)
end

---@param it TumbleFlower
function flower.reset(it)
  it.frames_open, it.age, it.is_spun = 0, 0, false
end

---@param it TumbleFlower
---@param world TumbleWorld
function flower.prepare(it, world)
  it.age = it.age + 1
  if it.is_spun then
    if it.frames_open <= flower.WARNING_FRAMES then
      it.age = 0
      events.tell(world, "bloom", it)
    end
    it.frames_open, it.is_spun = it.full_frames, false
  elseif it.frames_open > 0 then
    it.frames_open = it.frames_open - 1
    if it.frames_open == 0 then events.tell(world, "wilt", it) end
  end
end

---Slows a hero who has spun a bud in the air, and lifts them just enough to land on it.
---@param it TumbleFlower
---@param player TumbleHero
local function catch(it, player)
  local depth = player.y + player.height - it.y
  if depth > -2 then
    local speed = sqrt(2 * feel.rise_gravity * (depth + 4))
    player.speed_y = min(player.speed_y, -speed)
    player.rise_frames = max(player.rise_frames, flr(speed / feel.rise_gravity))
  end
  player.speed_x = mid(-SETTLING_SPEED, player.speed_x, SETTLING_SPEED)
  player.kick_frames, player.curl_frames, player.has_spin = SETTLING_FRAMES, 0, true
end

---@param it TumbleFlower
---@param world TumbleWorld
function flower.meet(it, world)
  local player = world.hero
  if player.is_ball and player.is_live and not it.is_stiff
    and body.overlaps(player, it.x, it.y - REACH_ABOVE, it.width, REACH_ABOVE + REACH_BELOW) then
    it.is_spun = true
    if it.frames_open == 0 and not player.is_grounded then catch(it, player) end
  end
  for _, bomb in ipairs(world.bombs) do
    if bomb.is_live and body.overlaps(bomb, it.x - BOMB_REACH, it.y - 8,
      it.width + 2 * BOMB_REACH, 8 + it.stem) then
      it.is_spun = true
    end
  end
  if it.next and it.frames_open > 0 and it.age == flower.VINE_FRAMES then it.next.is_spun = true end
end

return flower

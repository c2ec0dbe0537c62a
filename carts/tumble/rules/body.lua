-- Boxes that move through the level. They stand on whole pixels and move one pixel at a time, so
-- no speed can take them through anything.

local terrain = require("tumble.rules.terrain")

---@class TumbleBox
---@field x integer
---@field y integer
---@field width integer
---@field height integer

---@class TumbleBody: TumbleBox
---@field speed_x number
---@field speed_y number
---@field spare_x number the fraction of a pixel that it has yet to move
---@field spare_y number
---@field is_live boolean
---@field is_hurt boolean crushed, spiked or hit in this frame

---@class TumbleBodyRules
local body = {}

---@param box TumbleBox|MapObject
---@param x number
---@param y number
---@param width number
---@param height number
---@return boolean
function body.overlaps(box, x, y, width, height)
  return x < box.x + box.width and box.x < x + width
    and y < box.y + box.height and box.y < y + height
end

---@param one TumbleBox|MapObject
---@param other TumbleBox
---@return boolean
function body.meets(one, other)
  return body.overlaps(one, other.x, other.y, other.width, other.height)
end

---Whether the box would be inside something solid if it were moved by so much.
---@param world TumbleWorld
---@param box TumbleBox
---@param dx integer
---@param dy integer
---@return boolean
function body.is_blocked(world, box, dx, dy)
  local x, y, width, height = box.x + dx, box.y + dy, box.width, box.height
  if x < 0 or y < 0 or x + width > world.terrain.width then return true end
  if terrain.touches(world.terrain.solid, x, y, width, height) then return true end
  local platforms = world.platforms
  for i = 1, #platforms do
    if body.overlaps(platforms[i], x, y, width, height) then return true end
  end
  return false
end

---Whether the box, moved by so much, would have a floor directly under it.
---@param world TumbleWorld
---@param box TumbleBox
---@param dx integer
---@param dy integer
---@return boolean
function body.has_floor(world, box, dx, dy)
  if body.is_blocked(world, box, dx, dy + 1) then return true end
  local x, feet = box.x + dx, box.y + dy + box.height
  if terrain.touches(world.terrain.ledges, x, feet, box.width, 1) then return true end
  local flowers = world.flowers
  for i = 1, #flowers do
    local flower = flowers[i]
    if flower.y == feet and flower.frames_open > 0
      and body.overlaps(flower, x, feet, box.width, 1) then
      return true
    end
  end
  return false
end

---How far down the box must go to stand at `dx`: negative uphill, and nil at a wall or a drop.
---@param world TumbleWorld
---@param box TumbleBox
---@param dx integer
---@return integer?
function body.floor_offset(world, box, dx)
  for dy = -abs(dx), abs(dx) do
    if not body.is_blocked(world, box, dx, dy) and body.has_floor(world, box, dx, dy) then
      return dy
    end
  end
  return nil
end

---Moves one pixel sideways, climbing up to `climb` pixels to do so.
---@param world TumbleWorld
---@param box TumbleBox
---@param step integer -1 or 1
---@param climb integer
---@return boolean moved
function body.step_across(world, box, step, climb)
  for dy = 0, -climb, -1 do
    if not body.is_blocked(world, box, step, dy) then
      box.x, box.y = box.x + step, box.y + dy
      return true
    end
  end
  return false
end

---Moves one pixel up or down, slipping up to `slip` pixels sideways to do so.
---@param world TumbleWorld
---@param box TumbleBox
---@param step integer -1 or 1
---@param slip integer
---@return boolean moved
function body.step_upright(world, box, step, slip)
  for reach = 0, slip do
    for dx = -reach, reach, max(2 * reach, 1) do
      if not body.is_blocked(world, box, dx, step) then
        box.x, box.y = box.x + dx, box.y + step
        return true
      end
    end
  end
  return false
end

---Moves by a frame's `speed_x`. A body that is on the ground follows it down slopes.
---@param world TumbleWorld
---@param it TumbleBody
---@param is_grounded boolean
---@param climb integer
---@return boolean hit_wall
function body.move_across(world, it, is_grounded, climb)
  local pixels = flr(it.spare_x + it.speed_x + 0.5)
  it.spare_x = it.spare_x + it.speed_x - pixels
  for _ = 1, abs(pixels) do
    if not body.step_across(world, it, sgn(pixels), climb) then return true end
    if is_grounded and not body.has_floor(world, it, 0, 0) and body.has_floor(world, it, 0, 1) then
      it.y = it.y + 1
    end
  end
  return false
end

---Moves by a frame's `speed_y`.
---@param world TumbleWorld
---@param it TumbleBody
---@param slip integer
---@return boolean hit a floor or a ceiling
function body.move_upright(world, it, slip)
  local pixels = flr(it.spare_y + it.speed_y + 0.5)
  it.spare_y = it.spare_y + it.speed_y - pixels
  for _ = 1, abs(pixels) do
    if pixels < 0 then
      if not body.step_upright(world, it, -1, slip) then return true end
    elseif body.has_floor(world, it, 0, 0) then
      return true
    else
      it.y = it.y + 1
    end
  end
  return false
end

return body

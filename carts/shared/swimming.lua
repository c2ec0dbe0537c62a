-- Swimming in bursts, for any aquarium. A swimmer picks a direction, kicks, and coasts until it has
-- slowed down. It thinks only when it kicks, which keeps a full tank cheap.

---@class Swimming
local swimming = {}

local DRAG, SIGHT_RANGE = 0.975, 36

---@class Swimmer
---@field species string
---@field x number of its centre
---@field y number
---@field dx number
---@field dy number

---Whether the swimmer would be wholly in open water there.
---@alias Fits fun(swimmer: Swimmer, x: number, y: number): boolean

---Away from anyone too near, and towards and along with its own kind.
---@param swimmer Swimmer
---@param others Swimmer[]
---@param elbow_room number
---@param schooling number from 0 for a loner to 1
---@return number x
---@return number y
function swimming.social_pull(swimmer, others, elbow_room, schooling)
  local x, y, friends, toward_x, toward_y = 0, 0, 0, 0, 0
  for _, other in ipairs(others) do
    local dx, dy = other.x - swimmer.x, other.y - swimmer.y
    local distance = math.sqrt(dx * dx + dy * dy)
    if distance > 0 and distance < elbow_room then
      x, y = x - dx / distance * 0.7, y - dy / distance * 0.7
    elseif distance > 0 and distance < SIGHT_RANGE and other.species == swimmer.species then
      friends = friends + 1
      toward_x, toward_y = toward_x + dx / 30 + other.dx * 4, toward_y + dy / 30 + other.dy * 4
    end
  end
  local weight = schooling / max(1, friends)
  return x + toward_x * weight, y + toward_y * weight
end

---Looks `ahead`, and turns ever further to either side until the way is clear.
---@param swimmer Swimmer
---@param angle number the way that it would like to go, in turns
---@param force number
---@param ahead number
---@param side integer 1 or -1, the side to try first
---@param fits Fits
function swimming.kick(swimmer, angle, force, ahead, side, fits)
  for turn = 1, 8 do
    if fits(swimmer, swimmer.x + cos(angle) * ahead, swimmer.y + sin(angle) * ahead) then break end
    angle, side = angle + side * turn / 8, -side
  end
  swimmer.dx, swimmer.dy = cos(angle) * force, sin(angle) * force
end

---One frame. It slides along what is in its way, or bounces softly back.
---@param swimmer Swimmer
---@param sinking number
---@param fits Fits
function swimming.coast(swimmer, sinking, fits)
  swimmer.dx, swimmer.dy = swimmer.dx * DRAG, swimmer.dy * DRAG + sinking
  local x, y = swimmer.x + swimmer.dx, swimmer.y + swimmer.dy
  if fits(swimmer, x, y) then
    swimmer.x, swimmer.y = x, y
  elseif fits(swimmer, x, swimmer.y) then
    swimmer.x, swimmer.dy = x, 0
  else
    swimmer.dx = -swimmer.dx * 0.3
  end
end

return swimming

-- The boat and its angler, facing left.

local progress = require("curious-fishing.progress")
local sea = require("curious-fishing.view.sea")
local sprites = require("curious-fishing.view.sprites")

---@class fishing.view.boat
local boat = {}

-- The hull's lit and shaded colours, in the order of boat_1 to boat_6 in strings.csv.
local PAINTS = { { 8, 4 }, { 11, 3 }, { 10, 9 }, { 14, 8 }, { 4, 5 }, { 7, 15 } }
local HULL_WIDTH = 24

---@class Pose
---@field angler integer? these two default to the player's choice
---@field paint integer?
---@field straining boolean? something is on the hook
---@field cheering boolean?
---@field heave number? how far a struggling catch drags the bow down, in pixels

---Gives the hull's sprite a colour, until `pal(0)`.
---@param paint integer
function boat.paint(paint)
  pal({ [8] = PAINTS[paint][1], [2] = PAINTS[paint][2] })
end

---@param x number where the line enters the water
---@param surface integer
---@param pose Pose
---@return number y of the rod's tip
function boat.draw(x, surface, pose)
  local left = x - 1
  local heave = pose.heave or 0
  local bow, stern = sea.swell(left) + heave * 1.6, sea.swell(left + HULL_WIDTH) - heave
  local deck = surface - 6 + (bow + stern) * 0.3 + 0.5
  local hop = pose.cheering and abs(sin(time() * 1.2)) * 3 or 0
  local angler = sprites.ANGLER + (pose.angler or progress.settings.angler) - 1
  sprites.outlined(angler, left + 11 + heave / 2, deck - 9 - hop, 1, 1.5, true)

  local hand_y, tip_y = deck - 1 - hop, deck - (pose.straining and 5 or 9) - hop + heave
  line(left + 10, hand_y, left + 6, deck - 6 - hop, 4)
  line(x, tip_y, 4)

  boat.paint(pose.paint or progress.settings.boat)
  -- Each slice of the hull rides at its own height, which tilts it.
  for slice = 0, HULL_WIDTH - 4, 4 do
    local tilt = (stern - bow) * (slice / (HULL_WIDTH - 4) - 0.5) * 0.7
    sspr(sprites.BOAT % 16 * 8 + slice, sprites.BOAT // 16 * 8, 4, 8, left + 2 + slice, deck + tilt)
  end
  pal(0)
  return tip_y
end

return boat

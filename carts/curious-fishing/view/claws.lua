-- A crab on guard. Its own claws stand on long arms in the tile above it, and shut to snip.

local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")

---@class fishing.view.claws
local claws = {}

---By size: the pixels of each top corner that are the claw, where its arm is, and how high it goes.
local BUILDS = {
  { width = 3, height = 2, arm = 1, lift = 4, reach = 2 },
  { width = 4, height = 5, arm = 2, lift = 5, reach = 3 },
}
local SHELL = 8

---@param size integer
---@param x number
---@param y number
---@param frame integer
---@param pinch number? how far the claws have swung together, from 0 to 1
function claws.draw_raised(size, x, y, frame, pinch)
  local build, sprite, pixels = BUILDS[size], sprites.of("crab", size, frame), size * 8
  local sheet_x, sheet_y = sprite % 16 * 8, sprite // 16 * 8
  local width, height = build.width, build.height
  local lift, inward = build.lift - (pinch and 0 or frame), flr((pinch or 0) * build.reach + 0.5)
  local function draw_at(left, top)
    sspr(sheet_x, sheet_y + height, pixels, pixels - height, left, top + height)
    sspr(sheet_x + width, sheet_y, pixels - 2 * width, height, left + width, top)
    for side = 0, 1 do
      local corner, lean = side * (pixels - width), inward * (1 - 2 * side)
      local arm = left + (side == 0 and build.arm or pixels - 1 - build.arm)
      line(arm, top + height, arm + lean, top + height - lift, SHELL)
      sspr(sheet_x + corner, sheet_y, width, height, left + corner + lean, top - lift)
    end
  end
  sprites.silhouette(theme.DEEP)
  for side = 0, 3 do
    draw_at(x + cos(side / 4), y + sin(side / 4))
  end
  pal(0)
  draw_at(x, y)
end

return claws

-- The camera. It looks ahead of a run, and holds still through a jump.

---@class TumbleFollow
---@field x integer
---@field y integer
local follow = { x = 0, y = 0 }

local FEET_ROW, HIGHEST_ROW, LOWEST_ROW, SLACK = 88, 48, 92, 5
local anchor_x, lead, row_y, shake = 0, 0, 0, 0

---@param world TumbleWorld
local function settle(world)
  follow.x = mid(0, anchor_x + flr(lead + 0.5) - 60, world.terrain.width - 128)
  follow.y = mid(0, flr(row_y + 0.5), world.terrain.height - 128)
end

---@param world TumbleWorld
function follow.snap(world)
  local hero = world.hero
  anchor_x, lead, row_y, shake = hero.x, 22, hero.y + hero.height - FEET_ROW, 0
  settle(world)
end

---@param pixels number
function follow.shake(pixels)
  shake = max(shake, pixels)
end

---It is the lead that eases, not the place, so a running hero never jitters against the screen.
---@param world TumbleWorld
function follow.update(world)
  local hero = world.hero
  local feet = hero.y + hero.height
  anchor_x = mid(hero.x - SLACK, anchor_x, hero.x + SLACK)
  if hero.is_grounded and abs(hero.speed_x) > 0.5 then
    local goal = hero.facing * (hero.is_ball and 36 or 26)
    lead = lead + mid(-0.7, (goal - lead) * 0.04, 0.7)
  end
  local goal_y = feet - FEET_ROW
  if hero.is_sliding or hero.speed_y > 2.7 or hero.slope > 0 then goal_y = goal_y + 34 end
  if hero.is_grounded or goal_y > row_y then row_y = row_y + (goal_y - row_y) * 0.07 end
  row_y = mid(feet - LOWEST_ROW, row_y, feet - HIGHEST_ROW)
  shake = max(shake - 0.25, 0)
  settle(world)
end

---@param may_shake boolean
function follow.look(may_shake)
  camera(follow.x, follow.y + (may_shake and flr(shake * cos(shake * 2) + 0.5) or 0))
end

---Whether a place is on the screen, or within `margin` of it.
---@param x number
---@param y number
---@param margin number
---@return boolean
function follow.sees(x, y, margin)
  return abs(x - follow.x - 64) < 64 + margin and abs(y - follow.y - 64) < 64 + margin
end

return follow

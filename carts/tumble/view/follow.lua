-- The camera. It looks ahead of a run, and holds still through a jump. In a `view` zone it
-- takes the `row` and `lead` that the map asks for, to show a climb or a drop before it begins.

local body = require("tumble.rules.body")

---@class TumbleFollow
---@field x integer
---@field y integer
local follow = { x = 0, y = 0 }

local FEET_ROW, HIGHEST_ROW, LOWEST_ROW, SLACK = 88, 40, 100, 5
local JUMP_RISE, CLIMB_RISE = 30, 18 -- how far the hero may rise before the camera does
local NO_VIEW = {}
local anchor_x, lead, row_y, shake = 0, 0, 0, 0
local views = {} ---@type MapObject[]

---@param hero TumbleHero
---@return { row: number?, lead: number? }
local function view_at(hero)
  for i = #views, 1, -1 do
    if body.meets(views[i], hero) then return views[i].properties end
  end
  return NO_VIEW
end

---@param world TumbleWorld
local function settle(world)
  follow.x = mid(0, anchor_x + flr(lead + 0.5) - 60, world.terrain.width - 128)
  follow.y = mid(0, flr(row_y + 0.5), world.terrain.height - 128)
end

---@param world TumbleWorld
function follow.snap(world)
  local hero = world.hero
  views = world.map:objects("view")
  local view = view_at(hero)
  anchor_x, lead, shake = hero.x, view.lead or hero.facing * 22, 0
  row_y = hero.y + hero.height - (view.row or FEET_ROW)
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
  local feet, view = hero.y + hero.height, view_at(hero)
  anchor_x = mid(hero.x - SLACK, anchor_x, hero.x + SLACK)
  -- A kick off a wall is no change of mind, so the hero's facing counts for less in the air.
  if view.lead or abs(hero.speed_x) > 0.5 and hero.kick_frames == 0 then
    local goal = view.lead or hero.facing * (hero.is_ball and 36 or 26)
    local most = (view.lead or hero.is_grounded) and 1 or 0.4
    lead = lead + mid(-most, (goal - lead) * 0.05, most)
  end
  local goal_y = feet - (view.row or FEET_ROW)
  if not view.row and (hero.is_sliding or hero.speed_y > 2.7 or hero.slope > 0) then
    goal_y = goal_y + 34
  end
  if not hero.is_grounded and goal_y < row_y then
    goal_y = min(goal_y + (view.row and CLIMB_RISE or JUMP_RISE), row_y)
  end
  row_y = row_y + (goal_y - row_y) * 0.08
  -- A fall may not outrun the camera.
  if hero.speed_y > 0 and goal_y > row_y then row_y = min(row_y + hero.speed_y / 2, goal_y) end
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

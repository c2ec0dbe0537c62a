-- How the hero answers the buttons. The numbers are in feel.lua.

local body = require("tumble.rules.body")
local events = require("tumble.rules.events")
local feel = require("tumble.rules.feel")
local terrain = require("tumble.rules.terrain")

---@class TumbleHero: TumbleBody
---@field facing integer -1 or 1
---@field held integer the last frame's buttons
---@field is_grounded boolean
---@field is_sliding boolean
---@field is_ball boolean
---@field has_spin boolean there is one spin for each time in the air
---@field slope number the ground's fall for each pixel ahead
---@field last_slope number
---@field last_feet integer where the feet were before this frame's move
---@field wall integer the side of the wall that was last within reach
---@field battery TumbleBattery|false
---@field floor_grace integer this and the rest count frames down to 0
---@field wall_grace integer
---@field jump_wish integer
---@field roll_wish integer
---@field curl_frames integer
---@field kick_frames integer
---@field rise_frames integer

---@class TumbleHeroRules
local hero = {}

hero.LEFT, hero.RIGHT, hero.UP, hero.JUMP, hero.ROLL = 1, 2, 4, 16, 32 -- as `btn()` has them
local WIDTH, HEIGHT, BALL_HEIGHT = 8, 11, 7
local TIMERS = {
  "floor_grace", "wall_grace", "jump_wish", "roll_wish", "curl_frames", "kick_frames",
  "rise_frames",
}

---Stands the hero, at rest, on the middle of the box's foot.
---@param it table
---@param place TumbleBox
---@return TumbleHero
function hero.place(it, place)
  it.x, it.y = place.x + (place.width - WIDTH) // 2, place.y + place.height - HEIGHT
  it.width, it.height, it.last_feet = WIDTH, HEIGHT, it.y + HEIGHT
  it.speed_x, it.speed_y, it.spare_x, it.spare_y, it.slope, it.last_slope = 0, 0, 0, 0, 0, 0
  it.facing, it.wall, it.held, it.battery = 1, 1, hero.JUMP | hero.ROLL, false
  it.is_live, it.is_grounded, it.has_spin = true, true, true
  it.is_hurt, it.is_sliding, it.is_ball = false, false, false
  for _, timer in ipairs(TIMERS) do it[timer] = 0 end
  return it
end

---@param value number
---@param goal number
---@param step number
---@return number
local function approach(value, goal, step)
  return value + mid(-step, goal - value, step)
end

---@param it TumbleHero
---@param is_ball boolean
local function set_ball(it, is_ball)
  local height = is_ball and BALL_HEIGHT or HEIGHT
  it.is_ball, it.y, it.height = is_ball, it.y + it.height - height, height
end

---@param world TumbleWorld
---@param it TumbleHero
---@return boolean
local function is_in_tunnel(world, it)
  return it.is_ball and body.is_blocked(world, it, 0, BALL_HEIGHT - HEIGHT)
end

---A slope is no wall: a wall is still in the way a little higher up.
---@param world TumbleWorld
---@param it TumbleHero
---@param dx integer
---@return boolean
local function is_wall_at(world, it, dx)
  return body.is_blocked(world, it, dx, 0) and body.is_blocked(world, it, dx, -abs(dx) - 1)
    and not body.is_blocked(world, it, 0, -abs(dx) - 1)
end

---@param world TumbleWorld
---@param it TumbleHero
---@param steer integer
local function sense(world, it, steer)
  local was_grounded = it.is_grounded
  it.is_grounded = it.speed_y >= 0 and body.has_floor(world, it, 0, 0)
  if it.is_grounded then
    if not was_grounded and it.speed_y > 1 then events.tell(world, "land", it) end
    it.speed_y, it.spare_y, it.is_sliding, it.has_spin = 0, 0, false, true
    it.floor_grace, it.wall_grace = feel.late_frames + 1, 0
    return
  end
  for side = -it.facing, it.facing, 2 * it.facing do
    if is_wall_at(world, it, side * feel.wall_reach) then
      it.wall, it.wall_grace = side, feel.late_frames + 1
    end
  end
  it.is_sliding = it.speed_y > 0 and (steer == it.wall or it.is_sliding and steer == 0)
    and is_wall_at(world, it, it.wall)
end

---@param world TumbleWorld
---@param it TumbleHero
local function try_roll(world, it)
  if it.roll_wish == 0 or it.curl_frames > feel.early_frames then return end
  if it.battery then
    events.tell(world, "hands_full", it)
    it.roll_wish = 0
    return
  end
  if not (it.is_grounded or it.has_spin) then return end
  local speed = it.is_grounded and feel.roll_speed or feel.spin_speed
  it.speed_x = it.facing * max(speed, it.speed_x * it.facing)
  it.roll_wish, it.curl_frames, it.kick_frames = 0, feel.roll_frames, 0
  if not it.is_grounded then
    it.speed_y, it.has_spin = min(it.speed_y, -feel.spin_lift), false
    it.rise_frames = feel.bounce_frames
  end
  set_ball(it, true)
  events.tell(world, "spin", it)
end

---@param world TumbleWorld
---@param it TumbleHero
local function try_jump(world, it)
  if it.jump_wish == 0 or is_in_tunnel(world, it) then return end
  if it.floor_grace > 0 then
    it.speed_y = min(it.speed_y, -feel.jump_speed)
    events.tell(world, "jump", it)
  elseif it.wall_grace > 0 then
    it.speed_x, it.speed_y = -it.wall * feel.wall_kick, -feel.wall_jump_speed
    it.facing, it.kick_frames, it.rise_frames = -it.wall, feel.wall_kick_frames, feel.bounce_frames
    set_ball(it, false)
    events.tell(world, "kick", it)
  else
    return
  end
  it.jump_wish, it.floor_grace, it.wall_grace, it.spare_y = 0, 0, 0, 0
  it.is_grounded, it.is_sliding = false, false
end

---@param it TumbleHero
---@param steer integer
local function run(it, steer)
  if it.kick_frames > 0 then return end
  local goal = steer * feel.run_speed * (1 + min(it.slope, 0) * feel.uphill_slowing)
  local grip = it.is_grounded and feel.run_grip or feel.air_grip
  local is_coasting = not it.is_grounded and it.speed_x * steer > feel.run_speed
  it.speed_x = approach(it.speed_x, goal, is_coasting and feel.roll_drag or grip)
end

---@param world TumbleWorld
---@param it TumbleHero
---@param steer integer
local function roll(world, it, steer)
  local speed = it.speed_x * it.facing
  local pull = it.slope * (it.slope > 0 and feel.downhill_pull or feel.uphill_pull)
  local drag = steer == -it.facing and feel.roll_brake or feel.roll_drag
  speed = mid(0, speed + pull - drag, feel.roll_top_speed)
  local is_long_jump = not it.is_grounded and it.has_spin and speed > feel.run_speed
  local is_driven = steer == it.facing
    and (is_long_jump or it.is_grounded and it.held & hero.ROLL ~= 0)
  if is_driven or is_in_tunnel(world, it) then
    if steer == -it.facing then it.facing, speed = steer, 0 end
    speed = max(speed, feel.roll_least_speed)
  elseif it.curl_frames == 0 and speed < feel.roll_least_speed then
    set_ball(it, false)
  end
  it.speed_x = speed * it.facing
end

---Reads the slope ahead, and lets a fast ball fly where a ramp ends.
---@param world TumbleWorld
---@param it TumbleHero
local function follow_ground(world, it)
  local steepest = min(it.slope, it.last_slope)
  it.last_slope = it.slope
  it.slope = it.is_grounded and (body.floor_offset(world, it, 2 * it.facing) or 0) / 2 or 0
  if it.is_grounded and it.is_ball and steepest < 0 and it.slope >= 0
    and abs(it.speed_x) > feel.launch_speed then
    it.speed_y, it.is_grounded = steepest * abs(it.speed_x), false
    it.rise_frames = flr(-it.speed_y / feel.rise_gravity)
    events.tell(world, "launch", it)
  end
end

---@param it TumbleHero
local function fall(it)
  local is_held = it.held & hero.JUMP ~= 0 or it.rise_frames > 0
  local gravity = feel.fall_gravity
  if is_held and abs(it.speed_y) < feel.hang_speed then
    gravity = feel.hang_gravity
  elseif it.speed_y < 0 then
    gravity = is_held and feel.rise_gravity or feel.cut_gravity
  end
  it.speed_y = min(it.speed_y + gravity, it.is_sliding and feel.slide_speed or feel.fall_speed)
end

---@param world TumbleWorld
---@param it TumbleHero
---@param buttons integer
function hero.move(world, it, buttons)
  for _, timer in ipairs(TIMERS) do it[timer] = max(it[timer] - 1, 0) end
  local pressed = buttons & ~it.held
  local steer = (buttons & hero.RIGHT) // hero.RIGHT - (buttons & hero.LEFT)
  if pressed & hero.JUMP ~= 0 then it.jump_wish = feel.early_frames + 1 end
  if pressed & hero.ROLL ~= 0 then it.roll_wish = feel.early_frames + 1 end
  it.held, it.last_feet = buttons, it.y + it.height
  local may_turn = it.kick_frames == 0 and not it.is_ball or it.roll_wish > 0 or it.speed_x == 0
  if steer ~= 0 and may_turn then it.facing = steer end

  sense(world, it, steer)
  try_roll(world, it)
  try_jump(world, it)
  follow_ground(world, it)
  if it.is_ball then roll(world, it, steer) else run(it, steer) end
  if not it.is_grounded then fall(it) end

  local climb = it.is_grounded and 1 or feel.corner_slip
  if body.move_across(world, it, it.is_grounded, climb) then
    if is_in_tunnel(world, it) then it.facing = -it.facing end
    if not it.is_grounded and it.kick_frames + abs(it.speed_x) > 1 then
      it.wall, it.is_sliding = sgn(it.speed_x), it.speed_y > 0
    end
    it.speed_x, it.spare_x, it.kick_frames, it.curl_frames = 0, 0, 0, min(it.curl_frames, 4)
  end
  if body.move_upright(world, it, feel.corner_slip) and it.speed_y < 0 then it.speed_y = 0 end
  -- Only the middle of the hero can be spiked, so a near miss is a miss.
  it.is_hurt = it.is_hurt or it.y > world.terrain.height
    or terrain.touches(world.terrain.spikes, it.x + 2, it.y + 2, WIDTH - 4, it.height - 3)
end

---Stands up, unless there is no room to.
---@param world TumbleWorld
---@param it TumbleHero
function hero.uncurl(world, it)
  it.curl_frames = 0
  if not is_in_tunnel(world, it) then set_ball(it, false) end
end

---Bounces off a creature or a bomb that is met from above, or by a ball in the air. The answer
---rests only on the hero's move, so it is the same whichever of two things asks first.
---@param it TumbleHero
---@param other TumbleBox
---@return boolean bounced
function hero.try_bounce(it, other)
  local is_above = it.last_feet <= other.y + other.height - 2
  if it.is_grounded or not (is_above or it.is_ball) then return false end
  it.speed_y, it.rise_frames, it.has_spin = -feel.bounce_speed, feel.bounce_frames, true
  it.speed_x, it.curl_frames = mid(-feel.run_speed, it.speed_x, feel.run_speed), 0
  return true
end

return hero

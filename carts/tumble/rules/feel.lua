-- Every number that decides how the hero moves. Distances are in pixels and times in frames.

---@class TumbleFeel
local feel = {
  run_speed = 1.2,
  run_grip = 0.2,
  air_grip = 0.13,
  uphill_slowing = 0.25, -- the share of the speed that the steepest slope takes

  jump_speed = 2.75,
  rise_gravity = 0.13,
  cut_gravity = 0.42, -- while rising with the button let go, which is what makes a short hop
  hang_gravity = 0.08, -- at the top of a held jump, to give time to aim
  hang_speed = 0.45,
  fall_gravity = 0.19,
  fall_speed = 2.8,

  late_frames = 7, -- a jump still works this long after leaving a floor or a wall
  early_frames = 8, -- and a press is remembered this long before it can work
  corner_slip = 3, -- how far the hero slips round a corner that was only just hit

  slide_speed = 0.55,
  wall_reach = 3,
  wall_kick = 1.5,
  wall_jump_speed = 2.55,
  wall_kick_frames = 11, -- steering is off for this long, so a thumb need not change sides

  roll_speed = 2.1,
  roll_frames = 22,
  roll_drag = 0.016,
  roll_brake = 0.14,
  roll_top_speed = 3.2,
  roll_least_speed = 1.5,
  downhill_pull = 0.11,
  uphill_pull = 0.03,
  launch_speed = 2.2, -- a faster roll leaves the ground at the top of a ramp

  spin_speed = 1.7,
  spin_lift = 1.3,

  bounce_speed = 2.9,
  bounce_frames = 9, -- a bounce rises this long even with the button up
}

return feel

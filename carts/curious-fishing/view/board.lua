-- Draws a level as the stage currently shows it.

local Stage = require("curious-fishing.view.stage")
local boat = require("curious-fishing.view.boat")
local boss = require("curious-fishing.view.boss")
local claws = require("curious-fishing.view.claws")
local effects = require("curious-fishing.view.effects")
local grid = require("curious-fishing.grid")
local marks = require("curious-fishing.view.marks")
local particles = require("curious-fishing.view.particles")
local rules = require("curious-fishing.rules")
local sea = require("curious-fishing.view.sea")
local sprites = require("curious-fishing.view.sprites")
local state = require("curious-fishing.state")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.view.board
local board = {}

local LOW_LINE = 3
local STEP = grid.STEP
local corner = Stage.corner

---@param s State
---@return integer colour that warns when the line runs low
function board.line_colour(s)
  local left = state.line_left(s)
  return left == 0 and 8 or left <= LOW_LINE and 9 or 7
end

---@param level Level
local function draw_flows(level)
  local drift = flr(time() * 12) % 8
  for tile, step in pairs(level.flows) do
    local x, y = corner(tile)
    local across, down = grid.vector(step)
    local sprite = across ~= 0 and sprites.FLOW_RIGHT or sprites.FLOW_DOWN
    clip(x, y, 8, 8)
    fillp(0x5a5a + 0.5)
    rectfill(x, y, x + 7, y + 7, theme.SHALLOWS)
    fillp()
    for along = drift - 8, drift, 8 do
      spr(sprite, x + across * along, y + down * along, 1, 1, across < 0, down < 0)
    end
  end
  clip()
end

---Half-way blobs join the tiles into one pool. A gap in it would look like a sponge's pore.
---@param s State
---@param tile Tile
local function draw_ink(s, tile)
  local x, y = corner(tile)
  local right, below = s.cover[tile + STEP.R] == "ink", s.cover[tile + STEP.D] == "ink"
  if right then
    rectfill(x + 4, y + 2, x + 11, y + 5, theme.INK)
  end
  if below then
    rectfill(x + 2, y + 4, x + 5, y + 11, theme.INK)
  end
  if right and below and s.cover[tile + STEP.R + STEP.D] == "ink" then
    rectfill(x + 4, y + 4, x + 11, y + 11, theme.INK)
  end
  spr(sprites.INK + sprites.frame(tile * 0.37), x, y, 1, 1, tile % 2 == 0)
end

---@param s State
local function draw_cover(s)
  for tile, cover in pairs(s.cover) do
    local x, y = corner(tile)
    if cover == "debris" then
      spr(sprites.CRATE, x, y)
    elseif cover == "stinger" then
      local last = s.cover[tile + STEP.D] ~= "stinger"
      spr((last and sprites.STINGER_TIP or sprites.STINGER) + sprites.frame(x / 24), x, y)
    else
      draw_ink(s, tile)
    end
  end
end

---@param tile Tile
---@param towards Tile a neighbour
---@return integer x two pixels from the tile's centre
---@return integer y
local function off_centre(tile, towards)
  local x, y = corner(tile)
  local to_x, to_y = corner(towards)
  return x + 4 + (to_x - x) // 4, y + 4 + (to_y - y) // 4
end

---Continues the pen's line through all but the last of some tiles, cutting the corners.
---@param tiles Tile[]
---@param colour integer
local function thread(tiles, colour)
  color(colour)
  for i = 1, #tiles - 1 do
    line(off_centre(tiles[i], tiles[i - 1] or tiles[i] + STEP.U))
    line(off_centre(tiles[i], tiles[i + 1]))
  end
end

---@param stage Stage
---@param rod_y number
local function draw_line(stage, rod_y)
  local tiles, x, y = stage:line()
  local step = #tiles > 1 and tiles[#tiles] - tiles[#tiles - 1] or STEP.D
  local across, down = grid.vector(step)
  line()
  line(corner(tiles[1]) + 4, rod_y)
  thread(tiles, board.line_colour(stage.shown))
  line(x + 4 - across * 2, y + 4 - down * 2)
  -- A crate's near side goes over the line, which is so seen to be threaded through it.
  for place = 1, #tiles - 1 do
    if stage.shown.cover[tiles[place]] == "debris" then
      spr(sprites.CRATE, corner(tiles[place]))
    end
  end
  local sprite = across ~= 0 and sprites.HOOK_RIGHT or sprites.HOOK_DOWN
  sprites.outlined(sprite, x, y, 1, 1, across < 0, down < 0)
end

---A crab holds its claws up in the tile that it guards. Until a level has taught what that means,
---it does so only when the line runs through there.
---@param s State
---@param crab Creature
---@return boolean
local function is_on_guard(s, crab)
  for _, tile in ipairs(rules.claw_tiles(crab)) do
    local is_open = not state.is_solid(s, tile) and not state.creature_at(s, tile)
    if is_open and (s.level.knows_claws or state.place_on_line(s, tile)) then
      return true
    end
  end
  return false
end

---@param stage Stage
---@param creature Creature
local function draw_creature(stage, creature)
  local s = stage.shown
  local x, y, facing = stage:place_of(creature)
  local is_hooked, look = state.covers(creature, state.hook(s)), sprites.look_of(creature, s.level)
  local frame = is_hooked and flr(time() * 10) % 2 or sprites.frame(creature.id * 0.3)
  local across, down, pinch = effects.pose_of(creature)
  if stage.struggle and is_hooked then
    boss.draw_struggle("big " .. look, x + 8, y + 8, stage.struggle)
  elseif look == "crab" and not is_hooked and (pinch or is_on_guard(s, creature)) then
    claws.draw_raised(creature.size, x, y, frame, pinch)
  else
    sprites.creature(look, creature.size, x + across, y + down, frame, facing)
  end
end

---@param stage Stage
---@param without_boss boolean?
local function draw_creatures(stage, without_boss)
  local s = stage.shown
  for _, tile in ipairs(s.level.jellyfish) do
    local x, y = corner(tile)
    sprites.creature("jellyfish", 1, x, y, sprites.frame(x / 24))
  end
  for _, creature in ipairs(s.creatures) do
    if not (without_boss and creature.size == 2) then
      draw_creature(stage, creature)
    end
  end
  local catch = state.catch(s)
  if catch and stage:is_at_rest() then
    -- Corners mark the grip, which on a boss is one tile of four.
    local x, y = corner(state.hook(s))
    for i = 0, 3 do
      local out = 1 + sprites.frame()
      local dx, dy = i % 2 * 2 - 1, i // 2 * 2 - 1
      local cx, cy = x + i % 2 * 7 + dx * out, y + i // 2 * 7 + dy * out
      line(cx - dx, cy, cx, cy, 7)
      line(cx, cy - dy)
    end
  end
end

---A marching dotted line, for a route that is only proposed.
---@param tiles Tile[]
---@param colour integer
function board.draw_route(tiles, colour)
  local phase = flr(time() * 10) % 4
  for i = 1, #tiles - 1 do
    local x, y = corner(tiles[i])
    local to_x, to_y = corner(tiles[i + 1])
    for along = phase, 7, 4 do
      local dot_x, dot_y = x + 4 + (to_x - x) * along // 8, y + 4 + (to_y - y) * along // 8
      rectfill(dot_x - 1, dot_y - 1, dot_x, dot_y, colour)
    end
  end
  local x, y = corner(tiles[#tiles])
  rrect(x - 1, y - 1, 10, 10, 2, colour)
end

---@param stage Stage
---@param terrain Terrain
---@param without_boss boolean? while it makes its entrance
function board.draw(stage, terrain, without_boss)
  local s = stage.shown
  sea.draw_sky(8, Stage.TOP, s.level.number)
  sea.draw_water(Stage.TOP, s.level.number * 23)
  local pose = { straining = state.catch(s) ~= nil, cheering = state.is_won(s) }
  pose.heave = stage.struggle and boss.heave(stage.struggle)
  local rod_y = boat.draw(corner(s.level.home) + 4, Stage.TOP, pose)
  sea.draw_waves(Stage.TOP)
  camera(0, stage.shake % 4 // 2)
  terrain:draw_scenery()
  draw_flows(s.level)
  terrain:draw_rock()
  if not without_boss then
    marks.draw_reach(s)
  end
  draw_cover(s)
  draw_line(stage, rod_y)
  draw_creatures(stage, without_boss)
  if stage:is_at_rest() then
    marks.draw_patrols(s)
  end
  effects.draw()
  particles.draw()
  camera()
  local left = state.line_left(s)
  if left <= LOW_LINE and #s.line > 1 and not state.catch(s) then
    local _, x, y = stage:line()
    ui.digits(left, min(x + 8, 124), y - 4, board.line_colour(s))
  end
end

return board

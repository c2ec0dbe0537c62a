-- Draws a level as the stage currently shows it.

local Stage = require("curious-fishing.view.stage")
local boat = require("curious-fishing.view.boat")
local grid = require("curious-fishing.grid")
local particles = require("curious-fishing.view.particles")
local rules = require("curious-fishing.rules")
local sea = require("curious-fishing.view.sea")
local sprites = require("curious-fishing.view.sprites")
local state = require("curious-fishing.state")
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
    for along = drift - 8, drift, 8 do
      spr(sprite, x + across * along, y + down * along, 1, 1, across < 0, down < 0)
    end
  end
  clip()
end

---@param s State
local function draw_cover(s)
  for tile, cover in pairs(s.cover) do
    local x, y = corner(tile)
    if cover == "debris" then
      sprites.outlined(sprites.DEBRIS + tile % 3, x, y)
    elseif cover == "stinger" then
      local last = s.cover[tile + STEP.D] ~= "stinger"
      spr((last and sprites.STINGER_TIP or sprites.STINGER) + sprites.frame(x / 24), x, y)
    else
      -- Half-way blobs join the tiles of a trail.
      for _, step in ipairs({ STEP.R, STEP.D }) do
        if s.cover[tile + step] == "ink" then
          circfill(x + (step == STEP.R and 7 or 3), y + (step == STEP.R and 4 or 8), 3, 2)
        end
      end
      spr(sprites.INK + sprites.frame(tile * 0.37), x, y, 1, 1, tile % 2 == 0)
    end
  end
end

---Shows where each crab would snip, and where each patrol swims next.
---@param s State
local function draw_warnings(s)
  for _, creature in ipairs(s.creatures) do
    if creature.species == "crab" and creature ~= state.catch(s) then
      for _, tile in ipairs(rules.claw_tiles(creature)) do
        if not state.is_solid(s, tile) then
          local x, y = corner(tile)
          sprites.outlined(sprites.CLAW_MARK, x + 1, y + sprites.frame(creature.id * 0.3))
        end
      end
    elseif creature.heading and creature ~= state.catch(s) then
      local step = s.level.flows[creature.tile] or creature.heading
      local x, y = corner(creature.tile)
      local across, down = grid.vector(step)
      local sprite = across ~= 0 and sprites.TARGET_RIGHT or sprites.TARGET_DOWN
      local reach = 8 + sprites.frame()
      sprites.outlined(sprite, x + across * reach, y + down * reach, 1, 1, across < 0, down < 0)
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
  local sprite = across ~= 0 and sprites.HOOK_RIGHT or sprites.HOOK_DOWN
  sprites.outlined(sprite, x, y, 1, 1, across < 0, down < 0)
end

---@param stage Stage
local function draw_creatures(stage)
  local s = stage.shown
  for _, tile in ipairs(s.level.jellyfish) do
    local x, y = corner(tile)
    sprites.creature("jellyfish", 1, x, y, sprites.frame(x / 24))
  end
  local catch = state.catch(s)
  for _, creature in ipairs(s.creatures) do
    local x, y, facing = stage:place_of(creature)
    local frame = creature == catch and flr(time() * 10) % 2 or sprites.frame(creature.id * 0.3)
    sprites.creature(creature.species, creature.size, x, y, frame, facing)
  end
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
function board.draw(stage, terrain)
  local s = stage.shown
  sea.draw_sky(8, Stage.TOP, s.level.number)
  sea.draw_water(Stage.TOP, s.level.number * 23)
  local pose = { straining = state.catch(s) ~= nil, cheering = state.is_won(s) }
  local rod_y = boat.draw(corner(s.level.home) + 4, Stage.TOP, pose)
  sea.draw_waves(Stage.TOP)
  camera(0, stage.shake % 4 // 2)
  terrain:draw_scenery()
  draw_flows(s.level)
  terrain:draw_rock()
  draw_cover(s)
  if stage:is_at_rest() then
    draw_warnings(s)
  end
  draw_line(stage, rod_y)
  draw_creatures(stage)
  particles.draw()
  camera()
  local left = state.line_left(s)
  if left <= LOW_LINE and #s.line > 1 and not state.catch(s) then
    local _, x, y = stage:line()
    ui.digits(left, min(x + 8, 124), y - 4, board.line_colour(s))
  end
end

return board

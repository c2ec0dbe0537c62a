-- The moves of a level with patrols or flows, where timing counts: single presses.
--
-- A position is a board and a line. There are few of each and many pairs, so each is made only once
-- and a pair is a number. What a tick does to a board is remembered too.

local digest = require("curious-fishing.solver.digest")
local grid = require("curious-fishing.grid")
local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")

---@class SharedLine its array part holds a bit for each of its tiles
---@field id integer
---@field hook Tile
---@field length integer
---@field parent SharedLine?
---@field longer table<Tile, SharedLine>

---@class SharedBoard
---@field id integer
---@field state State
---@field occupied table<Tile, boolean>
---@field targets Tile[] where its creatures will try to go
---@field ticks table<integer, SharedBoard> by what the line does to those

---@class Place
---@field board SharedBoard?
---@field line SharedLine?

---@class PressSpace: Space
---@field private level Level
---@field private spend fun(steps: integer)
---@field private boards table<integer, SharedBoard>
---@field private home SharedLine
---@field private made integer
local PressSpace = {}
PressSpace.__index = PressSpace

local PRESS_STEPS, BOARD_STEPS = 3, 12

---@param level Level
---@param spend fun(steps: integer)
---@return PressSpace
function PressSpace.new(level, spend)
  local space = setmetatable({ level = level, spend = spend, boards = {}, made = 0 }, PressSpace)
  space.home = space:lengthen({ 0, 0, 0, 0, 0, 0, 0, length = -1, longer = {} }, level.home)
  space.home.parent = nil
  return space
end

---@private
---@param line table
---@param tile Tile
---@return SharedLine
function PressSpace:lengthen(line, tile)
  local longer = line.longer[tile]
  if not longer then
    self.made = self.made + 1
    longer = { id = self.made, hook = tile, length = line.length + 1, parent = line, longer = {} }
    table.move(line, 1, #line, 1, longer)
    longer[(tile >> 6) + 1] = longer[(tile >> 6) + 1] | 1 << (tile & 63)
    line.longer[tile] = longer
  end
  return longer
end

---@param line SharedLine
---@param tile Tile
---@return boolean
local function has(line, tile)
  return tile >= 0 and line[(tile >> 6) + 1] >> (tile & 63) & 1 == 1
end

---@private
---@param s State
---@return SharedBoard
function PressSpace:board_of(s)
  local hash = digest.of_creatures(s) + digest.of_cover(s.cover).hash
  if not self.boards[hash] then
    self.made = self.made + 1
    local board = { id = self.made << 32, state = s, occupied = {}, targets = {}, ticks = {} }
    for _, creature in ipairs(s.creatures) do
      for _, offset in ipairs(grid.BODY[creature.size]) do
        board.occupied[creature.tile + offset] = true
      end
      local step = rules.urge(s, creature)
      board.targets[#board.targets + 1] = step and creature.tile + step
    end
    self.boards[hash] = board
  end
  return self.boards[hash]
end

---@param board SharedBoard
---@param line SharedLine
---@return State
local function state_of(board, line)
  local s = state.copy(board.state)
  s.line = {}
  for place = line.length + 1, 1, -1 do
    s.line[place], line = line.hook, line.parent
  end
  return s
end

---@param board SharedBoard
---@param line SharedLine
---@return Place
local function pair(board, line)
  return { key = board.id | line.id, state = board.state, board = board, line = line }
end

---@param s State
---@return Place
function PressSpace:place_of(s)
  local line = self.home
  for place = 2, #s.line do
    line = self:lengthen(line, s.line[place])
  end
  return pair(self:board_of(s), line)
end

---@private
---@param board SharedBoard
---@param line SharedLine
---@return SharedBoard
function PressSpace:tick(board, line)
  local effect, targets = board.occupied[line.hook] and line.hook + 1 or 0, board.targets
  for i = 1, #targets do
    effect = effect << 1 | (has(line, targets[i]) and 1 or 0)
  end
  if not board.ticks[effect] then
    local s = state_of(board, line)
    rules.tick(s)
    board.ticks[effect] = self:board_of(s)
    self.spend(BOARD_STEPS)
  end
  return board.ticks[effect]
end

---@private
---@param board SharedBoard
---@param line SharedLine
---@param step integer?
---@return Place? place after that step and any that flows add; nil if it is refused
function PressSpace:advance(board, line, step)
  local level, start = self.level, line
  while step and line.length < level.spool and not board.occupied[line.hook] do
    local tile = line.hook + step
    if state.is_solid(board.state, tile) or has(line, tile) then
      break
    end
    line = self:lengthen(line, tile)
    board, step = self:tick(board, line), level.flows[tile]
  end
  return line ~= start and pair(board, line) or nil
end

---@param place Place
---@param visit Visit
function PressSpace:expand(place, visit)
  local board, line = assert(place.board), assert(place.line)
  if board.occupied[line.hook] then
    local s = state_of(board, line)
    rules.play(s, "*")
    visit(self:place_of(s), "*", 1)
    return self.spend(BOARD_STEPS + line.length)
  end
  for _, direction in ipairs(grid.DIRECTIONS) do
    local onward = self:advance(board, line, grid.STEP[direction])
    if onward then
      visit(onward, direction, 0)
    end
  end
  local shorter = line.parent
  while shorter and self.level.flows[shorter.hook] do
    shorter = shorter.parent
  end
  if shorter then
    visit(pair(board, shorter), "-", 0)
  end
  self.spend(PRESS_STEPS)
end

return PressSpace

-- Acts out the beats that the rules report. The rules never wait for it: the further it falls
-- behind the player, the faster it plays.

local effects = require("curious-fishing.view.effects")
local grid = require("curious-fishing.grid")
local particles = require("curious-fishing.view.particles")
local state = require("curious-fishing.state")
local theme = require("curious-fishing.view.theme")

---@class Stage
---@field shown State the position being left, or the current one when at rest
---@field queue Beat[] the first is being played
---@field progress number through that beat, from 0 to 1
---@field presses integer how many have been queued since it was last at rest
---@field facing table<integer, Direction> by creature
---@field shake integer frames of shaking left
---@field freeze integer frames for which a blow is left to sink in
---@field struggle integer? frames for which a boss has fought at the surface
---@field on_landing fun(creature: Creature)
local Stage = { TOP = 24, STRUGGLE_FRAMES = 130 }
Stage.__index = Stage

local BEAT_FRAMES = 5
-- A drag makes many presses at once. For each backlog of this size, a frame plays one beat more.
local BACKLOG_BEATS = 32
-- Most events happen as a beat ends. These are heard at once, to answer the press.
local IMMEDIATE = { hook_move = true, reel_in = true }
local BLOWS = {
  break_debris = { colours = { 4, 15 }, count = 8, speed = 2, bubbles = 4, shake = 6, freeze = 5 },
  collect_fish = { colours = { 7, 12 }, count = 14, speed = 1.6 },
  crab_snip = { shake = 4, freeze = 22 },
  cut_stingers = { colours = { 14, 7 }, count = 3, speed = 1, freeze = 4 },
  drop_fish = { colours = { 7 }, count = 4, speed = 0.8, bubbles = 3, shake = 3, freeze = 6 },
  grab_fish = { colours = { 7, 10 }, count = 5, speed = 1, bubbles = 3 },
  kill_fish = { bubbles = 6, shake = 6, freeze = 10 },
  squid_ink = { colours = { theme.INK }, count = 3, speed = 0.9 },
}
local THRASH_FRAMES = 26

---@param tile Tile
---@return integer x of its top left corner on the screen
---@return integer y
function Stage.corner(tile)
  local column, row = grid.position(tile)
  return column * 8, Stage.TOP + row * 8
end

---@param start State
---@param on_landing fun(creature: Creature)
---@return Stage
function Stage.new(start, on_landing)
  local stage = setmetatable({ facing = {}, shake = 0, on_landing = on_landing }, Stage)
  stage:cut_to(start)
  return stage
end

---Shows a position at once, and forgets what was still to be acted out.
---@param s State
function Stage:cut_to(s)
  self.shown, self.queue, self.progress, self.presses = s, {}, 0, 0
  self.freeze, self.struggle = 0, nil
  effects.reset()
end

---@param beats Beat[] those of one press
function Stage:add(beats)
  table.move(beats, 1, #beats, #self.queue + 1, self.queue)
  self.presses, self.freeze = self.presses + 1, 0
  -- Whoever plays on has seen enough of a struggle.
  self.struggle = self.struggle and Stage.STRUGGLE_FRAMES
end

---@return boolean
function Stage:is_at_rest()
  return #self.queue == 0
end

---@return State
function Stage:coming()
  return self.queue[1] and self.queue[1].state or self.shown
end

---@param event Event
function Stage:act(event)
  local x, y = Stage.corner(event.tile)
  local blow = BLOWS[event.name] or {}
  sfx(event.name)
  if blow.colours then
    particles.burst(x + 4, y + 4, blow.colours, blow.count, blow.speed)
  end
  self.shake, self.freeze = max(self.shake, blow.shake or 0), max(self.freeze, blow.freeze or 0)
  particles.bubbles(x + 4, y + 4, blow.bubbles or flr(rnd(1.4)))
  local creature = event.creature
  effects.start(event, x, y, self.shown.level, creature and self.facing[creature.id] or "L")
  if event.name == "collect_fish" then
    self.on_landing(event.creature)
  end
end

---@return boolean
function Stage:is_landing_boss()
  local event = self.queue[1].events[1]
  local is_large = event and event.name == "collect_fish" and event.creature.size == 2
  return is_large and self.shown.level.boss ~= nil
end

function Stage:fight()
  self.struggle = (self.struggle or 0) + 1
  if self.struggle % THRASH_FRAMES == 1 then
    local round = self.struggle // THRASH_FRAMES
    sfx("boss_thrash", { pitch = round * 2 })
    local x = Stage.corner(self.shown.level.home)
    particles.burst(x + 4, Stage.TOP, { 7, 7, 12 }, 12 + round * 4, 1.8 + round * 0.3)
    particles.bubbles(x + 4, Stage.TOP + 16, 5)
    self.shake = 8
  end
end

---@param immediate boolean
function Stage:act_events(immediate)
  for _, event in ipairs(self.queue[1].events) do
    if (IMMEDIATE[event.name] or false) == immediate then
      self:act(event)
    end
  end
end

function Stage:advance()
  if self.progress == 0 then
    self:act_events(true)
  end
  local haste = #self.queue > 1 and min(self.presses, 4) + #self.queue / 20 or 1
  self.progress = self.progress + haste / BEAT_FRAMES
  if self.progress >= 0.99 then
    self:act_events(false)
    self.shown, self.progress = table.remove(self.queue, 1).state, 0
    self.struggle = nil
  end
end

function Stage:update()
  self.shake = max(0, self.shake - 1)
  self.freeze = self.presses > 2 and 0 or max(0, self.freeze - 1)
  effects.update()
  if self:is_at_rest() then
    self.presses = 0
    return
  elseif self.freeze > 0 then
    return
  elseif self:is_landing_boss() and (self.struggle or 0) < Stage.STRUGGLE_FRAMES then
    return self:fight()
  end
  for _ = 0, #self.queue // BACKLOG_BEATS do
    self:advance()
  end
end

---@param from Tile
---@param to Tile
---@return number x of the top left corner, as far between the two as the beat has come
---@return number y
function Stage:between(from, to)
  local x, y = Stage.corner(from)
  local to_x, to_y = Stage.corner(to)
  return x + flr((to_x - x) * self.progress + 0.5), y + flr((to_y - y) * self.progress + 0.5)
end

---@param creature Creature one of those shown
---@return number x
---@return number y
---@return Direction facing
function Stage:place_of(creature)
  local to = creature.tile
  for _, other in ipairs(self:coming().creatures) do
    to = other.id == creature.id and other.tile or to
  end
  for _, event in ipairs(self.queue[1] and self.queue[1].events or {}) do
    to = event.creature and event.creature.id == creature.id and event.creature.tile or to
  end
  local going = grid.direction(creature.tile, to)
  if going == "L" or going == "R" then
    self.facing[creature.id] = going
  end
  local heading = creature.heading and grid.direction(0, creature.heading)
  local x, y = self:between(creature.tile, to)
  return x, y, heading or self.facing[creature.id] or "L"
end

---@return Tile[] line the longer of the line that was and the line that will be
---@return number x of the hook's tile
---@return number y
function Stage:line()
  local was, will_be = self.shown, self:coming()
  if abs(#was.line - #will_be.line) ~= 1 then
    return was.line, Stage.corner(state.hook(was))
  end
  local longer = #was.line > #will_be.line and was or will_be
  return longer.line, self:between(state.hook(was), state.hook(will_be))
end

return Stage

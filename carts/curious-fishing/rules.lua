-- The rules of play. Nothing here draws, sounds or keeps time: a press changes a state, and tells
-- what happened on the way as a list of beats for the screen to act out.

local grid = require("curious-fishing.grid")
local state = require("curious-fishing.state")

---@alias Press Direction|"*"|"-" an arrow, or the reel, which solutions write as * when it hauls

---@class Event
---@field name string the name of its sound
---@field tile Tile
---@field creature Creature?

---@class Beat one tile's worth of movement
---@field state State the board afterwards
---@field events Event[]

---@class Turn a press being worked out
---@field state State
---@field events Event[]
---@field beats Beat[]? nil when nobody is watching

---@class fishing.rules
local rules = {}

local UP, DOWN = grid.STEP.U, grid.STEP.D

---@param turn Turn
---@param name string
---@param tile Tile
---@param creature Creature?
local function report(turn, name, tile, creature)
  if turn.beats then
    turn.events[#turn.events + 1] = { name = name, tile = tile, creature = creature }
  end
end

---@param turn Turn
local function end_beat(turn)
  if turn.beats then
    turn.beats[#turn.beats + 1] = { state = state.copy(turn.state), events = turn.events }
    turn.events = {}
  end
end

---@param s State
---@param creature Creature
local function remove(s, creature)
  for i, other in ipairs(s.creatures) do
    if other == creature then
      table.remove(s.creatures, i)
      return
    end
  end
end

---@param turn Turn
---@param creature Creature
local function kill(turn, creature)
  remove(turn.state, creature)
  report(turn, "kill_fish", creature.tile, creature)
end

---@param turn Turn
local function absorb(turn)
  local s = turn.state
  for _, creature in ipairs(s.creatures) do
    if creature.species == "sponge" then
      for _, direction in ipairs(grid.DIRECTIONS) do
        local tile = creature.tile + grid.STEP[direction]
        if s.cover[tile] == "ink" then
          state.set_cover(s, tile, nil)
          report(turn, "sponge_absorb", tile, creature)
        end
      end
    end
  end
end

---What a creature does to a tile it has just come onto, and the tile to it.
---@param turn Turn
---@param creature Creature
---@param tile Tile
---@return boolean stung
local function enter(turn, creature, tile)
  local s = turn.state
  if creature.species ~= "crab" then
    return s.cover[tile] == "stinger" and creature.species ~= "sponge"
  end
  if s.cover[tile] == "debris" then
    state.set_cover(s, tile, nil)
    report(turn, "break_debris", tile)
  end
  while s.cover[tile] == "stinger" do
    state.set_cover(s, tile, nil)
    report(turn, "cut_stingers", tile)
    tile = tile + DOWN
  end
  return false
end

---@param s State
---@param creature Creature
---@param tile Tile
---@return boolean
local function is_barred(s, creature, tile)
  return state.is_solid(s, tile) or (s.cover[tile] == "debris" and creature.species ~= "crab")
end

-- The tick ---------------------------------------------------------------------------------------

---@class Mover
---@field creature Creature
---@field target Tile
---@field drifting boolean
---@field moved boolean?

---@param s State
---@return Mover[] movers in reading order
local function list_movers(s)
  local movers, hook = {}, state.hook(s)
  for _, creature in ipairs(s.creatures) do
    local flow = s.level.flows[creature.tile]
    local step = flow or creature.heading
    if step and creature.size == 1 and creature.tile ~= hook then
      movers[#movers + 1] =
        { creature = creature, target = creature.tile + step, drifting = flow ~= nil }
    end
  end
  table.sort(movers, function(a, b)
    return a.creature.tile < b.creature.tile
  end)
  return movers
end

---@param s State
---@param mover Mover
---@return boolean
local function is_closed(s, mover)
  return is_barred(s, mover.creature, mover.target)
    or state.place_on_line(s, mover.target) ~= nil
    or (s.cover[mover.target] == "stinger" and not mover.drifting)
end

---@param turn Turn
---@param movers Mover[]
---@return boolean anyone_moved
local function play_round(turn, movers)
  local s, taken, anyone_moved = turn.state, {}, false
  for _, mover in ipairs(movers) do
    taken[mover.target] = state.creature_at(s, mover.target) ~= nil
  end
  for _, mover in ipairs(movers) do
    if not mover.moved and not taken[mover.target] and not is_closed(s, mover) then
      mover.creature.tile = mover.target
      mover.moved, taken[mover.target], anyone_moved = true, true, true
      if enter(turn, mover.creature, mover.target) then
        kill(turn, mover.creature)
      end
    end
  end
  return anyone_moved
end

---@param turn Turn
local function tick(turn)
  local s = turn.state
  local movers = list_movers(s)
  repeat
  until not play_round(turn, movers)
  for _, mover in ipairs(movers) do
    if not mover.moved and not mover.drifting then
      local patrol, prey = mover.creature, state.creature_at(s, mover.target)
      if prey and prey.species == "fish" and prey.size == 1 and not is_closed(s, mover) then
        kill(turn, prey)
        patrol.tile = mover.target
      else
        patrol.heading = -patrol.heading
      end
    end
  end
  absorb(turn)
end

-- The hook ---------------------------------------------------------------------------------------

---@param s State
---@param step integer
---@return boolean
local function can_advance(s, step)
  local target = state.hook(s) + step
  return not state.catch(s)
    and state.line_left(s) > 0
    and not state.is_solid(s, target)
    and not state.place_on_line(s, target)
end

---@param turn Turn
---@param step integer
local function advance(turn, step)
  local s = turn.state
  s.moves = s.moves + 1
  repeat
    local hook = state.hook(s) + step
    s.line[#s.line + 1] = hook
    report(turn, "hook_move", hook)
    local catch = state.catch(s)
    if catch then
      report(turn, "grab_fish", hook, catch)
    end
    tick(turn)
    end_beat(turn)
    step = s.level.flows[hook]
  until not (step and can_advance(s, step))
end

---@param turn Turn
---@return integer step the way the hook went
local function wind(turn)
  local from = table.remove(turn.state.line)
  local to = state.hook(turn.state)
  report(turn, "reel_in", to)
  return to - from
end

---@param s State
---@param creature Creature
---@return boolean
local function lies_on_line(s, creature)
  for _, tile in ipairs(s.line) do
    if state.covers(creature, tile) then
      return true
    end
  end
  return false
end

---@param turn Turn
---@param dropped Creature?
local function settle(turn, dropped)
  local s = turn.state
  end_beat(turn)
  while s.level.flows[state.hook(s)] or (dropped and lies_on_line(s, dropped)) do
    wind(turn)
    end_beat(turn)
  end
end

-- Hauling ----------------------------------------------------------------------------------------

---The tiles that a creature would newly cover after a step, and those it would leave.
---@param creature Creature
---@param step integer
---@return Tile[] ahead
---@return Tile[] behind
local function edges(creature, step)
  local ahead, behind = {}, {}
  for _, offset in ipairs(grid.BODY[creature.size]) do
    local tile = creature.tile + offset
    if not state.covers(creature, tile + step) then
      ahead[#ahead + 1] = tile + step
    end
    if not state.covers(creature, tile - step) then
      behind[#behind + 1] = tile
    end
  end
  return ahead, behind
end

---Reports the drop, if anything in the tiles ahead causes one.
---@param turn Turn
---@param catch Creature
---@param ahead Tile[]
---@return boolean
local function is_dropped(turn, catch, ahead)
  local s, obstacle = turn.state, nil
  for _, tile in ipairs(ahead) do
    local below = state.creature_at(s, tile + DOWN)
    if below and below ~= catch and below.species == "crab" and not state.covers(below, tile) then
      report(turn, "crab_snip", tile, catch)
      return true
    elseif is_barred(s, catch, tile) or state.creature_at(s, tile) then
      obstacle = tile
    end
  end
  if obstacle then
    report(turn, "drop_fish", obstacle, catch)
  end
  return obstacle ~= nil
end

---@param turn Turn
---@param catch Creature
local function land(turn, catch)
  local s = turn.state
  end_beat(turn)
  remove(s, catch)
  s.line = { s.level.home }
  if s.wanted[catch.species] then
    s.wanted[catch.species] = math.max(0, s.wanted[catch.species] - 1)
  end
  report(turn, "collect_fish", s.level.home, catch)
  end_beat(turn)
end

---@param turn Turn
---@param catch Creature
local function haul(turn, catch)
  local s = turn.state
  s.hauls = s.hauls + 1
  while true do
    local step = wind(turn)
    local ahead, behind = edges(catch, step)
    if is_dropped(turn, catch, ahead) then
      return settle(turn, catch)
    end
    catch.tile = catch.tile + step
    local stung = false
    for _, tile in ipairs(ahead) do
      stung = enter(turn, catch, tile) or stung
    end
    for _, tile in ipairs(behind) do
      if catch.species == "squid" and not state.place_on_line(s, tile) then
        state.set_cover(s, tile, "ink")
        report(turn, "squid_ink", tile)
      end
    end
    absorb(turn)
    if stung then
      kill(turn, catch)
      return settle(turn)
    elseif state.covers(catch, s.level.home) then
      return land(turn, catch)
    end
    end_beat(turn)
  end
end

-- The interface ----------------------------------------------------------------------------------

---Plays one press, unless it is refused.
---@param s State
---@param press Press
---@param beats Beat[]? to add to
---@return boolean accepted
function rules.play(s, press, beats)
  local step = grid.STEP[press]
  if state.is_won(s) or (step and not can_advance(s, step)) or (not step and #s.line == 1) then
    return false
  end
  local turn = { state = s, events = {}, beats = beats }
  local catch = not step and state.catch(s)
  if step then
    advance(turn, step)
  elseif catch then
    haul(turn, catch)
  else
    wind(turn)
    settle(turn)
  end
  return true
end

---The arrow that points back along the line reels, as players expect.
---@param s State
---@param direction Direction
---@return Press
function rules.arrow(s, direction)
  return s.line[#s.line - 1] == state.hook(s) + grid.STEP[direction] and "-" or direction
end

---The tiles where a crab would snip a catch loose.
---@param crab Creature
---@return Tile[]
function rules.claw_tiles(crab)
  return (edges(crab, UP))
end

return rules

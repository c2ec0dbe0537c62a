-- The rules of play. Nothing here draws, sounds or keeps time: a press changes a state, and tells
-- what happened on the way as a list of beats for the screen to act out.

local grid = require("curious-fishing.grid")
local state = require("curious-fishing.state")

---An arrow, or the reel: - by one tile and = all the way. Either is written * when it hauls.
---@alias Press Direction|"*"|"-"|"="

---@alias Pull "shifted"|"dropped"|"stung"|"landed" how one step of a haul ends

---@class Event
---@field name string the name of its sound
---@field tile Tile
---@field creature Creature?
---@field by Creature? the crab that snipped, the patrol that ate or what a catch ran into

---@class Beat one tile's worth of movement
---@field state State the board afterwards
---@field events Event[]

---@class Turn a press being worked out
---@field state State
---@field events Event[]?
---@field beats Beat[]? nil when nobody is watching

---@class fishing.rules
local rules = {}

local UP, DOWN = grid.STEP.U, grid.STEP.D

---@param turn Turn
---@param name string
---@param tile Tile
---@param creature Creature?
---@param by Creature?
local function report(turn, name, tile, creature, by)
  if turn.beats then
    -- The creature may move on in the same press, and the event must show it as it is now.
    creature = creature and state.copy_creature(creature)
    turn.events[#turn.events + 1] = { name = name, tile = tile, creature = creature, by = by }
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
---@param eater Creature?
local function kill(turn, creature, eater)
  remove(turn.state, creature)
  report(turn, "kill_fish", creature.tile, creature, eater)
end

---@param turn Turn
local function absorb(turn)
  local s = turn.state
  for i = 1, #s.creatures do
    local creature = s.creatures[i]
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
---@param creature Creature
---@return integer? step that it will try to take by itself
function rules.urge(s, creature)
  return creature.size == 1 and (s.level.flows[creature.tile] or creature.heading) or nil
end

---@param s State
---@return Mover[] movers in reading order
local function list_movers(s)
  local movers, hook = {}, state.hook(s)
  for _, creature in ipairs(s.creatures) do
    local step, drifting = rules.urge(s, creature), s.level.flows[creature.tile] ~= nil
    if step and creature.tile ~= hook then
      movers[#movers + 1] =
        { creature = creature, target = creature.tile + step, drifting = drifting }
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
        kill(turn, prey, patrol)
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

---By size and then step: the tiles that a creature newly covers, and those that it leaves, as
---offsets from where its top left tile was.
---@type table<integer, integer[]>[], table<integer, integer[]>[]
local AHEAD, BEHIND = { {}, {} }, { {}, {} }
for size, body in ipairs(grid.BODY) do
  local model = { id = 0, species = "fish", size = size, tile = 0 }
  for _, step in pairs(grid.STEP) do
    local ahead, behind = {}, {}
    for _, offset in ipairs(body) do
      ahead[#ahead + 1] = not state.covers(model, offset + step) and offset + step or nil
      behind[#behind + 1] = not state.covers(model, offset - step) and offset or nil
    end
    AHEAD[size][step], BEHIND[size][step] = ahead, behind
  end
end

---Reports the drop, if anything in the tiles ahead causes one.
---@param turn Turn
---@param catch Creature
---@param ahead integer[]
---@return boolean
local function is_dropped(turn, catch, ahead)
  local s, obstacle = turn.state, nil
  for i = 1, #ahead do
    local tile = catch.tile + ahead[i]
    local below = state.creature_at(s, tile + DOWN)
    if below and below ~= catch and below.species == "crab" and not state.covers(below, tile) then
      report(turn, "crab_snip", tile, catch, below)
      return true
    elseif is_barred(s, catch, tile) or state.creature_at(s, tile) then
      obstacle = tile
    end
  end
  if obstacle then
    report(turn, "drop_fish", obstacle, catch, state.creature_at(s, obstacle))
  end
  return obstacle ~= nil
end

---Drags a catch by one tile, after the hook has gone back. It stays on the board whatever happens.
---@param turn Turn
---@param catch Creature
---@param step integer
---@return Pull
function rules.pull(turn, catch, step)
  local s, from, stung = turn.state, catch.tile, false
  local ahead = AHEAD[catch.size][step]
  if is_dropped(turn, catch, ahead) then
    return "dropped"
  end
  catch.tile = from + step
  for i = 1, #ahead do
    local tile = from + ahead[i]
    stung = s.cover[tile] and enter(turn, catch, tile) or stung
  end
  if catch.species == "squid" then
    for _, offset in ipairs(BEHIND[catch.size][step]) do
      if not state.place_on_line(s, from + offset) then
        state.set_cover(s, from + offset, "ink")
        report(turn, "squid_ink", from + offset)
      end
    end
  end
  -- The hook's last step has let the sponges drink, so only these two can give them more.
  if catch.species == "squid" or catch.species == "sponge" then
    absorb(turn)
  end
  return stung and "stung" or state.covers(catch, s.level.home) and "landed" or "shifted"
end

---Takes a landed catch off the board, and counts it.
---@param s State
---@param catch Creature
function rules.land(s, catch)
  remove(s, catch)
  s.line = { s.level.home }
  s.has_big_catch = s.has_big_catch or catch.size == 2
  if s.wanted[catch.species] then
    s.wanted[catch.species] = math.max(0, s.wanted[catch.species] - 1)
  end
end

---@param turn Turn
---@param catch Creature
local function haul(turn, catch)
  local s = turn.state
  s.hauls = s.hauls + 1
  local pull = rules.pull(turn, catch, wind(turn))
  while pull == "shifted" do
    end_beat(turn)
    pull = rules.pull(turn, catch, wind(turn))
  end
  if pull == "dropped" then
    settle(turn, catch)
  elseif pull == "stung" then
    kill(turn, catch)
    settle(turn)
  else
    end_beat(turn)
    rules.land(s, catch)
    report(turn, "collect_fish", s.level.home, catch)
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
    repeat
      wind(turn)
      settle(turn)
    until press ~= "=" or #s.line == 1
  end
  return true
end

---Lets the world move once, as it does after each step of the hook.
---@param s State
function rules.tick(s)
  tick({ state = s })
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
  local tiles = {}
  for i, offset in ipairs(AHEAD[crab.size][UP]) do
    tiles[i] = crab.tile + offset
  end
  return tiles
end

return rules

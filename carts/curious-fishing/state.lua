-- A position in a level, and the questions that the rules and the screens ask about one.

local grid = require("curious-fishing.grid")

---@alias Species "fish"|"crab"|"squid"|"patrol"|"sponge"
---@alias Cover "debris"|"ink"|"stinger"

---@class Creature
---@field id integer stays the same for the whole level
---@field species Species
---@field size integer 1, or 2 for one that covers a square of four tiles
---@field tile Tile its top left tile
---@field heading integer? the step that a patrol takes next

---@class State
---@field level Level
---@field cover table<Tile, Cover> may be shared with other states; change it with `set_cover`
---@field creatures Creature[]
---@field line Tile[] from home to the hook
---@field wanted table<Species, integer> the counters
---@field hauls integer
---@field moves integer
---@field has_big_catch boolean? whether a creature of size 2 has been landed

---@class fishing.state
local state = {
  ---The species that have counters, in the order they are shown.
  ---@type Species[]
  COUNTED = { "fish", "crab", "patrol", "squid" },
}

---@generic T: table
---@param original T
---@return T
local function shallow_copy(original)
  local copy = {}
  for key, value in next, original do
    copy[key] = value
  end
  return copy
end

---@param level Level
---@return State
function state.new(level)
  return state.copy({
    level = level,
    cover = level.cover,
    creatures = level.creatures,
    line = { level.home },
    wanted = level.goals,
    hauls = 0,
    moves = 0,
  })
end

---@param c Creature
---@return Creature
function state.copy_creature(c)
  return { id = c.id, species = c.species, size = c.size, tile = c.tile, heading = c.heading }
end

---@param s State
---@return State
function state.copy(s)
  local creatures = {}
  for i = 1, #s.creatures do
    creatures[i] = state.copy_creature(s.creatures[i])
  end
  local wanted = {}
  for _, species in ipairs(state.COUNTED) do
    wanted[species] = s.wanted[species]
  end
  return {
    level = s.level,
    cover = s.cover,
    creatures = creatures,
    line = table.move(s.line, 1, #s.line, 1, {}),
    wanted = wanted,
    hauls = s.hauls,
    moves = s.moves,
    has_big_catch = s.has_big_catch,
  }
end

---@param s State
---@param tile Tile
---@param cover Cover?
function state.set_cover(s, tile, cover)
  s.cover = shallow_copy(s.cover)
  s.cover[tile] = cover
end

---@param s State
---@return Tile
function state.hook(s)
  return s.line[#s.line]
end

---@param s State
---@return integer
function state.line_left(s)
  return s.level.spool - (#s.line - 1)
end

---@param s State
---@param tile Tile
---@return integer? place counted from home, which is 1
function state.place_on_line(s, tile)
  for place, on_line in ipairs(s.line) do
    if on_line == tile then
      return place
    end
  end
end

---@param creature Creature
---@param tile Tile
---@return boolean
function state.covers(creature, tile)
  local offset = tile - creature.tile
  if creature.size == 1 then
    return offset == 0
  end
  return offset == 0 or offset == 1 or offset == grid.STEP.D or offset == grid.STEP.D + 1
end

---@param s State
---@param tile Tile
---@return Creature?
function state.creature_at(s, tile)
  -- The solver spends most of its time here, so the small ones are tested without a call.
  local creatures = s.creatures
  for i = 1, #creatures do
    local creature = creatures[i]
    if creature.tile == tile or creature.size == 2 and state.covers(creature, tile) then
      return creature
    end
  end
end

---The creature on the hook. The hook never rests under any other.
---@param s State
---@return Creature?
function state.catch(s)
  return state.creature_at(s, state.hook(s))
end

---Rock, jellyfish and ink stop everything.
---@param s State
---@param tile Tile
---@return boolean
function state.is_solid(s, tile)
  return not s.level.water[tile] or s.cover[tile] == "ink"
end

---@param s State
---@return integer sum of the counters
function state.still_wanted(s)
  local wanted = s.wanted
  return wanted.fish + wanted.crab + wanted.patrol + wanted.squid
end

---@param s State
---@return boolean
function state.is_won(s)
  return state.still_wanted(s) == 0
end

---@param s State
---@param species Species
---@return integer
function state.count(s, species)
  local alive = 0
  for _, creature in ipairs(s.creatures) do
    if creature.species == species then
      alive = alive + 1
    end
  end
  return alive
end

---Whether too few of a species are left to meet its counter.
---@param s State
---@param species Species
---@return boolean
function state.is_short_of(s, species)
  return state.count(s, species) < s.wanted[species]
end

---Whether nothing in a level ever swims or drifts, so that only hauls change it.
---@param level Level
---@return boolean
function state.is_still(level)
  for _, creature in ipairs(level.creatures) do
    if creature.heading then
      return false
    end
  end
  return next(level.flows) == nil
end

return state

-- The moves of a level in which nothing swims or drifts: whole hauls.
--
-- There are too many lines to list in open water. So a line is grown backwards from the catch, as a
-- walk that may cross itself anywhere but on a few strict tiles, and walks that agree are merged.
-- If only a crossing walk reaches some outcome, the crossing becomes strict and the walks are
-- listed again. In the end each outcome has a real line, and none is missing.

local digest = require("curious-fishing.solver.digest")
local grid = require("curious-fishing.grid")
local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")

---@class Walk the end of a line, from the catch back to `hook`
---@field hook Tile
---@field body Tile where that leaves the catch
---@field cover table<Tile, Cover>
---@field digest Digest
---@field strict_used integer a bit for each strict tile that it has been on
---@field length integer
---@field parent Walk?
---@field rival Walk? an earlier one that differs only in its ink and its strict tiles

---@class HaulSpace: Space
---@field private less_ink_is_better boolean
---@field private spend fun(steps: integer)
---@field private from State the board whose hauls are being listed
---@field private clear table<Tile, integer> where a line can lie, with the distance from home
---@field private visit Visit
---@field private strict table<Tile, integer>
---@field private floods table<integer, table<Tile, integer>> by the strict tiles that they avoid
---@field private found table<integer, boolean> outcomes of hauling the creature in hand
---@field private doubts table<integer, Tile> outcomes that only a crossing walk has reached
local HaulSpace = {}
HaulSpace.__index = HaulSpace

local STEPS = { grid.STEP.U, grid.STEP.R, grid.STEP.D, grid.STEP.L }
local FLOOD_STEPS, OUTCOME_STEPS, COVER_STEPS = 30, 8, 3
local ENDINGS = { landed = -1, stung = -2 }

---@param level Level
---@param spend fun(steps: integer)
---@return HaulSpace
function HaulSpace.new(level, spend)
  local space = { less_ink_is_better = digest.is_less_ink_better(level), spend = spend }
  return setmetatable(space, HaulSpace)
end

---@param s State with nothing on the hook
---@param cover Digest?
---@return Place
function HaulSpace:place_of(s, cover)
  cover = cover or digest.of_cover(s.cover)
  local creatures = digest.of_creatures(s)
  local place = { state = s, key = creatures + cover.hash, digest = cover }
  place.family = self.less_ink_is_better and creatures + cover.inkless_hash or nil
  return place
end

---@private
---@param avoided table<Tile, any>
---@return table<Tile, integer> distances from home over open water
function HaulSpace:flood(avoided)
  local s = self.from
  local water, cover, spool = s.level.water, s.cover, s.level.spool
  local distances, queue = { [s.level.home] = 0 }, { s.level.home }
  for _, tile in ipairs(queue) do
    local distance = distances[tile] + 1
    for i = 1, distance < spool and 4 or 0 do
      local to = tile + STEPS[i]
      if water[to] and not distances[to] and not avoided[to] and cover[to] ~= "ink" then
        if self.clear and self.clear[to] or not self.clear and not state.creature_at(s, to) then
          distances[to], queue[#queue + 1] = distance, to
        end
      end
    end
  end
  self.spend(FLOOD_STEPS)
  return distances
end

---@private
---@param distances table<Tile, integer>
---@param tile Tile
---@param walk Walk
---@return Tile[]? line from home to `tile` and on along the walk; nil if the spool is too short
---@return Tile? crossing
function HaulSpace:join(distances, tile, walk)
  if not distances[tile] or distances[tile] + 1 + walk.length > self.from.level.spool then
    return nil
  end
  local line, on_line, crossing = {}, {}, nil
  for distance = distances[tile], 0, -1 do
    line[distance + 1], on_line[tile] = tile, true
    -- Going straight on where it can gives lines that are easy to follow.
    local onward = line[distance + 2] and 2 * tile - line[distance + 2]
    for i = 1, 4 do
      onward = distances[onward] == distance - 1 and onward or tile + STEPS[i]
    end
    tile = onward
  end
  repeat
    crossing = crossing or on_line[walk.hook] and walk.hook
    line[#line + 1], on_line[walk.hook] = walk.hook, true
    walk = walk.parent
  until not walk
  return line, crossing
end

---Many walks have been on the same strict tiles, and share one flood.
---@private
---@param strict_used integer
---@return table<Tile, integer> distances from home that keep off those tiles
function HaulSpace:flood_round(strict_used)
  if not self.floods[strict_used] then
    local avoided = {}
    for tile, bit in next, self.strict do
      avoided[tile] = strict_used & bit ~= 0
    end
    self.floods[strict_used] = self:flood(avoided)
  end
  return self.floods[strict_used]
end

---@private
---@param walk Walk
---@param tile Tile where the hook went from the end of the walk, as the haul ended
---@return Tile[]? line
---@return Tile? crossing
function HaulSpace:line_for(walk, tile)
  local line, crossing = self:join(self:flood_round(walk.strict_used), tile, walk)
  if not crossing then
    return line
  end
  local used, part = { [tile] = true }, walk
  repeat
    if used[part.hook] then
      -- No other way home can mend a walk that crosses itself.
      return line, crossing
    end
    used[part.hook], part = true, part.parent
  until not part
  used[tile] = nil
  local way_round = self:join(self:flood(used), tile, walk)
  return way_round or line, not way_round and crossing or nil
end

---@private
---@param index integer of the catch
---@param walk Walk
---@param ending Walk the step after it, in which the haul ended
---@param pull Pull
function HaulSpace:finish(index, walk, ending, pull)
  local outcome = digest.mix(ending.digest.hash, ENDINGS[pull] or ending.body)
  if self.found[outcome] then
    return
  end
  local line, crossing = self:line_for(walk, ending.hook)
  if crossing then
    self.doubts[outcome] = crossing
  elseif line then
    self.found[outcome] = true
    local after = state.copy(self.from)
    after.cover, after.creatures[index].tile = ending.cover, ending.body
    if pull == "landed" then
      rules.land(after, after.creatures[index])
    elseif pull == "stung" then
      table.remove(after.creatures, index)
    end
    self.visit(self:place_of(after, ending.digest), line, 1)
  end
  self.spend(OUTCOME_STEPS)
end

---Walks are found shortest first, so an earlier one that has used no more is at least as good.
---@param rival Walk?
---@param strict_used integer
---@param cover Digest
---@return boolean
local function is_outdone(rival, strict_used, cover)
  while rival do
    if rival.strict_used & ~strict_used == 0 then
      if rival.digest == cover or digest.has_no_more_ink(rival.digest, cover) then
        return true
      end
    end
    rival = rival.rival
  end
  return false
end

---@private
---@param index integer
---@param start Walk
function HaulSpace:list_walks(index, start)
  local s, clear, strict = state.copy(self.from), self.clear, self.strict
  local turn, catch, spool = { state = s }, s.creatures[index], s.level.spool
  local merged_by = self.less_ink_is_better and "inkless_hash" or "hash"
  local walks, newest = { start }, {}
  s.line = {}
  for _, walk in ipairs(walks) do
    local steps = 1
    for i = 1, 4 do
      local tile = walk.hook + STEPS[i]
      local bit, distance = strict[tile] or 0, clear[tile]
      local fits = distance and walk.length + 1 + distance <= spool
      -- Ink on a clear tile is this walk's own trail.
      if fits and walk.strict_used & bit == 0 and walk.cover[tile] ~= "ink" then
        catch.tile, s.cover = walk.body, walk.cover
        local pull, cover = rules.pull(turn, catch, STEPS[i]), walk.digest
        if s.cover ~= walk.cover then
          cover, steps = digest.of_cover(s.cover), steps + COVER_STEPS
        end
        local key, strict_used = cover[merged_by] + tile, walk.strict_used | bit
        if pull ~= "shifted" or not is_outdone(newest[key], strict_used, cover) then
          ---@type Walk
          local onward = {
            hook = tile,
            body = catch.tile,
            cover = s.cover,
            digest = cover,
            strict_used = strict_used,
            length = walk.length + 1,
            parent = walk,
            rival = newest[key],
          }
          if pull == "shifted" then
            walks[#walks + 1], newest[key] = onward, onward
          else
            self:finish(index, walk, onward, pull)
          end
        end
        steps = steps + 1
      end
    end
    self.spend(steps)
  end
end

---@private
---@param index integer
---@param start Walk
function HaulSpace:list_from_grip(index, start)
  local bit = 1
  self.strict, self.floods = {}, { [0] = self.clear }
  repeat
    local again = false
    self.doubts = {}
    self:list_walks(index, start)
    for outcome, crossing in pairs(self.doubts) do
      if not self.found[outcome] and not self.strict[crossing] then
        self.strict[crossing], bit, again = bit, bit << 1, true
      end
    end
  until not again
end

---A giant squid spares the line ahead of it, so its lines are listed in full, from the grip.
---@private
---@param tiles Tile[] from the grip towards home
---@param used table<Tile, boolean>
function HaulSpace:list_whole_lines(tiles, used)
  local level = self.from.level
  if tiles[#tiles] == level.home then
    local after, line = state.copy(self.from), {}
    for i, tile in ipairs(tiles) do
      line[#tiles + 1 - i] = tile
    end
    after.line = table.move(line, 1, #line, 1, {})
    rules.play(after, "*")
    self.spend(OUTCOME_STEPS + (#line - #after.line) * COVER_STEPS)
    after.line = { level.home }
    return self.visit(self:place_of(after), line, 1)
  end
  self.spend(1)
  for i = 1, 4 do
    local tile = tiles[#tiles] + STEPS[i]
    if self.clear[tile] and not used[tile] and #tiles + self.clear[tile] <= level.spool then
      tiles[#tiles + 1], used[tile] = tile, true
      self:list_whole_lines(tiles, used)
      tiles[#tiles], used[tile] = nil, nil
    end
  end
end

---@param place Place
---@param visit Visit
function HaulSpace:expand(place, visit)
  self.from, self.visit, self.clear = place.state, visit, nil
  self.clear = self:flood({})
  for index, creature in ipairs(place.state.creatures) do
    self.found = {}
    for _, offset in ipairs(grid.BODY[creature.size]) do
      local grip = creature.tile + offset
      if creature.size == 2 and creature.species == "squid" then
        self:list_whole_lines({ grip }, {})
      else
        local start = { hook = grip, body = creature.tile, strict_used = 0, length = 0 }
        start.cover, start.digest = place.state.cover, place.digest
        self:list_from_grip(index, start)
      end
    end
  end
end

return HaulSpace

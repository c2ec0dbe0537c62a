-- What the hook can get to: now, with the line that is left, and at best.

local grid = require("curious-fishing.grid")
local state = require("curious-fishing.state")

---@class fishing.reach
local reach = {}

---Spreads out from the empty hook, stopping at creatures and where the line runs out. A flow takes
---the hook its own way unless that is blocked.
---@param s State
---@return table<Tile, integer> distances in tiles of line, the hook's own included
---@return table<Tile, Tile> came_from
function reach.of_hook(s)
  local hook, left = state.hook(s), state.line_left(s)
  local distances, came_from, queue = { [hook] = 0 }, {}, { hook }
  local function is_open(tile)
    return not state.is_solid(s, tile) and not state.place_on_line(s, tile)
  end
  for _, tile in ipairs(queue) do
    local flow = tile ~= hook and s.level.flows[tile]
    local forced = flow and tile + flow ~= came_from[tile] and is_open(tile + flow) and flow
    local can_leave = distances[tile] < left and not state.creature_at(s, tile)
    for _, direction in ipairs(grid.DIRECTIONS) do
      local step = grid.STEP[direction]
      local to = tile + step
      if can_leave and (forced or step) == step and not distances[to] and is_open(to) then
        distances[to], came_from[to], queue[#queue + 1] = distances[tile] + 1, tile, to
      end
    end
  end
  return distances, came_from
end

---The counters that can never be met, because too few of their creatures are left or because ink
---has sealed them in where no sponge can help.
---@param s State
---@return table<Species, boolean>
function reach.hopeless_counters(s)
  local has_sponge, water = state.count(s, "sponge") > 0, s.level.water
  local joined, queue = { [s.level.home] = true }, { s.level.home }
  for _, tile in ipairs(queue) do
    for _, step in next, grid.STEP do
      local to = tile + step
      if water[to] and not joined[to] and (has_sponge or s.cover[to] ~= "ink") then
        joined[to], queue[#queue + 1] = true, to
      end
    end
  end
  local within, hopeless = {}, {}
  for _, creature in ipairs(s.creatures) do
    within[creature.species] = (within[creature.species] or 0) + (joined[creature.tile] and 1 or 0)
  end
  for _, species in ipairs(state.COUNTED) do
    hopeless[species] = (within[species] or 0) < s.wanted[species] or nil
  end
  return hopeless
end

return reach

-- Finds the fewest hauls that win from any position, or proves that none do. The work is counted
-- in steps and done a fixed number at a time, so a frame stays short and every run is the same.

local HaulSpace = require("curious-fishing.solver.by_haul")
local PressSpace = require("curious-fishing.solver.by_press")
local digest = require("curious-fishing.solver.digest")
local reach = require("curious-fishing.reach")
local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")

---@alias SolverMove Press|Tile[] one press, or the whole line of a haul

---@class Place a position, as a space knows it
---@field key integer
---@field state State its line means nothing
---@field family integer? shared by places that differ only in ink, where less is better
---@field digest Digest?
---@field hauls integer? these four are the search's notes on how it got here
---@field parent Place?
---@field move SolverMove?
---@field is_a_haul boolean?

---@alias Visit fun(place: Place, move: SolverMove, hauls: integer)

---@class Space the moves of one kind of level
---@field place_of fun(self: Space, s: State): Place
---@field expand fun(self: Space, place: Place, visit: Visit)

---@class Plan a way to win. The last has no move.
---@field hauls integer
---@field move SolverMove?
---@field rest Plan?

---@class Search
---@field steps integer spent so far
---@field private is_still boolean
---@field private space Space
---@field private plans table<integer, Plan|false> by key; false for a lost place
---@field private hopeless table<State, boolean> for the search under way
---@field private job thread?
---@field private job_key integer?
---@field private spend fun(steps: integer) may wait for the next frame
---@field private pause_at number
local Search = {}
Search.__index = Search

local WON = { hauls = 0 }
-- A step is about as much work as pulling a catch by one tile.
local HOPE_STEPS, RIVALS_A_STEP = 25, 4
-- Places are ranked by the fewest hauls that a win through them can take, and then by how many
-- creatures are still wanted, which is less than this.
local RANKS_A_HAUL = 64

---The stored solution is a best one, and so is every tail of it.
---@private
---@param level Level
function Search:learn_solution(level)
  local s, before, visits = state.new(level), state.new(level), {}
  for press in level.solution:gmatch(".") do
    local is_a_haul = state.catch(s) ~= nil
    if is_a_haul or not self.is_still then
      local place = self.space:place_of(self.is_still and before or state.copy(s))
      place.move, place.is_a_haul = self.is_still and state.copy(s).line or press, is_a_haul
      visits[#visits + 1] = place
    end
    rules.play(s, press)
    before = is_a_haul and state.copy(s) or before
  end
  local plan = WON
  for i = #visits, 1, -1 do
    plan = self:remember(visits[i].key, visits[i], plan)
  end
end

---@param level Level
---@return Search
function Search.new(level)
  local search = { is_still = state.is_still(level), plans = {}, steps = 0, pause_at = math.huge }
  function search.spend(steps)
    search.steps = search.steps + steps
    if search.steps >= search.pause_at then
      coroutine.yield()
    end
  end
  search.space = (search.is_still and HaulSpace or PressSpace).new(level, search.spend)
  setmetatable(search, Search)
  if level.solution then
    search:learn_solution(level)
  end
  return search
end

---@private
---@param key integer
---@param by Place whose `move` is to be made there
---@param rest Plan
---@return Plan
function Search:remember(key, by, rest)
  self.plans[key] = { hauls = rest.hauls + (by.is_a_haul and 1 or 0), move = by.move, rest = rest }
  return self.plans[key] --[[@as Plan]]
end

---@private
---@param s State
---@return boolean
function Search:is_hopeless(s)
  if self.hopeless[s] == nil then
    self.hopeless[s] = next(reach.hopeless_counters(s)) ~= nil
    self.spend(HOPE_STEPS)
  end
  return self.hopeless[s]
end

---Whether another place is as far on, in no more hauls and with no more ink.
---@param family Place[]?
---@param place Place
---@return boolean
local function is_outdone(family, place)
  for _, other in ipairs(family or {}) do
    if other ~= place and other.hauls <= place.hauls then
      if digest.has_no_more_ink(other.digest, place.digest) then
        return true
      end
    end
  end
  return false
end

---A haul lands at most one creature, so the first win taken from the queues has the fewest hauls.
---@private
---@param root Place
function Search:explore(root)
  local plans, best, families = self.plans, {}, {}
  local queues, lowest, waiting, from = {}, math.maxinteger, 0, nil
  local function visit(place, move, hauls)
    local key, plan = place.key, plans[place.key]
    place.hauls = (from and from.hauls or 0) + hauls
    if plan == false or best[key] and best[key] <= place.hauls then
      return
    end
    best[key], place.parent, place.move, place.is_a_haul = place.hauls, from, move, hauls > 0
    if place.family then
      families[place.family] = families[place.family] or {}
      self.spend(#families[place.family] // RIVALS_A_STEP)
      if is_outdone(families[place.family], place) then
        return
      end
      add(families[place.family], place)
    end
    local wanted = plan and 0 or state.still_wanted(place.state)
    local rank = (place.hauls + (plan and plan.hauls or wanted)) * RANKS_A_HAUL + wanted
    local queue = queues[rank] or { first = 1, last = 0 }
    queue.last, waiting, lowest = queue.last + 1, waiting + 1, rank < lowest and rank or lowest
    queues[rank], queue[queue.last] = queue, place
  end

  self.hopeless = {}
  visit(root, nil, 0)
  while waiting > 0 do
    while not queues[lowest] or queues[lowest].first > queues[lowest].last do
      lowest = lowest + 1
    end
    local queue = queues[lowest]
    from, waiting = queue[queue.first], waiting - 1
    queue[queue.first], queue.first = false, queue.first + 1
    if lowest % RANKS_A_HAUL == 0 then
      local plan = plans[from.key] or WON
      plans[from.key] = plan
      while from.parent do
        plan, from = self:remember(from.parent.key, from, plan), from.parent
      end
      return
    elseif best[from.key] == from.hauls and not self:is_hopeless(from.state) then
      if not (from.family and is_outdone(families[from.family], from)) then
        self.space:expand(from, visit)
      end
    end
  end
  for key in next, best do
    plans[key] = false
  end
end

---Works on a position for some steps. Ask again to go on; asking about another starts afresh,
---though whatever has been proved is kept.
---@param s State
---@param steps integer
---@return Plan|false|nil plan false if the position is lost, and nil while that is not yet known
function Search:ask(s, steps)
  local forced = self.is_still and state.catch(s)
  s = state.copy(s)
  if forced then
    rules.play(s, "*")
  end
  local root = self.space:place_of(s)
  if self.plans[root.key] == nil and steps > 0 then
    if self.job_key ~= root.key then
      self.job, self.job_key = coroutine.create(Search.explore), root.key
    end
    self.pause_at = self.steps + steps
    assert(coresume(self.job, self, root))
    self.pause_at = math.huge
    if coroutine.status(self.job) == "dead" then
      self.job, self.job_key, self.hopeless = nil, nil, nil
    end
  end
  local plan = self.plans[root.key]
  return forced and plan and { hauls = plan.hauls + 1, move = "*", rest = plan } or plan
end

return Search

-- Finds buttons that take the hero through a stretch without a fall, by a best-first search.

local hero = require("tumble.rules.hero")
local stretches = require("tumble.stretches")
local terrain = require("tumble.rules.terrain")
local world = require("tumble.rules.world")

local search = {}

local GREED, MOST_TRIES, CROWDING, WAIT_FRAMES = 2.5, 12000, 2, 140
local SHORTEST_HOLD, LONGEST_HOLD = 8, 11 -- frames between changes of a stored route's buttons
local MOVES = {}
for _, steer in ipairs({ hero.RIGHT, 0, hero.LEFT }) do
  for _, action in ipairs({ 0, hero.JUMP, hero.ROLL }) do add(MOVES, steer | action) end
end

-- The ground never changes and a search asks the same of it over and over, so answers are kept.
local touches, answers = terrain.touches, setmetatable({}, { __mode = "k" })
---@diagnostic disable-next-line: duplicate-set-field
function terrain.touches(shapes, x, y, width, height)
  local known, box = answers[shapes], ((x * 4096 + y) * 16 + width) * 16 + height
  if not known then
    known = {}
    answers[shapes] = known
  end
  local answer = known[box]
  if answer == nil then
    answer = touches(shapes, x, y, width, height)
    known[box] = answer
  end
  return answer
end

---@type table<string, fun(it: any, level: TumbleWorld): boolean>
local IS_DONE = {
  shell = function(it) return it.is_taken end,
  battery = function(it, level) return level.hero.battery == it or it.is_spent end,
  socket = function(it) return it.is_powered end,
  goal = function(_, level) return level.is_won end,
  checkpoint = function(it, level)
    local player = level.hero
    return level.checkpoint == it and player.is_grounded and not player.is_ball
      and abs(player.x - it.x) < 16 and player.y + player.height == it.y + it.height
  end,
}

---Pixels from each open cell to the thing, round walls.
---@param level TumbleWorld
---@param thing TumbleThing
---@return table<integer, integer>
local function distances_to(level, thing)
  local first = (thing.y + 8) // 8 * 1000 + (thing.x + 8) // 8
  local distances, queue = { [first] = 0 }, { first }
  for _, cell in ipairs(queue) do
    for _, step in ipairs({ -1, 1, -1000, 1000 }) do
      local x, y = (cell + step) % 1000 * 8, (cell + step) // 1000 * 8
      if not distances[cell + step] and distances[cell] < 900 and y >= 0
        and not terrain.touches(level.terrain.solid, x + 3, y + 1, 1, 1) then
        distances[cell + step] = distances[cell] + 8
        add(queue, cell + step)
      end
    end
  end
  return distances
end

---States with one name are too alike to try both.
---@param level TumbleWorld
---@param aim integer
---@param is_timed boolean
---@return string
local function name_of(level, aim, is_timed)
  local it = level.hero
  return string.pack("<i2i2i2i2bbbbb", aim, it.x // 4, it.y // 5,
    is_timed and level.clock // 24 or 0, flr(it.speed_x + 0.5), flr(it.speed_y / 1.5),
    it.is_ball and 1 or 0, it.has_spin and 1 or 0, it.held & hero.JUMP)
end

---Leaves the world as it found it.
---@param part TumbleWorld
---@param stretch TumbleStretch the search stays near it
---@param aims TumbleThing[]
---@param hold integer frames between changes of the buttons
---@param is_timed boolean whether waiting can help; if not, the search can run out of states
---@return integer[]? moves
---@return string? failure
function search.find(part, stretch, aims, hold, is_timed)
  local keep, restore = stretches.keeper(part)
  local distances, beyond = {}, { [#aims] = 0 }
  for i, aim in ipairs(aims) do distances[i] = distances_to(part, aim) end
  for i = #aims - 1, 1, -1 do
    local cell = (aims[i].y + 8) // 8 * 1000 + (aims[i].x + 8) // 8
    beyond[i] = beyond[i + 1] + (distances[i + 1][cell] or 0) + 24
  end
  local start = { values = keep(), aim = 1, frames = 0 }
  local buckets, cheapest, seen, visits, furthest = { [0] = { start } }, 0, {}, {}, 1
  local failure = "gave up on"
  for _ = 1, is_timed and MOST_TRIES or math.maxinteger do
    while cheapest < 1e5 and #(buckets[cheapest] or {}) == 0 do cheapest = cheapest + 1 end
    local node = deli(buckets[cheapest] or {})
    if not node then
      failure = "no way to"
      break
    end
    for _, move in ipairs(MOVES) do
      restore(node.values)
      local aim, it = node.aim, part.hero
      for _ = 1, hold do
        if it.is_live then world.step(part, move) end
      end
      while aims[aim] and IS_DONE[aims[aim].class](aims[aim], part) do aim = aim + 1 end
      local name = name_of(part, aim, is_timed)
      if it.is_live and not seen[name] and stretches.is_near(stretch, it.x, it.y) then
        seen[name], furthest = true, max(furthest, aim)
        -- Each change of the buttons costs a little, which keeps the route tidy.
        local frames = node.frames + hold + (move ~= node.move and 4 or 0)
        local child = { parent = node, move = move, aim = aim, frames = frames, values = keep() }
        if not aims[aim] then
          local moves = {}
          while child.parent do add(moves, child.move, 1) child = child.parent end
          restore(start.values)
          return moves
        end
        -- A place costs more with each visit, so that a dead end does not hold the search.
        local cell = (it.y + it.height - 4) // 8 * 1000 + (it.x + 4) // 8
        local place = (cell * 64 + aim) * 2 + (it.is_grounded and 1 or 0)
        visits[place] = (visits[place] or 0) + 1
        local cost = flr(frames + GREED * ((distances[aim][cell] or 999) + beyond[aim])
          + CROWDING * visits[place] * (it.is_grounded and 1 or 4))
        buckets[cost], cheapest = buckets[cost] or {}, min(cheapest, cost)
        add(buckets[cost], child)
      end
    end
    if node ~= start then node.values = nil end
  end
  restore(start.values)
  local missed = aims[furthest]
  return nil, ("%s %s %d at %d, %d"):format(failure, missed.class, missed.id, missed.x, missed.y)
end

---Plays one stretch. Where the search fails it waits a while, as a lift may be far away, and
---tries again at another pace.
---@param level TumbleWorld
---@param stretch TumbleStretch
---@param takes_shells boolean
---@param play fun(move: integer, frames: integer)
local function play_stretch(level, stretch, takes_shells, play)
  local aims = stretches.aims(level, stretch, takes_shells)
  for hold = SHORTEST_HOLD, LONGEST_HOLD do
    local part = stretches.part(level, function(it)
      return it.id > stretch.from and it.id <= stretch.to and (takes_shells or it.class ~= "shell")
        or it.class == "door"
    end)
    local moves, failure = search.find(part, stretch, aims, hold, true)
    if moves then
      for _, move in ipairs(moves) do play(move, hold) end
      return
    end
    assert(hold < LONGEST_HOLD, failure)
    play(0, WAIT_FRAMES)
  end
end

---Prints a line of holds such as `18x12` for each stretch.
---@param name string
---@param takes_shells boolean
---@param is_retried boolean whether each stretch begins afresh at its lantern, as after a fall
function search.print_route(name, takes_shells, is_retried)
  local level = world.open(name)
  world.step(level, 0)
  if not is_retried then printh("0x1") end
  for _, stretch in ipairs(stretches.of(level)) do
    if is_retried then level = stretches.afresh(name, stretch) end
    local holds = {}
    play_stretch(level, stretch, takes_shells, function(move, frames)
      for _ = 1, frames do
        if level.is_won then break end
        world.step(level, move)
        assert(level.hero.is_live, "the hero falls in " .. stretch.name)
        local last = holds[#holds]
        if not last or last.move ~= move then last = add(holds, { move = move, frames = 0 }) end
        last.frames = last.frames + 1
      end
    end)
    for i, it in ipairs(holds) do holds[i] = it.move .. "x" .. it.frames end
    printh(table.concat(holds, " "))
  end
end

return search

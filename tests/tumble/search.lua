-- Finds buttons that take the hero through a level without a fall: a best-first search, from each
-- checkpoint to the next. Its aims are the map's objects in the order of their ids.

local hero = require("tumble.rules.hero")
local terrain = require("tumble.rules.terrain")
local world = require("tumble.rules.world")

local search = {}

local GREED, MOST_TRIES, NEARBY = 2.5, 60000, 120
local MOVES = {}
for _, steer in ipairs({ hero.RIGHT, 0, hero.LEFT }) do
  for _, action in ipairs({ 0, hero.JUMP, hero.ROLL }) do add(MOVES, steer | action) end
end

---@type table<string, fun(it: any, level: TumbleWorld): boolean>
local IS_DONE = {
  shell = function(it) return it.is_taken end,
  battery = function(it, level) return level.hero.battery == it end,
  socket = function(it) return it.is_powered end,
  goal = function(_, level) return level.is_won end,
  checkpoint = function(it, level)
    return level.checkpoint == it and level.hero.is_grounded and not level.hero.is_ball
  end,
}

---Pixels from each open cell to the thing, round walls and spikes.
---@param level TumbleWorld
---@param thing TumbleThing
---@return table<integer, integer>
local function distances_to(level, thing)
  local first = (thing.y + 8) // 8 * 1000 + (thing.x + 8) // 8
  local distances, queue = { [first] = 0 }, { first }
  for _, cell in ipairs(queue) do
    for _, step in ipairs({ -1, 1, -1000, 1000 }) do
      local x, y = (cell + step) % 1000 * 8, (cell + step) // 1000 * 8
      if not distances[cell + step] and distances[cell] < 700 and y >= 0
        and not terrain.touches(level.terrain.solid, x + 3, y + 1, 1, 1) then
        distances[cell + step] = distances[cell] + 8
        add(queue, cell + step)
      end
    end
  end
  return distances
end

---Returns functions that copy the fields of these tables to a list, and back.
---@param tables table[]
---@return fun(): any[]
---@return fun(values: any[])
local function keeper_of(tables)
  local FIXED = { id = 1, class = 1, kind = 1, object = 1, width = 1, trip = 1 }
  local owners, keys = {}, {}
  for _, owner in ipairs(tables) do
    for key in pairs(owner) do
      if not FIXED[key] and (owner.class ~= "shell" or key == "is_taken") then
        add(owners, owner)
        add(keys, key)
      end
    end
  end
  return function()
    local values = {}
    for i = 1, #keys do values[i] = owners[i][keys[i]] end
    return values
  end, function(values)
    for i = 1, #keys do owners[i][keys[i]] = values[i] end
  end
end

---A world that shares the things between two places with `level`, and lacks the rest.
---@param level TumbleWorld
---@param left integer
---@param right integer
---@return TumbleWorld
local function part_of(level, left, right)
  local part = {}
  for key, value in pairs(level) do part[key] = value end
  for _, list in ipairs({ "things", "platforms", "flowers", "bombs", "bodies" }) do
    part[list] = {}
    for _, it in ipairs(level[list]) do
      local x = it.object and it.object.x or left
      if x >= left and x <= right then add(part[list], it) end
    end
  end
  return part
end

---States with one name are too alike to try both.
---@param level TumbleWorld
---@param aim integer
---@return string
local function name_of(level, aim)
  local it = level.hero
  return string.pack("<i2i2i2i2bbbbb", aim, it.x // 4, it.y // 5, level.clock // 30,
    flr(it.speed_x + 0.5), flr(it.speed_y / 1.5), it.is_ball and 1 or 0, it.has_spin and 1 or 0,
    it.held & hero.JUMP)
end

---@param part TumbleWorld
---@param aims TumbleThing[]
---@param hold integer frames between changes of the buttons
---@return integer[] moves
local function find_moves(part, aims, hold)
  local keep, restore = keeper_of({ part, part.hero, unpack(part.things) })
  local distances, beyond = {}, { [#aims] = 0 }
  for i, aim in ipairs(aims) do distances[i] = distances_to(part, aim) end
  for i = #aims - 1, 1, -1 do
    local cell = (aims[i].y + 8) // 8 * 1000 + (aims[i].x + 8) // 8
    beyond[i] = beyond[i + 1] + (distances[i + 1][cell] or 0) + 24
  end
  local start = { values = keep(), aim = 1, frames = 0 }
  local buckets, cheapest, seen, furthest = { [0] = { start } }, 0, {}, 1
  for _ = 1, MOST_TRIES do
    while cheapest < 1e5 and #(buckets[cheapest] or {}) == 0 do cheapest = cheapest + 1 end
    local node = deli(buckets[cheapest])
    if not node then break end
    for _, move in ipairs(MOVES) do
      restore(node.values)
      local aim, it = node.aim, part.hero
      for _ = 1, hold do world.step(part, move) end
      while aims[aim] and IS_DONE[aims[aim].class](aims[aim], part) do aim = aim + 1 end
      local name = name_of(part, aim)
      if it.is_live and not seen[name] then
        seen[name], furthest = true, max(furthest, aim)
        -- Each change of the buttons costs a little, which keeps the route tidy.
        local frames = node.frames + hold + (move ~= node.move and 2 or 0)
        local child = { parent = node, move = move, aim = aim, frames = frames, values = keep() }
        if not aims[aim] then
          local moves = {}
          while child.parent do add(moves, child.move, 1) child = child.parent end
          restore(start.values)
          return moves
        end
        local cell = (it.y + it.height - 4) // 8 * 1000 + (it.x + 4) // 8
        local cost = flr(frames + GREED * ((distances[aim][cell] or 999) + beyond[aim]))
        buckets[cost], cheapest = buckets[cost] or {}, min(cheapest, cost)
        add(buckets[cost], child)
      end
    end
    if node ~= start then node.values = nil end
  end
  local missed = aims[furthest]
  error(("no way to %s %d at %d, %d"):format(missed.class, missed.id, missed.x, missed.y))
end

---Prints a line of holds such as `18x12` for each stretch between checkpoints.
---@param name string
---@param takes_shells boolean
---@param hold integer
function search.print_route(name, takes_shells, hold)
  local level, aims = world.open(name), {}
  world.step(level, 0)
  printh("0x1")
  for _, thing in ipairs(level.things) do
    if IS_DONE[thing.class] and (takes_shells or thing.class ~= "shell")
      and thing.object.name ~= "start" then
      add(aims, thing)
    end
    if #aims > 0 and (thing.class == "checkpoint" or thing.class == "goal") then
      local part = part_of(level, level.hero.x - NEARBY, thing.x + NEARBY)
      local holds = {}
      for _, move in ipairs(find_moves(part, aims, hold)) do
        for _ = 1, hold do
          if level.is_won then break end
          world.step(level, move)
          local last = holds[#holds]
          if not last or last.move ~= move then last = add(holds, { move = move, frames = 0 }) end
          last.frames = last.frames + 1
        end
      end
      for i, it in ipairs(holds) do holds[i] = it.move .. "x" .. it.frames end
      printh(table.concat(holds, " "))
      aims = {}
    end
  end
end

return search

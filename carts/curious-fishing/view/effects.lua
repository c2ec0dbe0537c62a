-- Short animations of what the rules report: a sting, a snip, a crate going to pieces.

local grid = require("curious-fishing.grid")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")

---@class Effect
---@field event Event
---@field kind { frames: integer, draw: fun(effect: Effect)? }
---@field x integer of the top left corner of the event's tile
---@field y integer
---@field look string? the sprite of the event's creature
---@field facing Direction
---@field age integer in frames

---@class fishing.view.effects
local effects = {}

local SHOCK_FRAMES, BITE_FRAMES, SHUT_FRAME, BURST_FRAME = 24, 8, 5, 4

---@type Effect[]
local running = {}

---Near its end a thing blinks out, since there are no half-tones to fade through.
---@param effect Effect
---@return boolean
local function is_blinked_out(effect)
  return effect.kind.frames - effect.age < 14 and effect.age % 4 < 2
end

---@param effect Effect
---@param age integer since the bones appeared
local function draw_sinking_bones(effect, age)
  if not is_blinked_out(effect) then
    local size = effect.event.creature.size
    local x, y = effect.x + size * 4 + sin(age / 40) * 1.5, effect.y + size * 4 + age * 0.15
    sprites.enlarged(sprites.BONES, 1, 1, x, y, size, min(age / 160, 0.12), effect.facing == "R")
  end
end

---@param x number
---@param y number
---@param turns number
---@param length number
local function draw_bolt(x, y, turns, length)
  line()
  for joint = 0, 3 do
    local bend, radius = turns + (joint % 2 - 0.5) * 0.07, length * (0.55 + joint * 0.2)
    line(x + cos(bend) * radius, y + sin(bend) * radius, joint < 3 and 10 or 7)
  end
end

---The victim jerks, and flashes between itself and its bones.
---@param effect Effect
local function draw_sting(effect)
  local age, size = effect.age, effect.event.creature.size
  if age >= SHOCK_FRAMES then
    return draw_sinking_bones(effect, age - SHOCK_FRAMES)
  end
  local x, y, phase = effect.x + age // 2 % 2 * 2 - 1, effect.y, age // 6
  if phase % 2 == 0 then
    sprites.silhouette(phase == 0 and 7 or 10)
    sprites.creature(effect.look, size, x, y, phase // 2, effect.facing)
    pal(0)
  else
    circfill(x + size * 4, y + size * 4, size * 4 + 1, theme.DEEP)
    draw_sinking_bones(effect, 0)
  end
  for bolt = 0, 4 do
    draw_bolt(effect.x + size * 4, y + size * 4, bolt / 5 + phase * 0.09, 5 + size * 4)
  end
end

---Two rows of teeth close on the tile, and the bones fall out.
---@param effect Effect
local function draw_bite(effect)
  if effect.age >= 2 * BITE_FRAMES then
    return draw_sinking_bones(effect, effect.age)
  end
  local gape = max(0, BITE_FRAMES - effect.age) * 0.7
  for x = effect.x - 2, effect.x + 6, 4 do
    local top, foot = effect.y - gape, effect.y + 8 + gape
    gfx.fill_triangle(x, top, x + 4, top, x + 2, top + 5, 7)
    gfx.fill_triangle(x + 1, foot, x + 5, foot, x + 3, foot - 5, 7)
  end
end

---A glint where the claws meet, and two cut ends that curl away.
---@param effect Effect
local function draw_snip(effect)
  local age, x, y = effect.age - SHUT_FRAME, effect.x + 4, effect.y + 3
  if age >= 0 and age < 9 then
    local long, short = 9 - age, (9 - age) // 2
    line(x - long, y, x + long, y, 7)
    line(x, y - long, x, y + short, 7)
    line(x - short, y - short, x + short, y + short, 10)
    line(x - short, y + short, x + short, y - short, 10)
  elseif age >= 9 and not is_blinked_out(effect) then
    for side = -1, 1, 2 do
      local end_x, end_y = x + side * age * 0.4, y - 4 + (age - 14) ^ 2 / 70
      local turns = side * age / 40
      line(end_x, end_y, end_x + cos(turns) * 2, end_y + sin(turns) * 2, 7)
      line(end_x + cos(turns + 0.1) * 4, end_y + sin(turns + 0.1) * 4)
    end
  end
end

---The crate bulges and cracks, and its four planks spin off and sink.
---@param effect Effect
local function draw_burst(effect)
  local age = effect.age - BURST_FRAME
  if age < 0 then
    return gfx.sprite(sprites.CRATE + 1, effect.x + 4, effect.y + 4, 0, 1 + effect.age * 0.15)
  end
  for plank = 0, is_blinked_out(effect) and -1 or 3 do
    local way, out = plank / 4 + 0.1, 4 + 7 * (1 - 0.88 ^ age)
    local x, y = effect.x + 4 + cos(way) * out, effect.y + 4 + sin(way) * out + age * age / 260
    local spin = (plank % 2 - 0.5) * (1 - 0.95 ^ age) * 1.6
    sprites.enlarged(sprites.PLANK, 1, 1, x, y, 1, way + 0.25 + spin)
  end
end

---@param effect Effect
local function draw_falling_strand(effect)
  if not is_blinked_out(effect) then
    local age, side = effect.age, effect.y // 8 % 2 * 2 - 1
    local x, y = effect.x + 4 + side * age * 0.15, effect.y + 4 + age * 0.25
    gfx.sprite(sprites.STINGER + age // 4 % 2, x, y, side * age / 130, 1 - age / 90)
  end
end

---The ink shrinks into the sponge.
---@param effect Effect
local function draw_soaking(effect)
  local along = effect.age / effect.kind.frames
  local step = grid.STEP[grid.direction(effect.event.tile, effect.event.creature.tile)]
  local across, down = grid.vector(step or 0)
  local x, y = effect.x + 4 + across * along * 7, effect.y + 4 + down * along * 7
  circfill(x, y, 4 - along * 4, theme.INK)
end

local BITE = { frames = 50, draw = draw_bite }
local KINDS = {
  kill_fish = { frames = 74, draw = draw_sting },
  crab_snip = { frames = 40, draw = draw_snip },
  break_debris = { frames = 54, draw = draw_burst },
  cut_stingers = { frames = 40, draw = draw_falling_strand },
  sponge_absorb = { frames = 14, draw = draw_soaking },
  drop_fish = { frames = 12 },
}

function effects.reset()
  running = {}
end

---@param event Event
---@param x integer
---@param y integer
---@param level Level
---@param facing Direction
function effects.start(event, x, y, level, facing)
  local kind = event.name == "kill_fish" and event.by and BITE or KINDS[event.name]
  if kind then
    local effect = { event = event, kind = kind, x = x, y = y, facing = facing, age = 0 }
    effect.look = event.creature and sprites.look_of(event.creature, level)
    add(running, effect)
  end
end

function effects.update()
  for i = #running, 1, -1 do
    running[i].age = running[i].age + 1
    if running[i].age >= running[i].kind.frames then
      table.remove(running, i)
    end
  end
end

---@return boolean
function effects.are_over()
  return #running == 0
end

---How the effects move a creature that is still on the board.
---@param creature Creature
---@return number across a dropped catch bumps into what stopped it
---@return number down
---@return number? pinch how far a crab's claws are shut
function effects.pose_of(creature)
  for _, effect in ipairs(running) do
    local event, age = effect.event, effect.age
    local is_a_drop = event.name == "drop_fish" or event.name == "crab_snip"
    if event.name == "crab_snip" and event.by.id == creature.id then
      return 0, 0, mid(0, min(age / SHUT_FRAME, (24 - age) / 6), 1)
    elseif is_a_drop and event.creature.id == creature.id and age < 12 then
      local column, row = grid.position(event.tile)
      local own_column, own_row = grid.position(creature.tile)
      local bump = -sin(age / 24) * 3
      local function towards(gap)
        return gap < 0 and -bump or gap >= creature.size and bump or 0
      end
      return towards(column - own_column), towards(row - own_row)
    end
  end
  return 0, 0
end

function effects.draw()
  for _, effect in ipairs(running) do
    if effect.kind.draw then
      effect.kind.draw(effect)
    end
  end
end

return effects

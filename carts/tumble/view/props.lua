-- How each class of thing is drawn.

local colours = require("tumble.colours")
local critter = require("tumble.things.critter")
local flower = require("tumble.things.flower")
local follow = require("tumble.view.follow")
local progress = require("tumble.progress")
local sprites = require("tumble.view.sprites")

---@class TumbleProps
local props = {}

local sheet = sprites.sheet
local FADING = { [colours.PINK] = colours.GOLD, [colours.BLUE] = colours.CREAM }
local DARING = {
  [colours.CREAM] = colours.PINK, [colours.GOLD] = colours.CREAM, [colours.ORANGE] = colours.RUST,
}
---@type table<string, fun(it: any, world: TumbleWorld, level: TumbleLevel)>
local DRAW = {}

---A dare is pink and glitters, so that nobody takes it for part of the trail.
function DRAW.shell(it, world, level)
  if it.is_taken then return end
  local is_old, is_dare = progress.has_shell(level, it.id), it.object.properties.dare
  local y = it.y + 0.5 + 1.4 * sin(world.clock / 70 - it.x / 90)
  if is_dare and not is_old then pal(DARING) end
  sheet:spr(is_old and sprites.OLD_SHELL or sprites.SHELL, it.x, y)
  pal(0)
  for spark = 1, is_dare and 3 or 0 do
    local turn = spark / 3 - world.clock / 150
    circfill(it.x + 8 + 8 * cos(turn), y + 8 + 8 * sin(turn), (world.clock // 10 + spark) % 2,
      colours.CREAM)
  end
end

---The lantern is raised on a longer post, so that a hero who starts under it does not hide it.
function DRAW.checkpoint(it, world)
  local is_lit = world.checkpoint == it
  sheet:spr(sprites.LANTERN + (is_lit and 1 or 0), it.x - 4, it.y - 8)
  rectfill(it.x - 3, it.y + 4, it.x, it.y + 15, colours.INK)
  rectfill(it.x - 2, it.y + 4, it.x - 1, it.y + 15, colours.RUST)
  line(it.x - 2, it.y + 4, it.x - 2, it.y + 14, colours.ORANGE)
  for ray = 1, is_lit and 6 or 0 do
    local turn = ray / 6 + world.clock / 300
    pset(it.x + 4.5 + 7 * cos(turn), it.y - 1.5 + 7 * sin(turn), colours.GOLD)
  end
end

function DRAW.goal(it, world)
  local x, y = it.x + 8, it.y + 5 + 2 * sin(world.clock / 100)
  if world.is_won then x, y = world.hero.x + 4, world.hero.y - 12 end
  for ray = 1, 8 do
    local turn, reach = ray / 8 + world.clock / 400, 14 + 2 * sin(world.clock / 40 + ray / 2)
    line(x + 10 * cos(turn), y + 10 * sin(turn), x + reach * cos(turn), y + reach * sin(turn),
      colours.GOLD)
  end
  sheet:spr(sprites.SCALLOP, x - 8, y - 8)
end

function DRAW.critter(it, world)
  local since = critter.DAZED_FRAMES - it.dazed_frames
  local is_dazed = it.dazed_frames > 0
  local squash = is_dazed and max(0.5 - since / 40, 0) * cos(since / 14) or 0
  local sprite = it.object.tile + (is_dazed and 0 or world.clock // 6 % 2)
  sprites.stand(world.map:tile(sprite).id, it.x + 6, it.y + 8, squash, it.is_returning)
  for star = 1, is_dazed and 3 or 0 do
    local turn = star / 3 + since / 30
    circfill(it.x + 6 + 6 * cos(turn), it.y - 3 + 2 * sin(turn), 0.5 - sin(turn), colours.GOLD)
  end
end

function DRAW.flower(it, world)
  local x, is_closing = it.x + 12, it.frames_open < flower.WARNING_FRAMES
  if it.frames_open == 0 then
    local sway = sin(world.clock / 80 + it.x / 70) / 40
    sheet:sprite(sprites.BUD + (it.is_stiff and 1 or 0), x, it.y + 5, sway, 1, 1, 1, false, false,
      8, 13)
    return
  end
  local opening, closing = 0.5 + it.age / 6, 0.5 + it.frames_open / 12
  local width = math.min(opening, 1 + max(10 - it.age, 0) / 30, closing)
  local petals = (it.is_stiff and sprites.STIFF_PETALS or sprites.PETALS)
    + it.age // (is_closing and 9 or 4) % 4 * 2
  if is_closing and it.frames_open // 5 % 2 == 0 then pal(FADING) end
  sheet:sprite(petals, x, it.y, 0, width, 2, 1, false, false, 16, 8, 1)
  pal(0)
end

function DRAW.cannon(it)
  local since = it.period - it.frames_to_fire
  local squash = max(14 - it.frames_to_fire, 0) / 50 - max(8 - since, 0) / 30
  sprites.stand(sprites.CANNON, it.x + 8, it.y + 16, squash, it.facing < 0)
end

function DRAW.bomb(it, world)
  if not it.is_live then return end
  sheet:spr(sprites.BOMB + it.x // 5 % 4, it.x - 5, it.y - 6)
  local turn = -it.x / 20
  circfill(it.x + 3 + 6 * cos(turn), it.y + 2 + 6 * sin(turn), world.clock // 3 % 2, colours.GOLD)
end

function DRAW.battery(it, world)
  if it.is_spent or world.hero.battery == it then return end
  sheet:spr(sprites.BATTERY, it.x, it.y - 1 + 1.4 * sin(world.clock / 60))
end

function DRAW.socket(it, world)
  if it.is_powered then
    sheet:spr(sprites.BATTERY, it.x, it.y - 2)
  elseif world.clock // 20 % 2 == 0 then
    rect(it.x + 5, it.y + 5, it.x + 10, it.y + 12, colours.LIME)
  end
  sheet:spr(sprites.SOCKET, it.x, it.y)
end

---A steel block with a band of warning stripes.
---@param it TumbleBox
---@param stripe integer
local function draw_block(it, stripe)
  local right, bottom = it.x + it.width - 1, it.y + it.height - 1
  rectfill(it.x, it.y, right, bottom, colours.SLATE)
  rect(it.x, it.y, right, bottom, colours.STEEL)
  line(it.x, it.y, right, it.y, colours.CREAM)
  for y = it.y + 4, bottom - 8, 4 do line(it.x + 3, y, right - 3, y, colours.PURPLE) end
  rectfill(it.x + 1, bottom - 5, right - 1, bottom - 1, colours.INK)
  for row = 1, 4 do
    for x = it.x + 1 + row, right - 3, 6 do line(x, bottom - row, x + 2, bottom - row, stripe) end
  end
end

function DRAW.mover(it)
  draw_block(it, it.object.properties.piston and colours.PINK or colours.GOLD)
end

function DRAW.door(it)
  draw_block(it, it.socket.is_powered and colours.LIME or colours.PINK)
  circfill(it.x + 4, it.y + 8, 2, it.socket.is_powered and colours.LIME or colours.PINK)
end

---What joins things to each other and to the ground goes behind them all.
---@type table<string, fun(it: any)>
local DRAW_LINK = {}

function DRAW_LINK.flower(it)
  local x, y = it.x + 12, it.y + 4
  local colour = it.frames_open > 0 and colours.LIME or colours.GREEN
  for dy = 0, it.stem - 5, 2 do
    local stem_x = x + sin(dy / 24) * 1.2
    rectfill(stem_x - 1, y + dy, stem_x, y + dy + 1, colour)
  end
  if not it.next then return end
  line()
  for i = 0, 8 do
    local vine_x = x + (it.next.x - it.x) * i / 8
    local vine_y = y + (it.next.y - it.y) * i / 8 - 6 * sin(i / 16)
    line(vine_x, vine_y, it.frames_open > 0 and it.age > i * 2 and colours.GOLD or colours.LIME)
    if i % 2 == 1 then rectfill(vine_x, vine_y + 1, vine_x + 1, vine_y + 2, colours.LIME) end
  end
end

function DRAW_LINK.mover(it)
  local trip, half_x, half_y = it.trip, it.width // 2, it.height // 2
  local x, y = trip.x + half_x, trip.y + half_y
  if it.object.properties.piston then
    local root_x, root_y = x - mid(-1, trip.dx, 1) * half_x, y - mid(-1, trip.dy, 1) * half_y
    rectfill(root_x - 2, root_y - 2, it.x + half_x + 1, it.y + half_y + 1, colours.STEEL)
  else
    rectfill(x - 1, y - 1, x + trip.dx, y + trip.dy, colours.SLATE)
    circfill(x, y, 2, colours.STEEL)
    circfill(x + trip.dx, y + trip.dy, 2, colours.STEEL)
  end
end

function DRAW_LINK.door(it)
  local y = it.socket.y + 14
  line(it.socket.x + 14, y, it.x, y, it.socket.is_powered and colours.LIME or colours.RUST)
end

---@param world TumbleWorld
---@param level TumbleLevel
function props.draw(world, level)
  for _, it in ipairs(world.things) do
    if DRAW_LINK[it.class] and follow.sees(it.x, it.y, 96) then DRAW_LINK[it.class](it) end
  end
  for _, it in ipairs(world.things) do
    if DRAW[it.class] and follow.sees(it.x, it.y, 40) then DRAW[it.class](it, world, level) end
  end
end

return props

-- The catch of every solved level, in a tank wider than the screen.

local Tank = require("curious-fishing.tank")
local Terrain = require("curious-fishing.view.terrain")
local app = require("curious-fishing.app")
local campaign = require("curious-fishing.campaign")
local input = require("curious-fishing.input")
local particles = require("curious-fishing.view.particles")
local sea = require("curious-fishing.view.sea")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.screens.aquarium
local aquarium = {}

local WIDTH = Tank.COLUMNS * 8
local FEED_BUTTON = { press = input.O, x = 2, y = 118, label = "feed" }
local GUIDE_BUTTON = { icon = sprites.POINT_DOWN, x = 61, y = 118, anchor = 0.5, label = "guide" }
local BACK_BUTTON = { press = input.X, x = 126, y = 118, anchor = 1, label = "back" }
local ADVICE = ui.field(8, 112, "centre", { outline = 0, height = 3 * ui.ROW })
local AIR_STONE_X = 196
---The most that are shown, so that a full tank is not a crush. There is one of each boss.
local ROOM_FOR = { fish = 48, crab = 7, squid = 10, patrol = 6, jellyfish = 5, sponge = 5 }

local terrain = Terrain.new(Tank.ground, Tank.COLUMNS, Tank.TOP, 1, {
  { name = "kelp", column = 2, row = 10 },
  { name = "wheel", column = 6, row = 12 },
  { name = "kelp", column = 9, row = 12 },
  { name = "coral", column = 12, row = 11 },
  { name = "kelp", column = 16, row = 9 },
  { name = "anchor", column = 22, row = 12 },
  { name = "coral", column = 23, row = 4 },
  { name = "kelp", column = 26, row = 12 },
  { name = "amphora", column = 28, row = 11 },
  { name = "kelp", column = 35, row = 8 },
})

---@type Tank
local tank
---@type table<Animal, string> a pufferfish swims like any fish
local looks
local shaker_x, view_x, shaken_at = 64.0, 0.0, -1.0

---@param x number
---@param y number
local function on_bite(x, y)
  particles.bubbles(x, y, 2)
  sfx("grab_fish")
end

---@param _ Level?
---@param returning boolean? from the guide, to the tank as it was
function aquarium.enter(_, returning)
  particles.reset(Tank.TOP)
  if returning then
    return
  end
  tank, looks, shaker_x, view_x = Tank.new(on_bite), {}, 64, 0
  local catch = campaign.catch()
  for round = 1, ROOM_FOR.fish do
    for _, kind in ipairs(campaign.KINDS) do
      if round <= min(catch[kind] or 0, ROOM_FOR[kind] or 1) then
        local look, size = sprites.parse_kind(kind)
        tank:add(look == "puffer" and "fish" or look, size)
        looks[tank.animals[#tank.animals]] = look
      end
    end
  end
end

local function move_shaker()
  local pointer_x = input.pointing and pointer.position()
  if pointer_x then
    local edge_push = max(0, pointer_x - 108) + min(0, pointer_x - 20)
    view_x = mid(0, view_x + edge_push * 0.1, WIDTH - 128)
    shaker_x = view_x + pointer_x
  else
    shaker_x = shaker_x + (btn(input.RIGHT) and 1.5 or 0) - (btn(input.LEFT) and 1.5 or 0)
    view_x = view_x + (mid(0, shaker_x - 64, WIDTH - 128) - view_x) * 0.1
  end
  shaker_x = mid(6, shaker_x, WIDTH - 7)
end

function aquarium.update()
  move_shaker()
  if input.cancelled() or ui.clicked(BACK_BUTTON) then
    app.go("title")
  elseif input.tapped(input.DOWN) or input.tapped(input.UP) or ui.clicked(GUIDE_BUTTON) then
    sfx("menu_select")
    app.go("guide")
  elseif btnp(input.O) and time() - shaken_at > 0.15 or pointer.pressed() then
    shaken_at = time()
    for _ = 1, 3 do
      tank:feed(shaker_x + rnd(10) - 5, Tank.TOP + rnd(4))
    end
    sfx("hook_move")
  end
  if rnd(10) < 1 then
    particles.bubbles(AIR_STONE_X, 118, 1)
  end
  tank.visitor_x = view_x + 64
  tank:update()
  particles.update()
end

---@param animal Animal
local function draw_animal(animal)
  local x, y = animal.x - animal.size * 4 + 0.5, animal.y - animal.size * 4 + 0.5
  if x < view_x - 17 or x > view_x + 129 then
    return
  end
  local kicking = abs(animal.dx) + abs(animal.dy) > 0.25
  local frame = kicking and animal.glide // 5 % 2 or animal.glide // 40 % 2
  if animal.species == "jellyfish" then
    spr(sprites.STINGER_TIP + frame, x, y + 8)
  end
  sprites.creature(looks[animal], animal.size, x, y, frame, animal.dx > 0 and "R" or "L")
end

function aquarium.draw()
  theme.use(1)
  sea.draw_sky(0, Tank.TOP)
  sea.draw_water(Tank.TOP, view_x)
  sea.draw_waves(Tank.TOP, view_x)
  camera(view_x, 0)
  terrain:draw_scenery()
  terrain:draw_rock()
  for _, flake in ipairs(tank.food) do
    local x = flake.x + sin(flake.y / 16)
    rectfill(x, flake.y, x + 1, flake.y, flake.frames // 20 % 2 == 0 and 15 or 10)
  end
  foreach(tank.animals, draw_animal)
  particles.draw()
  sprites.outlined(sprites.SHAKER, shaker_x - 4, time() - shaken_at < 0.1 and 6 or 3)
  camera()
  if #tank.animals == 0 then
    ui.write(ADVICE, 28, 7, "empty_tank")
  end
  foreach({ FEED_BUTTON, GUIDE_BUTTON, BACK_BUTTON }, ui.button)
end

return aquarium

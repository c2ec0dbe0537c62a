-- Fishing from a level's jetty. The rules are in angling.lua.

local angling = require("tumble.angling")
local colours = require("tumble.colours")
local follow = require("tumble.view.follow")
local hero = require("tumble.rules.hero")
local menu = require("tumble.view.menu")
local outing = require("tumble.outing")
local particles = require("tumble.view.particles")
local progress = require("tumble.progress")
local scene = require("tumble.view.scene")
local screens = require("tumble.screens")
local sprites = require("tumble.view.sprites")
local ui = require("tumble.view.ui")

---@class TumbleFishing: TumbleScreen
---@field cast TumbleCast
local fishing = {}

local SPLASH = {
  colours = { colours.CREAM, colours.AQUA }, count = 7, speed = 1.3, frames = 20, radius = 1,
  gravity = 0.1,
}
local SPEECHES = { waiting = "wait", biting = "strike", reeling = "reel" }
local SOUNDS = { reeling = "tug", early = "lost" }
local CAST_PIXELS, DEAF_FRAMES = 38, 20

local choices ---@type TumbleMenu
local news ---@type string?
local seat_x, seat_y, dip = 0, 0, 0

local function cast_line()
  fishing.cast = angling.cast(outing.level, progress.now.fish)
  sfx("cast")
end

local function stop_fishing()
  screens.go("play")
end

local function open_book()
  screens.go("book", function() screens.go("fishing") end)
end

---@param pond MapObject? without one, it goes on as it was left
function fishing.enter(pond)
  if not pond then return end
  seat_x, seat_y = flr(pond.x + pond.width) - 6, flr(pond.y + pond.height)
  hero.place(outing.world.hero, { x = seat_x, y = seat_y, width = 0, height = 0 })
  follow.snap(outing.world)
  choices = { chosen = 1, back = stop_fishing, choices = {
    menu.button("again", 1, 113, 52, cast_line), menu.button("book", 53, 113, 47, open_book),
    menu.button("stop", 100, 113, 27, stop_fishing),
  } }
  cast_line()
end

function fishing.update()
  local cast = fishing.cast
  outing.step(0)
  dip = dip * 0.88
  local happened = angling.step(cast, btnp(4) == true or pointer.pressed())
  if happened then
    sfx(SOUNDS[happened] or happened)
    dip = happened == "nibble" and 2 or 5
    if happened ~= "nibble" then particles.spray(SPLASH, seat_x + CAST_PIXELS, seat_y + 2) end
    if happened == "caught" then news = progress.land_fish(cast.fish, cast.cm) end
  elseif SPEECHES[cast.stage] then
    if btnp(5) then stop_fishing() end
  elseif cast.frames > DEAF_FRAMES then -- so that one press too many does not hide the catch
    menu.update(choices)
  end
end

---@param cast TumbleCast
---@param x number
local function draw_shadow(cast, x)
  local size = cast.is_rare and 7 or 4
  x = x + size + (cast.stage == "waiting" and min((cast.bite_at - cast.frames) / 8, 22) or 0) - dip
  ovalfill(x - size, seat_y + 8, x + size, seat_y + 9 + size / 2, colours.NAVY)
  gfx.fill_triangle(x + size - 1, seat_y + 10, x + size + 4, seat_y + 7 + sin(time() * 3),
    x + size + 4, seat_y + 14 + sin(time() * 3), colours.NAVY)
end

local function draw_angler()
  local cast = fishing.cast
  local is_taut = cast.stage == "biting" or cast.stage == "reeling"
  local flown = cast.stage == "waiting" and min(cast.frames / angling.FLIGHT_FRAMES, 1) or 1
  local tip_x, tip_y = seat_x - 6 + 22 * sqrt(flown), seat_y - 20 + (is_taut and 5 + dip or 0)
  line(seat_x + 3, seat_y - 4, tip_x, tip_y, colours.ORANGE)
  sprites.stand(cast.stage == "caught" and sprites.RISE or sprites.SIT, seat_x, seat_y, 0)
  if not SPEECHES[cast.stage] then return end
  local x = seat_x + CAST_PIXELS * flown + (is_taut and 3 * sin(time() * 2) or 0)
  local y = seat_y + 2 + dip + 26 * sin(flown / 2) - 16 * (1 - flown) + (is_taut and 3 or 0)
  if flown == 1 then draw_shadow(cast, x) end
  line(tip_x, tip_y, x, y - 2, colours.CREAM)
  sprites.sheet:spr(sprites.FLOAT, x - 8, y - 8)
  if cast.stage == "biting" then ui.label("!", x, y - 22, colours.GOLD) end
end

---@param cast TumbleCast
local function draw_reel(cast)
  local left, width, y = 18, 92, 36
  ui.panel(left - 4, y - 4, width + 8, 20)
  rectfill(left, y, left + width, y + 5, colours.PURPLE)
  rectfill(left + (cast.green - cast.green_reach) * width, y,
    left + (cast.green + cast.green_reach) * width, y + 5, colours.LIME)
  local x = left + angling.marker(cast) * width
  rectfill(x - 2, y - 2, x + 2, y + 7, colours.INK)
  rectfill(x - 1, y - 2, x + 1, y + 7, colours.CREAM)
  for i = 1, cast.tugs do circfill(left + i * 6 - 4, y + 11, 1, colours.LIME) end
  for i = 0, cast.slips do print("♥", left + width - 6 - i * 7, y + 9, colours.PINK) end
end

---@param cast TumbleCast
local function draw_catch(cast)
  local kind = (outing.number - 1) * #outing.level.fish
  while outing.level.fish[kind % #outing.level.fish + 1] ~= cast.fish do kind = kind + 1 end
  ui.panel(14, 2, 100, 60, cast.is_rare and colours.PURPLE or colours.BLUE)
  ui.label(text.get(cast.fish), 64, 5, cast.is_rare and colours.GOLD or colours.CREAM)
  local wriggle = max(1 - cast.frames / 50, 0) * sin(cast.frames / 12) / 16
  sprites.fish:sprite(kind, 64, 32, wriggle, min(cast.frames / 4, 2))
  ui.label(text.get("cm", cast.cm), 19, 49, colours.CREAM, "left")
  local remark = news or cast.is_rare and "rare"
  if remark then ui.label(text.get(remark), 109, 49, colours.GOLD, "right") end
end

function fishing.draw()
  local cast = fishing.cast
  scene.draw(draw_angler)
  if cast.stage == "caught" then
    draw_catch(cast)
  else
    ui.speech(SPEECHES[cast.stage] or cast.stage, 1)
  end
  if cast.stage == "reeling" then draw_reel(cast) end
  if not SPEECHES[cast.stage] and cast.frames > DEAF_FRAMES then menu.draw(choices) end
end

return fishing

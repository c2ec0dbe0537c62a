-- The credits, rolling up through the night sea. They are also the ending.

local app = require("curious-fishing.app")
local backdrop = require("curious-fishing.view.backdrop")
local campaign = require("curious-fishing.campaign")
local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local sound = require("curious-fishing.sound")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.screens.about
local about = {}

local SURFACE, WINDOW_TOP, WINDOW_BOTTOM = 30, 36, 115
local SPEED, FIRST_SCROLL, WAIT_SECONDS = 0.12, -2, 3
local BACK_BUTTON = { icon = sprites.BUTTON_X, x = 126, y = 119, anchor = 1, label = "back" }
local PARAGRAPH = { width = 110 }
local LINE = { outline = 0, align = "centre", moving = true }
local FONT_CREDITS = { "PICO-8 (Lexaloffle)", "Fusion Pixel", "Nunito", "Noto" }

---@type { y: integer, words: string, colour: integer, kind: string?, language: string? }[]
local roll = {}
local scroll, last_scroll, opened_at = 0.0, 0, 0.0
---@type Level? the last boss, when this is the ending
local finale

---@param lines string[]
---@param colour integer
---@param gap integer above them
---@param kind string? a creature to show beside them
local function append(lines, colour, gap, kind)
  for i, words in ipairs(lines) do
    local y = (#roll > 0 and roll[#roll].y + text.line_height() or 0) + (i == 1 and gap or 0)
    add(roll, { y = y, words = words, colour = colour, kind = kind })
  end
end

---@param level Level
---@param ending boolean?
function about.enter(level, ending)
  roll, scroll, opened_at, finale = {}, FIRST_SCROLL, time(), ending and level or nil
  for _, key in ipairs({ "game", "design", "made" }) do
    append(text.wrap(key, PARAGRAPH), 10, #roll > 0 and 6 or 0)
    append(text.wrap(key .. " note", PARAGRAPH), 7, 1)
  end
  append(text.wrap("fonts", PARAGRAPH), 10, 6)
  append(FONT_CREDITS, 7, 1)
  for place = #roll - #FONT_CREDITS + 1, #roll do
    roll[place].language = "en"
  end
  local found = campaign.catch()
  if next(found) then
    append(text.wrap("cast", PARAGRAPH), 10, 12)
  end
  for _, kind in ipairs(campaign.KINDS) do
    if found[kind] then
      append({ text.get(kind) }, 7, 7, kind)
    end
  end
  local solved, pars = campaign.totals()
  append(text.wrap("thanks", PARAGRAPH), 10, 48)
  append(text.wrap("score", PARAGRAPH, solved, #campaign.levels, pars), 12, 3)
  last_scroll = roll[#roll].y - 46
  sound.music("music_credits")
end

function about.update()
  local push = (btn(input.DOWN) and 1.5 or 0) - (btn(input.UP) and 1.5 or 0) - pointer.wheel() * 8
  local rolling = time() > opened_at + WAIT_SECONDS
  scroll = mid(FIRST_SCROLL, scroll + (rolling and SPEED or 0) + push, last_scroll)
  local finished = input.tapped(input.O) and scroll == last_scroll
  if finished or input.cancelled() or ui.clicked(BACK_BUTTON) then
    app.go(finale and "select" or "title", finale and (campaign.after(finale) or finale))
  end
end

function about.draw()
  theme.use(3)
  backdrop.draw(SURFACE, 6, { cheering = finale ~= nil })
  clip(0, WINDOW_TOP, 128, WINDOW_BOTTOM - WINDOW_TOP)
  for _, entry in ipairs(roll) do
    local y = WINDOW_TOP + entry.y - flr(scroll)
    LINE.colour = (y < WINDOW_TOP or y > WINDOW_BOTTOM - 11) and theme.SHALLOWS or entry.colour
    LINE.language = entry.language
    if y > 0 and y < 128 then
      local width = text.print(entry.words, entry.kind and language.mirror(72, 0) or 64, y, LINE)
      if entry.kind then
        local species, size = sprites.parse_kind(entry.kind)
        local x = language.mirror(68 - width // 2 - size * 8, size * 8)
        sprites.creature(species, size, x, y + 5 - size * 4, sprites.frame(entry.y / 7))
      end
    end
  end
  clip()
  ui.button(BACK_BUTTON)
end

return about

-- The credits, rolling up through the night sea. They also close the ending.

local app = require("curious-fishing.app")
local backdrop = require("curious-fishing.view.backdrop")
local campaign = require("curious-fishing.campaign")
local input = require("curious-fishing.input")
local sound = require("curious-fishing.sound")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.screens.about
local about = {}

local SURFACE, WINDOW_TOP, WINDOW_BOTTOM = 30, 36, 115
local SPEED, FIRST_SCROLL, WAIT_SECONDS = 0.12, -2, 3
local BACK_BUTTON = { press = input.X, x = 126, y = 119, anchor = 1, label = "back" }
local PARAGRAPH = { width = 110 }
local LINE = { outline = 0, align = "centre", moving = true }
local FONT_CREDITS = { "PICO-8 (Lexaloffle)", "Fusion Pixel", "Nunito", "Noto" }

---@type { y: integer, words: string, colour: integer, language: string? }[]
local roll = {}
local scroll, last_scroll, opened_at = 0.0, 0, 0.0
local is_ending = false

---@param lines string[]
---@param colour integer
---@param gap integer above them
local function append(lines, colour, gap)
  for i, words in ipairs(lines) do
    local y = (#roll > 0 and roll[#roll].y + text.line_height() or 0) + (i == 1 and gap or 0)
    add(roll, { y = y, words = words, colour = colour })
  end
end

---@param _ Level?
---@param ending boolean?
function about.enter(_, ending)
  roll, scroll, opened_at, is_ending = {}, FIRST_SCROLL, time(), ending == true
  for _, key in ipairs({ "game", "design", "made" }) do
    append(text.wrap(key, PARAGRAPH), 10, #roll > 0 and 6 or 0)
    append(text.wrap(key .. " note", PARAGRAPH), 7, 1)
  end
  append(text.wrap("fonts", PARAGRAPH), 10, 6)
  append(FONT_CREDITS, 7, 1)
  for place = #roll - #FONT_CREDITS + 1, #roll do
    roll[place].language = "en"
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
    if is_ending then
      app.go_on()
    else
      app.go("title")
    end
  end
end

function about.draw()
  theme.use(3)
  backdrop.draw(SURFACE, 6, { cheering = is_ending })
  clip(0, WINDOW_TOP, 128, WINDOW_BOTTOM - WINDOW_TOP)
  for _, entry in ipairs(roll) do
    local y = WINDOW_TOP + entry.y - flr(scroll)
    LINE.colour = (y < WINDOW_TOP or y > WINDOW_BOTTOM - 11) and theme.SHALLOWS or entry.colour
    LINE.language = entry.language
    if y > 0 and y < 128 then
      text.print(entry.words, 64, y, LINE)
    end
  end
  clip()
  ui.button(BACK_BUTTON)
end

return about

-- The credits, rolling up through the night sea. They are also the ending.

local app = require("curious-fishing.app")
local backdrop = require("curious-fishing.view.backdrop")
local campaign = require("curious-fishing.campaign")
local input = require("curious-fishing.input")
local sound = require("curious-fishing.sound")
local sprites = require("curious-fishing.view.sprites")
local strings = require("curious-fishing.strings")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

local about = {}

local SURFACE, WINDOW_TOP, WINDOW_BOTTOM = 30, 36, 120
local TEXT_WIDTH, SPEED, FIRST_SCROLL, WAIT_SECONDS = 92, 0.12, -2, 3
local BACK_BUTTON = { icon = sprites.BUTTON_X, x = 99, y = 3, label = strings.back }

---@type { y: integer, text: string, colour: integer, kind: string? }[]
local roll = {}
local scroll, last_scroll, opened_at = 0.0, 0, 0.0
---@type Level? the last boss, when this is the ending
local finale

---@param text string
---@param colour integer
---@param gap integer above it
---@param kind string? a creature to show beside it
local function append(text, colour, gap, kind)
  for i, part in ipairs(ui.wrap(text, TEXT_WIDTH)) do
    local y = (#roll > 0 and roll[#roll].y + ui.LINE_HEIGHT or 0) + (i == 1 and gap or 0)
    add(roll, { y = y, text = part, colour = colour, kind = kind })
  end
end

---@param level Level
---@param ending boolean?
function about.enter(level, ending)
  roll, scroll, opened_at, finale = {}, FIRST_SCROLL, time(), ending and level or nil
  for _, credit in ipairs(strings.credits) do
    append(credit[1], 10, #roll > 0 and 9 or 0)
    append(credit[2], 7, 2)
  end
  local found = campaign.catch()
  if next(found) then
    append(strings.cast, 10, 12)
  end
  for _, kind in ipairs(campaign.KINDS) do
    if found[kind] then
      append(strings.kinds[kind][1], 7, 9, kind)
    end
  end
  local solved, pars = campaign.totals()
  append(strings.thanks, 10, 48)
  append(strings.score:format(solved, #campaign.levels, pars), 12, 3)
  last_scroll = roll[#roll].y - 42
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
    local fading = y < WINDOW_TOP + 2 or y > WINDOW_BOTTOM - 8
    if entry.kind then
      local species, size = sprites.parse_kind(entry.kind)
      sprites.creature(species, size, 44 - size * 4, y + 2 - size * 4, sprites.frame(entry.y / 7))
      ui.text(entry.text, 56, y, fading and theme.SHALLOWS or entry.colour)
    elseif y > 0 and y < 128 then
      ui.centred(entry.text, y, fading and theme.SHALLOWS or entry.colour)
    end
  end
  clip()
  ui.button(BACK_BUTTON)
end

return about

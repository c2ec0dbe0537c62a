-- The cabinet's front: the page's title, a strip for each control, and two lines of help.

local controls = require("jukebox.controls")
local paint = require("jukebox.paint")

---@class jukebox.panel
local panel = { TOP = 56 }

local LEFT, WIDTH = 8, 112
local STRIPS_TOP, STRIP_HEIGHT, STRIP_COUNT = 71, 8, 5
local WIDGET_LEFT = LEFT + WIDTH - controls.WIDGET_WIDTH - 4
local HELP_TOP = 112
local BUTTONS_HELP = "⬅️➡️ page   ⬇️ controls"

---@param y integer
---@param count integer how many controls the page has
---@return integer? row 0 for the title
function panel.row_at(y, count)
  local row = math.max(0, (y - STRIPS_TOP) // STRIP_HEIGHT + 1)
  return y >= panel.TOP and row <= count and row or nil
end

---@param x integer
---@return number
function panel.widget_share(x)
  return (x - WIDGET_LEFT) / (controls.WIDGET_WIDTH - 1)
end

local function draw_title(title, selected, number, count)
  local top = panel.TOP
  line(LEFT, top, LEFT + WIDTH - 1, top, 6)
  rrectfill(LEFT + 1, top + 2, WIDTH - 2, 12, 2, selected and 8 or 1)
  paint.centred("\6w" .. title, 64, top + 5, selected and 2 or 0)
  paint.centred("\6w" .. title, 64, top + 4, 7)
  local sway = selected and flr(time() * 2) % 2 or 0
  paint.arrow(LEFT + 6 - sway, top + 7, -1, selected and 10 or 13)
  paint.arrow(LEFT + WIDTH - 7 + sway, top + 7, 1, selected and 10 or 13)
  for place = 1, count do
    local x = 64 - count * 3 + (place - 1) * 6 + 1
    line(x, top + 12, x + 3, top + 12, place == number and 10 or selected and 2 or 13)
  end
end

---@param control Control
local function draw_strip(control, y, selected)
  rrectfill(LEFT + 1, y, WIDTH - 2, STRIP_HEIGHT - 1, 1, selected and 7 or 15)
  if selected then
    paint.arrow(LEFT + 5, y + 3, 1, 8)
  end
  print(control.label, LEFT + 8, y + 1, selected and 1 or 2)
  control:draw(WIDGET_LEFT, y, selected)
end

---A speaker's cloth takes the room that a short page leaves.
local function draw_grille(top)
  fillp(0x8282)
  rrectfill(LEFT + 1, top, WIDTH - 2, HELP_TOP - 1 - top, 1, 4 * 16)
  fillp()
end

---@param help string
---@param code Code
local function draw_help(help, code)
  rrectfill(LEFT + 1, HELP_TOP, WIDTH - 2, 15, 1, 0)
  paint.centred(help, 64, HELP_TOP + 2, 6)
  paint.centred(type(code) == "string" and code or code(), 64, HELP_TOP + 8, 11)
end

---@param page Page
---@param row integer
---@param number integer
---@param count integer
function panel.draw(page, row, number, count)
  rectfill(LEFT, panel.TOP, LEFT + WIDTH - 1, 127, 2)
  draw_title(page.title, row == 0, number, count)
  for index, control in ipairs(page.controls) do
    draw_strip(control, STRIPS_TOP + (index - 1) * STRIP_HEIGHT, index == row)
  end
  if #page.controls < STRIP_COUNT then
    draw_grille(STRIPS_TOP + #page.controls * STRIP_HEIGHT)
  end
  local caption = page.controls[row] or { help = page.about, code = BUTTONS_HELP }
  draw_help(caption.help, caption.code)
end

return panel

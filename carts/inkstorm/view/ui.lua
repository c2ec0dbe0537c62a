-- Panels, lines of text and menus, for every device.

local colours = require("inkstorm.colours")
local steering = require("inkstorm.steering")

---@class InkUi
local ui = {}

local ROW = 11
local style = { outline = colours.SPACE, width = 122, wrap = false }

---A line across the screen.
---@param words string
---@param y number
---@param colour integer
---@param align string?
---@param margin integer?
function ui.line(words, y, colour, align, margin)
  margin = margin or 2
  style.colour, style.align, style.width = colour, align or "centre", 128 - 2 * margin
  text.print(words, margin, y, style)
end

---@param top integer
---@param bottom integer
function ui.panel(top, bottom)
  rrectfill(2, top, 124, bottom - top, 4, colours.SPACE)
  rrect(2, top, 124, bottom - top, 4, colours.INK)
end

---Darkens a band of the screen, so that words on it stand clear of the shots.
---@param top integer
---@param bottom integer
function ui.shade(top, bottom)
  for y = top, bottom do
    fillp((y < top + 2 and top > 0 or y > bottom - 2 and bottom < 127)
      and 0x5a5a + 0.5 or 0x0100 + 0.5)
    line(0, y, 127, y, colours.SPACE)
  end
  fillp()
end

---@class InkRow
---@field label fun(): string
---@field choose fun(step: integer) the step is -1 for left, and otherwise 1
---@field turns boolean? whether left and right choose it too

---@class InkMenu
---@field rows InkRow[]
---@field top integer
---@field chosen integer

---@param menu InkMenu
function ui.update_menu(menu)
  local before = menu.chosen
  local step = (btnp(3) and 1 or 0) - (btnp(2) and 1 or 0)
  menu.chosen = (menu.chosen + step - 1) % #menu.rows + 1
  local _, y = pointer.position()
  local pointed = y and (y - menu.top) // ROW + 1 or 0
  local is_on_row = menu.rows[pointed] ~= nil
  if is_on_row and (pointer.moved() or pointer.pressed()) then menu.chosen = pointed end
  if menu.chosen ~= before then sfx("move") end
  local row = menu.rows[menu.chosen]
  local turn = row.turns and (btnp(0) and -1 or btnp(1) and 1)
  if turn or steering.pressed(4) or is_on_row and pointer.pressed() then
    sfx("choose")
    row.choose(turn or 1)
  end
end

---@param menu InkMenu
function ui.draw_menu(menu)
  for i, row in ipairs(menu.rows) do
    local y, label = menu.top + (i - 1) * ROW, row.label()
    ui.line(label, y, i == menu.chosen and colours.GOLD or colours.WHITE)
    if i == menu.chosen then
      local reach = text.extent(label) // 2 + 7
      spr(0, 60 - reach, y + 2)
      spr(0, 60 + reach, y + 2)
    end
  end
end

---@param key string
---@param choose fun(step: integer)
---@return InkRow
function ui.row(key, choose)
  return { label = function() return text.get(key) end, choose = choose }
end

return ui

-- Buttons and words. A screen lists its buttons, which then work by pointer, touch and pad.

local c = require("fish-tank.view.colours")

---@class TankButton
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field press fun()
---@field icon string?
---@field label string?
---@field hint string? shown in the top line while it is chosen
---@field is_on boolean?
---@field paint fun(button: TankButton)? in place of an icon or a label
---@field on_focus fun()? when the pad reaches it

---@class Widgets
local widgets = { x = 64.0, y = 56.0, idle_frames = 0, was_let_go = false }

widgets.BAR = 117 -- the top of the row of buttons under the tank
local ICONS = {} ---@type table<string, integer>
for i, name in ipairs(split("feed,fish,build,arrange,sand,water,light,panels,sandbox,back,bigger,"
  .. "flip,remove,yes,no,cursor,flakes,pellets,worms,wafers,less,more")) do
  ICONS[name] = 95 + i
end
local ASLEEP_FRAMES = 10 * 60
local chosen, is_pointing, is_roaming, was_held, speed = 1, false, false, false, 0.0
local is_using = false
local style = { font = "small", line_height = 6 }

---@param words string
---@param x number
---@param y number
---@param colour integer
---@param align string?
---@param width integer? to wrap at
---@param height integer? that it must keep within
---@return integer width, integer height
function widgets.write(words, x, y, colour, align, width, height)
  style.colour, style.align, style.width, style.height = colour, align or "left", width, height
  local wide, high = text.print(words, x, y, style)
  return wide, high
end

---@param name string
---@param x number
---@param y number
function widgets.icon(name, x, y)
  spr(ICONS[name], x, y)
end

---A tick or a cross goes with the colour, so that nothing is told by colour alone.
---@param words string
---@param y integer
---@param is_good boolean
function widgets.verdict(words, y, is_good)
  widgets.icon(is_good and "yes" or "no", 4, y - 1)
  widgets.write(words, 13, y, is_good and c.LEAF or c.RED, "left", 112, 6)
end

---@param top integer
---@param title string
function widgets.panel(top, title)
  rrectfill(2, top, 124, 116 - top, 2, c.BLACK)
  widgets.write(title, 5, top + 3, c.YELLOW, "left", 120, 6)
end

---@param index integer
---@param roams boolean? to give the pad the cursor in the tank
function widgets.focus(index, roams)
  chosen, is_roaming, is_using = index, roams or false, false
end

---A button in the bottom row, which has nine places.
---@param place integer
---@param icon string
---@param press fun()
---@param is_on boolean?
---@return TankButton
function widgets.tool(place, icon, press, is_on)
  return { x = 14 * place - 13, y = widgets.BAR, width = 14, height = 11, icon = icon,
    hint = text.get("hint_" .. icon), press = press, is_on = is_on }
end

---@param button TankButton
---@return boolean
local function is_under_cursor(button)
  return widgets.x >= button.x and widgets.x < button.x + button.width
    and widgets.y >= button.y and widgets.y < button.y + button.height
end

---The nearest button that lies that way.
---@param buttons TankButton[]
---@param dx integer
---@param dy integer
---@return integer?
local function neighbour(buttons, dx, dy)
  local from, best, least = buttons[chosen], nil, math.huge
  for i, to in ipairs(buttons) do
    local x = to.x - from.x + (to.width - from.width) / 2
    local y = to.y - from.y + (to.height - from.height) / 2
    local along, aside = x * dx + y * dy, abs(x * dy + y * dx)
    local cost = along + aside * (dx == 0 and 0.05 or 9)
    if along > 2 and (dx == 0 or aside < 4) and cost < least then best, least = i, cost end
  end
  return best
end

---@param screen TankScreen
---@param buttons TankButton[]
local function follow_pad(screen, buttons)
  if is_roaming then
    speed = btn() & 15 ~= 0 and min(speed + 0.08, 1.6) or 0.4
    widgets.x = mid(3, widgets.x + (btn(1) and speed or btn(0) and -speed or 0), 124)
    widgets.y = mid(12, widgets.y + (btn(3) and speed or btn(2) and -speed or 0), 114)
    is_roaming = not (widgets.y == 114 and btn(3))
    return
  end
  local dx, dy = btnp(1) and 1 or btnp(0) and -1 or 0, btnp(3) and 1 or btnp(2) and -1 or 0
  local next_one = (dx ~= 0 or dy ~= 0) and neighbour(buttons, dx, dx == 0 and dy or 0)
  if next_one then
    chosen = next_one
    sfx("tick")
    if buttons[chosen].on_focus then buttons[chosen].on_focus() end
  elseif dy < 0 and screen.use then
    is_roaming, widgets.y = true, min(widgets.y, 100)
  end
end

---@param buttons TankButton[]
local function follow_pointer(buttons)
  local x, y = pointer.position()
  if not (x and y) then return end
  widgets.x, widgets.y, is_roaming = x, y, true
  for i, button in ipairs(buttons) do
    if is_under_cursor(button) then chosen, is_roaming = i, false end
  end
end

---Whether the buttons have gone, to leave only the tank.
---@param screen TankScreen
---@return boolean
function widgets.is_asleep(screen)
  return not screen.back and widgets.idle_frames > ASLEEP_FRAMES
end

---@param screen TankScreen
function widgets.update(screen)
  local points = pointer.moved() or pointer.pressed()
  local is_held = btn(4) == true or pointer.down()
  local is_new, was_asleep = is_held and not was_held, widgets.is_asleep(screen)
  was_held, widgets.was_let_go = is_held, was_held and not is_held
  widgets.idle_frames = (points or btn() ~= 0) and 0 or widgets.idle_frames + 1
  if was_asleep or widgets.idle_frames > 0 and not is_held then return end
  local buttons = screen.buttons()
  chosen, is_pointing = min(chosen, #buttons), points or is_pointing and btn() == 0
  is_roaming = is_roaming and screen.use ~= nil
  if is_pointing then follow_pointer(buttons) else follow_pad(screen, buttons) end
  if screen.back and (btnp(5) or pointer.pressed(2)) then
    sfx("close")
    screen.back()
  elseif is_new and not is_roaming then
    sfx("press")
    buttons[chosen].press()
  elseif screen.use and is_roaming and (is_new or is_held and is_using) then
    is_using = true
    screen.use(flr(widgets.x), flr(widgets.y), is_new)
  end
  is_using = is_using and is_held
end

---@param button TankButton
---@param is_chosen boolean
local function draw_button(button, is_chosen)
  local x, y, width, height = button.x, button.y, button.width, button.height
  if button.label or button.is_on then
    rrectfill(x, y, width, height, 1, button.is_on and c.SHALLOW or c.DEEP)
  end
  if button.is_on then line(x + 2, y + height - 1, x + width - 3, y + height - 1, c.FOAM) end
  if button.paint then button.paint(button) end
  if button.icon then widgets.icon(button.icon, x + (width - 7) // 2, y + (height - 7) // 2) end
  if button.label then
    widgets.write(button.label, x + 1, y + (height - 5) // 2, c.WHITE, "centre", width - 1, 6)
  end
  if is_chosen then rrect(x, y, width, height, 1, c.WHITE) end
end

---Replaces the top line.
---@param words string
---@param colour integer?
function widgets.say(words, colour)
  rectfill(0, 0, 127, 7, c.BLACK)
  widgets.write(words, 2, 2, colour or c.FOAM, "left", 125, 6)
end

---@param screen TankScreen
function widgets.draw(screen)
  if widgets.is_asleep(screen) then return end
  local buttons = screen.buttons()
  for i, button in ipairs(buttons) do draw_button(button, i == chosen and not is_roaming) end
  local hint =
    not is_roaming and widgets.idle_frames < 120 and buttons[chosen] and buttons[chosen].hint
  if hint then widgets.say(hint) end
  if is_roaming and not is_pointing then widgets.icon("cursor", widgets.x - 3, widgets.y - 3) end
end

return widgets

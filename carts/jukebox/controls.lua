-- The three kinds of control: a button, a choice of words and a slider.

local paint = require("jukebox.paint")

---The call or the setting that does it. A function gives it with the values now in force.
---@alias Code string|fun(): string

---A pointer's `share` is 0 at the widget's left end and 1 at its right, and may lie beyond them.
---@class Control
---@field label string
---@field help string what to listen for
---@field code Code
---@field value integer a choice's place from 1, or a slider's step from 0
---@field press fun(self: Control)
---@field nudge fun(self: Control, step: integer)
---@field click fun(self: Control, share: number)
---@field drag fun(self: Control, share: number)
---@field draw fun(self: Control, x: integer, y: integer, selected: boolean)

---@alias Caption {label: string, help: string, code: Code}

---@class jukebox.controls
local controls = { WIDGET_WIDTH = 45 }

local WIDTH = controls.WIDGET_WIDTH
local LIT_SECONDS = 0.15

local function ignore() end

---@param caption Caption
---@param control table
---@return Control
local function captioned(caption, control)
  control.label, control.help, control.code = caption.label, caption.help, caption.code
  return control
end

---@param caption Caption
---@param verb string
---@param action fun()
---@return Control
function controls.button(caption, verb, action)
  local lit_until = -1
  local function press()
    lit_until = time() + LIT_SECONDS
    action()
  end
  local function draw(_, x, y, selected)
    local lit = time() < lit_until
    rrectfill(x + 8, y, WIDTH - 16, 7, 1, lit and 10 or selected and 8 or 4)
    paint.centred(verb, x + WIDTH // 2, y + 1, lit and 2 or 7)
  end
  local button = { press = press, nudge = press, click = press, drag = ignore, draw = draw }
  return captioned(caption, button)
end

---@param caption Caption
---@param words string[]
---@param changed fun(place: integer)
---@return Control
function controls.choice(caption, words, changed)
  local choice = { value = 1, drag = ignore }
  function choice:nudge(step)
    self.value = (self.value + step - 1) % #words + 1
    changed(self.value)
  end
  function choice:press()
    self:nudge(1)
  end
  function choice:click(share)
    self:nudge(share > -0.1 and share < 0.25 and -1 or 1)
  end
  function choice:draw(x, y, selected)
    local colour = selected and 8 or 2
    paint.arrow(x, y + 3, -1, colour)
    paint.arrow(x + WIDTH - 1, y + 3, 1, colour)
    paint.centred(words[self.value], x + WIDTH // 2, y + 1, colour)
  end
  return captioned(caption, choice)
end

---@param caption Caption
---@param steps integer
---@param value integer
---@param changed fun(step: integer)
---@return Control
function controls.slider(caption, steps, value, changed)
  local slider = { value = value }
  function slider:set(step)
    step = math.max(0, math.min(step, steps))
    if step ~= self.value then
      self.value = step
      changed(step)
    end
  end
  function slider:nudge(step)
    self:set(self.value + step)
  end
  ---Jumps to the further end, for a quick comparison.
  function slider:press()
    self:set(self.value * 2 > steps and 0 or steps)
  end
  function slider:drag(share)
    if share > -0.15 then
      self:set(math.floor(share * steps + 0.5))
    end
  end
  slider.click = slider.drag
  function slider:draw(x, y, selected)
    local colour = selected and 8 or 2
    local knob = x + 2 + self.value * (WIDTH - 5) // steps
    line(x, y + 3, x + WIDTH - 1, y + 3, 13)
    rectfill(x, y + 2, knob, y + 4, colour)
    rrectfill(knob - 2, y + 1, 5, 5, 1, 1)
    pset(knob, y + 3, 7)
  end
  return captioned(caption, slider)
end

return controls

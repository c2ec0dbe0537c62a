-- Turns the pages, and hands input to the controls of the one that is open.

local cabinet = require("jukebox.cabinet")
local panel = require("jukebox.panel")

---@class Page
---@field title string
---@field about string one line, shown while the title is selected
---@field controls Control[] at most five
---@field quiet? boolean the cursor makes no sound, which would take a voice
---@field enter? fun() starts the page's sounds
---@field leave? fun() undoes what it set in the mixer
---@field update? fun()
---@field point? fun(x: integer, y: integer) the pointer is held on the scene, at this place in it
---@field draw fun() draws the scene

---@type Page[]
local PAGES = {
  require("jukebox.pages.songs"),
  require("jukebox.pages.band"),
  require("jukebox.pages.groups"),
  require("jukebox.pages.boat"),
  require("jukebox.pages.sounds"),
  require("jukebox.pages.voices"),
  require("jukebox.pages.master"),
}
local LEFT, RIGHT, UP, DOWN, O, X = 0, 1, 2, 3, 4, 5
local TITLE_ROW = 0
local LEAVE_SECONDS = 0.25

---@class jukebox.app
local app = {}

local number, row = 1, TITLE_ROW
---What the pointer went down on. It keeps hold of that until it comes up.
---@type "scene"|"control"|nil
local grip

function app.enter_page()
  if PAGES[number].enter then
    PAGES[number].enter()
  end
end

---@param step integer
local function turn(step)
  audio.stop("master", LEAVE_SECONDS)
  if PAGES[number].leave then
    PAGES[number].leave()
  end
  number, row, grip = (number + step - 1) % #PAGES + 1, TITLE_ROW, nil
  sfx("menu_select", { group = "ui", volume = 0.4 })
  app.enter_page()
end

---@param step integer
local function nudge(step)
  if row == TITLE_ROW then
    turn(step)
  else
    PAGES[number].controls[row]:nudge(step)
  end
end

local function read_buttons()
  local controls = PAGES[number].controls
  if btnp(UP) or btnp(DOWN) then
    row = (row + (btnp(UP) and -1 or 1)) % (#controls + 1)
    if not PAGES[number].quiet then
      sfx("menu_move", { group = "ui", volume = 0.3 })
    end
  elseif btnp(LEFT) or btnp(RIGHT) then
    nudge(btnp(LEFT) and -1 or 1)
  elseif btnp(O) and row ~= TITLE_ROW then
    controls[row]:press()
  elseif btnp(O) or btnp(X) then
    turn(1)
  end
end

local function read_pointer()
  local x, y = pointer.position()
  if not (x and y) then
    return
  end
  local page = PAGES[number]
  local under = panel.row_at(y, #page.controls)
  if under and not grip and (pointer.moved() or pointer.pressed()) then
    row = under
  end
  if pointer.pressed() then
    if under == TITLE_ROW then
      turn(x < 64 and -1 or 1)
    elseif under then
      grip = "control"
      page.controls[row]:click(panel.widget_share(x))
    elseif y < panel.TOP then
      grip = "scene"
    end
  elseif under and pointer.wheel() ~= 0 then
    nudge(pointer.wheel() > 0 and 1 or -1)
  end
  if grip == "scene" and page.point then
    page.point(x - cabinet.SCENE_LEFT, y - cabinet.SCENE_TOP)
  elseif grip == "control" and not pointer.pressed() and pointer.moved() and row ~= TITLE_ROW then
    page.controls[row]:drag(panel.widget_share(x))
  end
end

function app.update()
  if not pointer.down() then
    grip = nil
  end
  read_buttons()
  read_pointer()
  if PAGES[number].update then
    PAGES[number].update()
  end
end

function app.draw()
  cabinet.draw(PAGES[number].draw)
  panel.draw(PAGES[number], row, number, #PAGES)
end

return app

-- Level select: a strip of minimaps above a grid with a row for each chapter.

local app = require("curious-fishing.app")
local campaign = require("curious-fishing.campaign")
local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local minimap = require("curious-fishing.view.minimap")
local progress = require("curious-fishing.progress")
local sea = require("curious-fishing.view.sea")
local sound = require("curious-fishing.sound")
local sprites = require("curious-fishing.view.sprites")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.screens.select
local screen = {}

local levels = campaign.levels
local PER_ROW, CELL_WIDTH, CELL_HEIGHT, GRID_LEFT, GRID_TOP = 10, 12, 10, 4, 86
local MAP_LEFT, MAP_TOP, MAP_SPACING = 40, 20, 56
local BACK_BUTTON = { press = input.X, x = 127, y = 119, anchor = 1, label = "back" }
local CHAPTER, PAR = ui.field(2, 84, "start"), ui.field(84, 42, "end")

local selected, strip, pars = 1, 1.0, 0

---@param number integer
---@return integer, integer, integer, integer
local function cell_of(number)
  local column, row = (number - 1) % PER_ROW, (number - 1) // PER_ROW
  local x = flr(language.mirror(GRID_LEFT + column * CELL_WIDTH, CELL_WIDTH + 1))
  return x, GRID_TOP + row * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT
end

---@param level Level
function screen.enter(level)
  selected, strip = level.number, level.number
  pars = select(2, campaign.totals())
  sound.music("music_menu")
end

---@return integer number of the level to select
---@return boolean opening
local function read_input()
  for number = 1, #levels do
    if input.is_over(cell_of(number)) and (pointer.moved() or pointer.pressed()) then
      return number, pointer.pressed()
    end
  end
  for side = -1, 1 do
    if input.clicked(MAP_LEFT + side * MAP_SPACING, MAP_TOP, minimap.WIDTH, minimap.HEIGHT) then
      return mid(1, selected + side * language.forward(), #levels), side == 0
    end
  end
  local across, down = input.nudge()
  local number = (selected + across * language.forward() - pointer.wheel() - 1) % #levels + 1
  if levels[(number - 1) // PER_ROW * PER_ROW + 1 + down * PER_ROW] then
    number = min(number + down * PER_ROW, #levels)
  end
  return number, input.tapped(input.O)
end

function screen.update()
  local number, opening = read_input()
  if number ~= selected then
    selected, strip = number, mid(number - 1.5, strip, number + 1.5)
    sfx("menu_move")
  end
  strip = abs(selected - strip) < 0.01 and selected or strip + (selected - strip) * 0.25
  if opening and campaign.still_to_solve(levels[selected]) > 0 then
    sfx("invalid_move")
  elseif opening then
    sfx("menu_select")
    app.go("play", levels[selected])
  elseif input.cancelled() or ui.clicked(BACK_BUTTON) then
    app.go("title")
  end
end

---@param level Level one that is solved
---@return integer sprite
local function badge_of(level)
  return not campaign.has_par(level) and sprites.TICK
    or progress.record(level).guided and sprites.HOLLOW_STAR
    or sprites.STAR
end

---@param level Level
local function draw_map(level)
  local x = MAP_LEFT + flr((level.number - strip) * language.forward() * MAP_SPACING + 0.5)
  local chosen, locked = level.number == selected, campaign.still_to_solve(level) > 0
  rrectfill(x - 2, MAP_TOP - 5, minimap.WIDTH + 4, minimap.HEIGHT + 7, 2, theme.DEEP)
  minimap.draw(level, x, MAP_TOP)
  if locked or not chosen then
    ui.dim(x, MAP_TOP - 3, minimap.WIDTH, minimap.HEIGHT + 3)
  end
  rect(x - 1, MAP_TOP - 4, x + minimap.WIDTH, MAP_TOP + minimap.HEIGHT, chosen and 7 or 13)
  if locked then
    sprites.outlined(sprites.LOCK, x + 20, MAP_TOP + 14)
  elseif campaign.is_solved(level) then
    sprites.outlined(badge_of(level), x + 43, MAP_TOP - 7)
  end
end

---@param level Level
local function draw_cell(level)
  local x, y = cell_of(level.number)
  local badge = campaign.is_solved(level) and badge_of(level)
  -- Dark, middling and light, so that they differ in grey too. A guided par has only a gold rim.
  local fill = badge == sprites.STAR and 9 or badge and 3 or theme.DEEP
  local ink = badge == sprites.STAR and theme.DEEP or 7
  rrectfill(x + 1, y + 1, CELL_WIDTH - 1, CELL_HEIGHT - 1, 1, fill)
  if badge == sprites.HOLLOW_STAR or level.boss and not badge then
    rrect(x + 1, y + 1, CELL_WIDTH - 1, CELL_HEIGHT - 1, 1, badge and 9 or 8)
  end
  if campaign.still_to_solve(level) > 0 then
    spr(sprites.LOCK, x + 3, y + 2)
  else
    print(level.number, x + (level.number < 10 and 5 or 3), y + 3, ink)
  end
  if level.number == selected then
    rrect(x, y, CELL_WIDTH + 1, CELL_HEIGHT + 1, 2, sprites.frame() == 0 and 7 or 10)
  end
end

---@param level Level
local function draw_caption(level)
  local record, missing = progress.record(level), campaign.still_to_solve(level)
  ui.write(CHAPTER, 2, 7, "chapter_" .. level.chapter)
  ui.write(PAR, 2, 10, "par", level.par)
  ui.write(ui.CENTRED, 61, 7, "numbered", language.level_title(level))
  if missing > 0 then
    ui.write(ui.CENTRED, 74, 14, "boss_locked", missing)
  elseif record then
    ui.write(ui.CENTRED, 74, 12, "best", record.hauls, record.moves)
  else
    ui.write(ui.CENTRED, 74, 12, campaign.is_solved(level) and "rebuilt" or "unsolved")
  end
end

---On a tab at the screen's edge and out of the whole, or it would pass for the score of the level
---behind it.
local function draw_star_total()
  local total = pars .. "/" .. #levels
  local width = #total * 4 + 12
  local x = language.mirror(0, width)
  ui.panel(language.mirror(-3, width + 3), 50, width + 3, 11)
  spr(sprites.STAR, x + 1, 52)
  print(total, x + 10, 53, 10)
end

function screen.draw()
  local level = levels[selected]
  theme.use(level.chapter)
  rectfill(0, 0, 127, 13, theme.DEEP)
  sea.draw_water(14, strip * 20)
  sea.draw_waves(14)
  for number = max(1, ceil(strip - 1.6)), min(#levels, flr(strip + 1.6)) do
    draw_map(levels[number])
  end
  draw_caption(level)
  foreach(levels, draw_cell)
  ui.button(BACK_BUTTON)
  draw_star_total()
end

return screen

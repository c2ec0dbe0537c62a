-- The tide comes in, with every kind of fish in the book leaping in it.

local colours = require("tumble.colours")
local levels = require("tumble.levels")
local menu = require("tumble.view.menu")
local progress = require("tumble.progress")
local screens = require("tumble.screens")
local shore = require("tumble.view.shore")
local sound = require("tumble.sound")
local sprites = require("tumble.view.sprites")
local ui = require("tumble.view.ui")

---@class TumbleEndingScreen: TumbleScreen
local ending = {}

local LINE_FRAMES, TIDE_FRAMES, LEAP_FRAMES = 230, 520, 70
local choices, lines, rows ---@type TumbleMenu, string[], string[][]
local leapers ---@type integer[] sprites of fish

function ending.enter()
  local shells, all_shells, kinds, frames = 0, 0, 0, 0
  leapers = {}
  for _, level in ipairs(levels) do
    local taken, total = progress.shells_in(level)
    shells, all_shells = shells + taken, all_shells + total
    frames = frames + (progress.now.best[level.name] or 0)
    for _, name in ipairs(level.fish) do
      if progress.now.fish[name] then add(leapers, kinds) end
      kinds = kinds + 1
    end
  end
  lines = { "ending_1", "ending_2", "ending_3", shells == all_shells and "ending_all" or nil }
  rows = {
    { "shells", text.get("of", shells, all_shells) }, { "fish", text.get("of", #leapers, kinds) },
    { "time", ui.clock(frames) }, { "falls", tostr(progress.now.falls) },
  }
  choices = menu.column(62, 112, 62, { { "leave", function() screens.go("title") end } })
  sound.leave("ending")
end

function ending.update()
  if screens.age == LINE_FRAMES then sfx("tide") end
  if screens.age == #lines * LINE_FRAMES then audio.finish() end
  if screens.age > #lines * LINE_FRAMES then menu.update(choices) end
end

---@param frames integer since the tide was in
local function draw_leaps(frames)
  for lane = 0, 1 do
    local clock = frames + lane * LEAP_FRAMES
    local leap = clock // (2 * LEAP_FRAMES) * 2 - lane
    local share = clock % (2 * LEAP_FRAMES) / LEAP_FRAMES
    if share < 1 then
      local surface = 98 + lane * 10
      clip(0, 0, 128, surface)
      sprites.fish:sprite(leapers[leap % #leapers + 1], 66 + lane * 14 + share * 34,
        surface + 10 + 34 * sin(share / 2), (0.5 - share) * 0.35)
      clip()
    end
  end
end

function ending.draw()
  local age = screens.age
  shore.draw(mid(0, (age - LINE_FRAMES) / TIDE_FRAMES, 1), true)
  if #leapers > 0 and age > TIDE_FRAMES + 60 then draw_leaps(age - TIDE_FRAMES - 60) end
  local spoken = lines[age // LINE_FRAMES + 1]
  if spoken then
    ui.speech(spoken, min(age % LINE_FRAMES / 10, 1))
  else
    ui.panel(20, 3, 88, 57)
    ui.label(text.get("the_end"), 64, 6, colours.GOLD)
    ui.tally(rows, 17)
    menu.draw(choices)
  end
  ui.iris(64, 80, age / 60)
end

return ending

-- The game's name, drawn for each language in logos.txt. The letters of the language in use are
-- painted onto a second sprite sheet. A PNG would do too, but its decoder doubles the web page.

local sprites = require("curious-fishing.view.sprites")

---@class PlacedLetter
---@field name string
---@field x integer on the screen
---@field y integer
---@field box integer[]? left, top, width and height on the second sheet

---@class fishing.view.logo
local logo = {}

local SHEET_ADDRESS, SECOND_SHEET_PAGE, SHEET_PIXELS = 0x5f54, 0xc0, 128
-- A sheet cannot lie where the map does, so the map, which this game does not use, is moved.
local MAP_ADDRESS, LOW_MAP_PAGE = 0x5f56, 0x20
local SHADOW = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { -1, 1 }, { 1, 1 }, { 0, 2 }, { 1, 2 } }
local SHADOW_COLOUR = 1

---@type table<string, PlacedLetter[]>, table<string, string[]> by language; rows by name
local logos, pictures = {}, {}
do
  local open = {}
  for row in files.lines("curious-fishing/logos.txt") do
    local words = split(row, " ", false)
    if words[1] == "logo" then
      open = {}
      for place = 2, #words do
        logos[words[place]] = open
      end
    elseif words[1] == "put" then
      add(open, { name = words[2], x = tonum(words[3]), y = tonum(words[4]) })
    elseif words[1] == "letter" then
      open = {}
      pictures[words[2]] = open
    elseif row:find("^[.%x]+$") then
      add(open, row)
    end
  end
end

---@type PlacedLetter[]?
local painted

---@param letters PlacedLetter[]
local function paint(letters)
  local left, top, foot = 0, 0, 0
  for _, letter in ipairs(letters) do
    local rows = pictures[letter.name]
    if left + #rows[1] > SHEET_PIXELS then
      left, top = 0, foot
    end
    for y, row in ipairs(rows) do
      for x = 1, #row do
        sset(left + x - 1, top + y - 1, tonumber(row:sub(x, x), 16) or 0)
      end
    end
    letter.box = { left, top, #rows[1], #rows }
    left, foot = left + #rows[1], max(foot, top + #rows)
  end
  painted = letters
end

---Each letter bobs in its turn.
---@param letters PlacedLetter[]
---@param across integer
---@param down integer
local function draw_letters(letters, across, down)
  for _, letter in ipairs(letters) do
    local left, top, width, height = table.unpack(letter.box)
    local bob = sin(time() * 0.35 - letter.x / 130) * 1.4 + 0.5
    sspr(left, top, width, height, letter.x + across, letter.y + down + bob)
  end
end

function logo.draw()
  local letters = logos[text.language()] or logos.en
  poke(MAP_ADDRESS, LOW_MAP_PAGE)
  poke(SHEET_ADDRESS, SECOND_SHEET_PAGE)
  if painted ~= letters then
    paint(letters)
  end
  sprites.silhouette(SHADOW_COLOUR)
  for _, offset in ipairs(SHADOW) do
    draw_letters(letters, offset[1], offset[2])
  end
  pal(0)
  draw_letters(letters, 0, 0)
  poke(SHEET_ADDRESS, 0)
end

return logo

-- Push every crate onto a ring with the arrows. O (Z) undoes a move, and X starts again.
-- In a level, # is a wall, @ the hero, $ a crate and . a ring.

local LEVELS = {
  { "#######",
    "#     #",
    "#@ $ .#",
    "#  $ .#",
    "#     #",
    "#######" },
  { "#######",
    "#.  # #",
    "# $   #",
    "# #$# #",
    "#@   .#",
    "#######" },
  { "########",
    "#  #  .#",
    "# $$   #",
    "#  #  .#",
    "#@ $  .#",
    "########" },
}
local WAYS = { [0] = { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }
local CELL = 16

---@class PuzzlePlace
---@field x integer
---@field y integer

---A move makes a new state and never changes an old one, so undo only drops the last.
---@class PuzzleState: PuzzlePlace
---@field crates PuzzlePlace[]

local number = mid(1, store.load("level") or 1, #LEVELS)
local history = {} ---@type PuzzleState[]

---@param x integer
---@param y integer
---@return string
local function letter_at(x, y)
  return (LEVELS[number][y] or ""):sub(x, x)
end

local function start_level()
  local state = { x = 1, y = 1, crates = {} }
  for y, row in ipairs(LEVELS[number]) do
    for x = 1, #row do
      if letter_at(x, y) == "@" then state.x, state.y = x, y end
      if letter_at(x, y) == "$" then add(state.crates, { x = x, y = y }) end
    end
  end
  history = { state }
end

---@param x integer
---@param y integer
---@return integer? index
local function crate_at(x, y)
  for i, crate in ipairs(history[#history].crates) do
    if crate.x == x and crate.y == y then return i end
  end
end

---@return boolean
local function is_solved()
  for crate in all(history[#history].crates) do
    if letter_at(crate.x, crate.y) ~= "." then return false end
  end
  return true
end

---@param dx integer
---@param dy integer
local function move(dx, dy)
  local now = history[#history]
  local x, y = now.x + dx, now.y + dy
  local pushed = crate_at(x, y)
  if letter_at(x, y) == "#" then return end
  if pushed and (letter_at(x + dx, y + dy) == "#" or crate_at(x + dx, y + dy)) then return end
  local state = { x = x, y = y, crates = { unpack(now.crates) } }
  if pushed then state.crates[pushed] = { x = x + dx, y = y + dy } end
  add(history, state)
  if pushed then sfx(is_solved() and "solved" or "push") end
end

function _init()
  start_level()
end

function _update60()
  if is_solved() then
    if btnp(4) then
      number = number % #LEVELS + 1
      store.save("level", number)
      start_level()
    end
    return
  end
  for button, way in pairs(WAYS) do
    if btnp(button) then move(way[1], way[2]) end
  end
  if btnp(4) and #history > 1 then deli(history) end
  if btnp(5) then start_level() end
end

---@param sprite integer
---@param x integer
---@param y integer
local function draw_cell(sprite, x, y)
  sspr(sprite * 8, 0, 8, 8, (x - 1) * CELL, (y - 1) * CELL, CELL, CELL)
end

function _draw()
  local rows, now = LEVELS[number], history[#history]
  cls(0)
  camera(#rows[1] * CELL / 2 - 64, #rows * CELL / 2 - 64)
  rectfill(0, 0, #rows[1] * CELL - 1, #rows * CELL - 1, 1)
  for y, row in ipairs(rows) do
    for x = 1, #row do
      if letter_at(x, y) == "#" then draw_cell(2, x, y) end
      if letter_at(x, y) == "." then draw_cell(5, x, y) end
    end
  end
  for crate in all(now.crates) do
    draw_cell(letter_at(crate.x, crate.y) == "." and 4 or 3, crate.x, crate.y)
  end
  draw_cell(1, now.x, now.y)
  camera()
  print("level " .. number .. "   moves " .. #history - 1, 8, 5, 7)
  print(is_solved() and "solved!  🅾️ next" or "🅾️ undo  ❎ again", 8, 118, is_solved() and 11 or 13)
end

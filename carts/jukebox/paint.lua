-- Drawing that the scenes and the panel share.

---@class jukebox.paint
local paint = {
  WIDTH = 112,
  HEIGHT = 48,
  -- Sprites, each 16 pixels square.
  GULL = 0,
  OCTOPUS = 2,
  WHALE = 4,
  CRAB = 6,
  BOAT = 8,
  FISH = 10,
  -- And 8 pixels square.
  POINTER = 12,
  EAR = 13,
}

---@param text string
---@param x number
---@param y number
---@param colour integer
function paint.centred(text, x, y, colour)
  local width = print(text, 0, -100)
  print(text, x - width // 2 + 1, y, colour)
end

---@param x number the tip
---@param y number
---@param direction integer -1 points left and 1 right
---@param colour integer
function paint.arrow(x, y, direction, colour)
  for back = 0, 2 do
    line(x - back * direction, y - back, x - back * direction, y + back, colour)
  end
end

---Fills the scene with level bands, dithered where they meet.
---@param colours integer[] from the top
---@param height? integer
function paint.backdrop(colours, height)
  local band = (height or paint.HEIGHT) // #colours
  for index, colour in ipairs(colours) do
    local top = (index - 1) * band
    rectfill(0, top, paint.WIDTH, paint.HEIGHT, colour)
    for row, pattern in ipairs(index > 1 and { 0x5a5a, 0x7d7d } or {}) do
      fillp(pattern + 0.5)
      rectfill(0, top - 2 * row, paint.WIDTH, top - 2 * row + 1, colour)
    end
    fillp()
  end
end

---A shelf along the bottom of the scene.
---@param top integer
function paint.shelf(top)
  rectfill(0, top, paint.WIDTH, paint.HEIGHT, 4)
  line(0, top, paint.WIDTH, top, 9)
end

---A word on the front of a shelf.
---@param text string
---@param x integer its middle
---@param lit boolean
function paint.plaque(text, x, lit)
  paint.centred(text, x, paint.HEIGHT - 7, lit and 7 or 0)
end

---Scattered points, the same in every frame, that twinkle.
---@param height integer
---@param colour integer
function paint.sparkle(height, colour)
  for index = 1, 18 do
    if (time() + index * 0.37) % 3 > 0.4 then
      pset(index * 0.618 % 1 * paint.WIDTH, index * index * 0.414 % 1 * height, colour)
    end
  end
end

return paint

-- Comparing the screen with pictures written as text: a hex digit a pixel, and "." for colour 0.
local picture = {}

local function read(left, top, width)
  local row = {}
  for x = left, left + width - 1 do
    local colour = peek(0x6000 + top * 64 + x // 2) >> x % 2 * 4 & 15
    row[#row + 1] = colour == 0 and "." or string.format("%x", colour)
  end
  return table.concat(row)
end

--- Checks the pixels from `left`, `top` against `rows`, which white space parts.
function picture.at(left, top, rows)
  local expected, actual = {}, {}
  for row in string.gmatch(rows, "%S+") do
    actual[#actual + 1] = read(left, top + #expected, #row)
    expected[#expected + 1] = row
  end
  expected, actual = table.concat(expected, "\n"), table.concat(actual, "\n")
  if actual ~= expected then
    error("expected\n" .. expected .. "\ngot\n" .. actual, 2)
  end
end

--- How many pixels on the screen have the colour.
function picture.count(colour)
  local count = 0
  for address = 0x6000, 0x7fff do
    local pair = peek(address)
    count = count + (pair & 15 == colour and 1 or 0) + (pair >> 4 == colour and 1 or 0)
  end
  return count
end

--- Checks that two functions draw the same thing, and that it is not nothing.
function picture.same(first, second)
  local screens = {}
  for index, draw in ipairs({first, second}) do
    reset()
    cls()
    draw()
    screens[index] = string.char(peek(0x6000, 0x2000))
  end
  if screens[1] ~= screens[2] or picture.count(0) == 128 * 128 then
    error("the pictures differ, or are blank", 2)
  end
end

--- Puts `rows` on the sprite sheet at `left`, `top`.
function picture.to_sheet(left, top, rows)
  for row in string.gmatch(rows, "%S+") do
    for x = 1, #row do
      sset(left + x - 1, top, tonumber(string.sub(row, x, x), 16) or 0)
    end
    top = top + 1
  end
end

return picture

-- Seeded calls with extreme arguments and registers. The sanitizers watch for stray reads and
-- overflows; the checks here are that each call returns and writes only where it may.
local harness = require("harness")

local EXTREMES = {
  0 / 0, math.huge, -math.huge, 1e300, -1e300, math.maxinteger, math.mininteger, 2 ^ 31, -2 ^ 31,
  2 ^ 28, -2 ^ 28, 2 ^ 28 - 1, 32767, -32768, 65536, 0x1807, 255, 256, 127, 128, -1, 0, 0.5, true,
  "12", "x", {},
}
local CALLS = {
  pset, pget, line, rect, rectfill, rrect, rrectfill, circ, circfill, oval, ovalfill, spr, sspr,
  sget, fget, map, mget, tline, print, cursor, color, camera, clip, pal, palt, fillp,
}

local seed = 1
local function random(count)
  seed = seed * 6364136223846793005 + 1442695040888963407
  return (seed >> 33) % count
end

local function random_arguments()
  local arguments = {}
  for index = 1, random(11) do
    arguments[index] = random(2) == 0 and EXTREMES[1 + random(#EXTREMES)] or random(160) - 16
  end
  return table.unpack(arguments)
end

--- Control codes and their letters, except those that poke.
local function random_text()
  local alphabet, text = "\1\2\3\4\5\6\6\6\6\b\t\n\v\f\r\14\15wtpiouxyrsjh$.:-09z\x80\xe2\xff", {}
  for index = 1, random(40) do
    local place = 1 + random(#alphabet)
    text[index] = string.sub(alphabet, place, place)
  end
  return table.concat(text)
end

local function memory_outside_the_screen()
  local parts = {}
  for address = 0, 0xff00, 0x100 do
    if address < 0x5f00 or address >= 0x8000 then
      parts[#parts + 1] = string.char(peek(address, 0x100))
    end
  end
  return table.concat(parts)
end

local function scramble_register()
  local address = 0x5f00 + random(128)
  if address ~= 0x5f55 then
    poke(address, random(256))
  end
end

harness.case("drawing writes only to the screen and the registers", function()
  for address = 0, 0xffff do
    if address < 0x3100 or address >= 0x4300 then
      poke(address, random(256))
    end
  end
  reset()
  local before = memory_outside_the_screen()
  for round = 1, 20000 do
    CALLS[1 + random(#CALLS)](random_arguments())
    print(random_text(), random_arguments())
    scramble_register()
    if round % 40 == 0 then
      reset()
    end
  end
  reset()
  harness.equal(memory_outside_the_screen() == before, true)
end)

-- A call that walked its whole shape would take minutes here, and trip the frame's time limit.
harness.case("a call takes time for what is on the screen, whatever its size", function()
  local sizes = {2 ^ 28 - 1, 2 ^ 31, 1e300, math.huge, 0 / 0}
  mset(0, 0, 1)
  for _, far in ipairs(sizes) do
    for _, near in ipairs({-far, 64}) do
      for _, draw in ipairs({line, rect, rectfill, oval, ovalfill, tline}) do
        draw(near, near, far, far, 7)
        draw(near, 3, far, 90, 7)
        draw(3, far, 90, near, 7)
      end
      for _, draw in ipairs({rrect, rrectfill}) do
        draw(near, near, far, far, far, 7)
      end
      circ(near, 64, far, 7)
      circfill(64, near, far, 7)
      spr(0, near, near, far, far)
      sspr(near, near, far, far, near, near, far, far)
      sspr(0, 0, 8, 8, near, near, far, far)
      map(near, near, near, near, far, far)
      map(0, 0, 0, 0, far, far)
    end
  end
  cls()
  rectfill(0 / 0, -math.huge, math.huge, 0, 9)
  harness.equal(pget(0, 0) + pget(127, 0) + pget(0, 1), 18)
end)

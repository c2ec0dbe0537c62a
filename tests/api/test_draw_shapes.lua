local harness = require("harness")
local picture = require("picture")
local case, equal = harness.case, harness.equal

case("small circles have PICO-8's pixels", function()
  circ(0, 0, 0, 1)
  circ(3, 1, 1, 2)
  circ(8, 2, 2, 3)
  circfill(15, 3, 3, 4)
  circ(24, 4)
  circfill(1, 6, -1, 6)
  picture.at(0, 0, [[
    1..2...333....444......444...
    ..2.2.3...3..44444...44...44.
    ...2..3...3.4444444..4.....4.
    ......3...3.4444444.4.......4
    .......333..4444444.4.......4
    .............44444..4.......4
    ..............444....4.....4.
    .....................44...44.
    .......................444...]])
end)

case("an oval of even size doubles its middle row and column", function()
  oval(9, 5, 0, 0, 7)
  ovalfill(11, 0, 12, 5)
  picture.at(0, 0, [[
    ..777777...77
    .7......7..77
    7........7.77
    7........7.77
    .7......7..77
    ..777777...77]])
end)

case("rounded rectangles take a size, and limit their radius", function()
  rrect(0, 0, 7, 5, 1, 7)
  rrectfill(8, 0, 7, 3, 99, 8)
  rrectfill(16, 0, 0, 3, 1, 9)
  rrect(17, 0, 3, 3)
  picture.at(0, 0, [[
    .77777...88888...999
    7.....7.8888888..9.9
    7.....7..88888...999
    7.....7.............
    .77777..............]])
end)

case("a line's slope is cut to 16 bits of fraction", function()
  line(0, 0, 6, 1, 7)
  line(4, 3, 0, 2, 8)
  picture.at(0, 0, "7777... ....777 88..... ..888..")
end)

case("lines go on from the last end, until line() breaks them", function()
  line(0, 0, 2, 0, 7)
  line(2, 2)
  line(8)
  line(4, 0)
  line(4, 2)
  line(6, 2, 9)
  picture.at(0, 0, "777.8.. ..7.8.. ..7.999")
end)

case("positions are rounded down, before the camera is subtracted", function()
  camera(-1.5, 0.9)
  pset(-0.5, 1.9, 7)
  picture.at(0, 0, "... .7.")
  equal(pget(-1, 1), 7)
end)

case("fill patterns are fixed to the screen, and mix two colours or leave gaps", function()
  fillp(0x8421)
  camera(-1, 0)
  rectfill(0, 0, 4, 1, 0x21)
  fillp(0x8421 + 0.5)
  rectfill(0, 2, 4, 3)
  picture.at(0, 0, ".11121 .21112 .1.111 .11.11")
end)

case("shapes can take both colours from the second palette", function()
  pal(3, 12)
  pal(12, 0x87, 2)
  fillp(0x5555 + 0.125)
  line(0, 0, 3, 0, 3)
  picture.at(0, 0, "7878")
end)

case("a colour carries a pattern only when the register and its own flag agree", function()
  local pattern = 0x5555 / 0x10000
  line(0, 0, 3, 0, 0x1021 + pattern)
  poke(0x5f34, 1)
  line(0, 1, 3, 1, 0x0021 + pattern)
  line(0, 2, 3, 2, 0x1021 + pattern)
  color(0x1121 + pattern)
  line(0, 3, 3, 3)
  picture.at(0, 0, "1111 1111 1212 1.1.")
end)

case("inverted shapes fill what is outside them", function()
  circfill(2, 1, 1, 0x1807)
  equal(picture.count(7), 5)
  cls()
  poke(0x5f34, 2)
  circfill(2, 1, 1, 0x1807)
  picture.at(0, 0, "77.77 7...7 77.77")
  equal(picture.count(7), 128 * 128 - 5)
  circfill(2, 1, -1, 0x1808)
  equal(picture.count(8), 128 * 128)
end)

case("bit planes choose the bits that are read and written", function()
  cls(9)
  poke(0x5f5e, 0x23)
  pset(0, 0, 7)
  picture.at(0, 0, "a9")
end)

case("huge shapes that cross the screen are drawn right", function()
  picture.same(function() line(0, 0, 2e15, 2e15, 7) end, function() line(0, 0, 127, 127, 7) end)
  picture.same(function() line(-3e12, 1e12, 3e12, -1e12) end,
    function() line(-3e6, 1e6, 3e6, -1e6) end)
  picture.same(function() line(-1e99, 50, 1e99, 50) end, function() line(0, 50, 127, 50) end)
  picture.same(function() circfill(64, 1e8 + 100, 1e8) end,
    function() rectfill(0, 100, 127, 127) end)
  picture.same(function() circfill(64, 64, math.huge, 3) end, function() cls(3) end)
  picture.same(function() rect(-1e300, 5, 9, 1e300) end, function() rect(-1, 5, 9, 128) end)
end)

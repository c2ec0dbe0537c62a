-- The edges of the maths, list, string and memory functions. Their examples cover ordinary use.
local harness = require("harness")
local case, equal = harness.case, harness.equal
local NAN, INFINITY = 0 / 0, 1 / 0

case("rounding gives integers, and survives what has none", function()
  equal(math.type(flr(2.5)), "integer")
  equal(math.type(ceil(-2.5)), "integer")
  equal(flr(math.maxinteger), math.maxinteger)
  equal(flr(1e300), 1e300)
  equal(flr(nil), 0)
  equal(flr("3.5"), 3)
end)

case("trigonometry agrees with the C library's", function()
  for step = -500, 500 do
    local turns = step / 137
    assert(abs(sin(turns) + math.sin(turns * 2 * math.pi)) < 1e-12)
    assert(abs(cos(turns) - math.cos(turns * 2 * math.pi)) < 1e-12)
    assert(abs((atan2(cos(turns), sin(turns)) - turns + 0.5) % 1 - 0.5) < 1e-12)
  end
  equal(tostr(sin(0.5)), "0")
end)

case("rnd stays below its limit and fills its range", function()
  for _, limit in ipairs({ 1, 6, 32767, 1e6, 1e15 }) do
    local tenths = {}
    for _ = 1, 300 do
      local value = rnd(limit)
      assert(value >= 0 and value < limit)
      tenths[flr(value / limit * 10) + 1] = true
    end
    equal(count(tenths, true), 10)
  end
  equal(rnd(0), 0)
  equal(rnd({}), nil)
end)

case("bits wrap in 16.16", function()
  equal(shl(1, 15), -32768)
  equal(shl(1, 32), 0)
  equal(shr(-1, 99), -1 / 65536)
  equal(lshr(-1, 32), 0)
  equal(rotl(1, 32), 1)
  equal(band(65537, 3), 1)
end)

case("every number is taken without a fault", function()
  local numbers = { NAN, INFINITY, -INFINITY, 1e300, math.mininteger, math.maxinteger, -1, 0 }
  local functions = {
    flr, ceil, abs, sgn, min, max, mid, sqrt, sin, cos, atan2, rnd, srand, band, bnot, shl, shr,
    lshr, rotl, rotr, tostr, tonum, chr, btn, btnp, stat, dget,
  }
  for call in all(functions) do
    for a in all(numbers) do
      for b in all(numbers) do call(a, b) end
    end
  end
  for a in all(numbers) do
    for b in all(numbers) do
      assert(#sub("sprat", a, b) <= 5)
      assert(select("#", ord("sprat", a, b)) <= 5)
      assert(select("#", peek(a, b)) <= 65536)
      memset(a, 0, b)
      memcpy(a, b, a)
      reload(a, b, b)
    end
  end
end)

case("all visits each item once while items are deleted and added", function()
  local list, seen = { 1, 2, 3, 4 }, ""
  for item in all(list) do
    seen = seen .. item
    if item % 2 == 0 then del(list, item) end
    if item == 4 then add(list, 5) end
  end
  equal(seen, "12345")
  equal(table.concat(list), "135")
end)

case("pairs goes by the keys alone, and allows removal", function()
  local t, seen = { 10, 20, b = 1, a = 1, c = 1, [0.5] = 1, [true] = 1 }, {}
  for key in pairs(t) do
    add(seen, tostr(key))
    t.b = nil
  end
  equal(table.concat(seen, " "), "1 2 0.5 a c true")
end)

case("text and numbers convert both ways", function()
  equal(tostr(1e15), "1e+15")
  equal(tostr(-0.0), "0")
  equal(tostr(nil), "[nil]")
  equal(tonum("0x1.8"), 1.5)
  equal(tonum("cod"), nil)
  equal(table.concat(split("a,,3"), "|"), "a||3")
  equal(table.concat(split("abcde", 2), "|"), "ab|cd|e")
  equal(split("3", ",", false)[1], "3")
end)

case("memory wraps, overlaps and is the screen", function()
  poke2(0xffff, 0x0201)
  equal(peek(0), 2)
  poke(0x4300, 1, 2, 3)
  memcpy(0x4301, 0x4300, 3)
  equal(peek4(0x4300), 0x0302.0101)
  poke(0x6000 + 64, 0x8c)
  equal(pget(0, 1) .. " " .. pget(1, 1), "12 8")
end)

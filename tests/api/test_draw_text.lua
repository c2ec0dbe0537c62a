local harness = require("harness")
local picture = require("picture")
local case, equal = harness.case, harness.equal

--- Checks that two texts look the same.
local function alike(first, second)
  picture.same(function() print(first, 9, 9) end, function() print(second, 9, 9) end)
end

local function width_of(text)
  return (print(text, 0, -50))
end

case("print draws, returns its extent and moves the cursor down", function()
  local right, bottom = print("hi♥\nx", 1, 0, 7)
  picture.at(0, 0, [[
    .7.7.777..77.77.
    .7.7..7...77777.
    .777..7...77777.
    .7.7..7....777..
    .7.7.777....7...
    ................
    .7.7............]])
  equal(right, 17)
  equal(bottom, 12)
  equal(peek(0x5f26), 1)
  equal(peek(0x5f27), 12)
end)

case("text follows the palette but not the fill pattern", function()
  picture.same(function() print("abc", 0, 0, 8) end, function()
    pal(7, 8)
    pal(8, 9)
    fillp(0x5a5a)
    print("abc", 7)
  end)
end)

case("symbols are the same in UTF-8 and as bytes", function()
  alike("⬅️➡️⬆️⬇️🅾️❎ねこ", "\139\145\148\131\142\151\177\163")
  alike("é", "e")
end)

case("every glyph is the same with and without the quick path", function()
  for code = 16, 255, 15 do
    local text = ""
    for offset = 0, 14 do
      text = text .. string.char(math.min(code + offset, 255)) .. "\3g"
    end
    alike(text, "\6y6" .. text)
  end
end)

case("a zero ends the text without a new line", function()
  picture.same(function() print("ab") end, function()
    print("a\0ignored")
    print("b")
  end)
end)

case("the cursor may be anywhere", function()
  picture.same(function() print("a\nb", -2, 0) end, function()
    camera(1000, 70000)
    print("a", 998, 70000)
    print("b")
  end)
end)

case("the screen scrolls for print without a position", function()
  cursor(0, 120)
  print("_", 7)
  picture.at(0, 118, "777")
  equal(peek(0x5f27), 120)
  print("a", 50, 126)
  poke(0x5f36, 0x40)
  print("a")
  picture.at(0, 118, "777")
end)

case("codes repeat, move and tab", function()
  alike("\0013a\0010b\0012♥", "aaa♥♥")
  alike("a\3kb\4m\rc", "a b\nc")
  alike("a\5cmb", "a\nb")
  picture.same(function() print("a\tb\6s8\tc", 4, 0) end, function() print("a  b c", 4, 0) end)
  alike(" \ba", "a")
  alike(" \6h\n\n\6ga", " a")
  picture.same(function() print("\6j23a") end, function() print("a", 8, 12) end)
end)

case("colour codes change the pen, and backgrounds are padded", function()
  print("\0021\f8.\6-#\6-b\6i.", 1, 1)
  picture.at(0, 0, [[
    11111....
    111118888
    111118888
    111118888
    111118888
    118118.88
    111118888]])
  equal(color(), 8)
end)

case("glyphs can be wide, tall and striped", function()
  local right, bottom = print("\6w'\6t'\6='", 0, 0, 7)
  picture.at(0, 0, [[
    ..77......77......7.
    77........77........
    ........77......7...
    ........77..........]])
  equal(right, 24)
  equal(bottom, 12)
  alike("\6pa\6-pb", "\6w\6t\6=a\6-w\6-t\6-=b")
end)

case("outlines and underlines", function()
  print("\6o85a.\6o$80.\6o!ff.\6-o\6u.", 0, -3, 7)
  picture.at(0, 0, [[
    .8......777.....
    878..7..7.7..7..
    .8....7.777.....
    ...........77777]])
end)

case("one-off glyphs and decorations", function()
  print("\6:0102000000000000\6.\3\0\0\0\0\0\0\0a", 0, 0, 7)
  picture.at(0, 0, "7.......77......777 .7..............7.7")
  picture.same(function() print("e\vb,!", 9, 9) end, function()
    print("e!", 9, 9)
    print(",", 10, 3)
  end)
end)

case("text wraps on request", function()
  alike("\6r5abcd", "ab\ncd")
  equal(width_of(string.rep("a", 40)), 160)
  poke(0x5f36, 0x80)
  equal(width_of(string.rep("a", 40)), 128)
end)

case("codes poke memory and clear the screen", function()
  print("\6c1\6@43000002xy\6!ffffzw")
  equal(string.char(peek(0x4300, 2)), "xy")
  equal(peek(0xffff), string.byte("z"))
  equal(peek(0), 0)
  equal(picture.count(1), 128 * 128)
end)

case("pauses and notes are not shown", function()
  alike("\6d4a\0063b\ace-g c", "abc")
end)

case("a custom font has its own sizes and adjustments", function()
  poke(0x5600, 3, 9, 2, 0, 1, 1)
  poke(0x5600 + 8 * 97, 0xff, 1, 0xff)
  poke(0x5600 + 8 * 98, 0xff)
  poke(0x5608 + (98 - 16) // 2, 0x0f)
  print("\14aba\15.", 0, 0, 7)
  picture.at(0, 0, "...77..... 777..777.. 7....7.... .......... .........7")
  equal(width_of("\14♥"), 9)
end)

case("registers give the default attributes", function()
  picture.same(function() print("\6w\6x5\6y7ab\nc", 2, 1) end, function()
    poke(0x5f58, 0x07, 0x75, 0, 0x12)
    print("ab\nc", 0, 0)
  end)
end)

case("long text is measured to its end", function()
  equal(width_of(string.rep("abc♥", 20000)), 400000)
  equal(width_of(string.rep("\0019", 20000) .. "a"), 36)
end)

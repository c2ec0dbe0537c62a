-- The loads that drawing.py times. Each is one frame of `calls` calls.
local loads = {}

for y = 0, 127 do
  for x = 0, 127 do
    sset(x, y, (x * 5 + y * y) % 7 < 2 and 0 or (x + y * 3) % 16)
    mset(x, y, 1 + (x * 3 + y * 7) % 63)
  end
end

function loads.nothing() end

function loads.call(calls)
  for i = 1, calls do mid(i % 128, i * 7 % 128, i % 16) end
end

function loads.cls(calls)
  for i = 1, calls do cls(i % 16) end
end

function loads.pset(calls)
  for i = 1, calls do pset(i % 128, i * 7 % 128, i % 16) end
end

function loads.line(calls)
  for i = 1, calls do line(i * 7 % 128, i * 13 % 128, i * 29 % 128, i * 37 % 128, i % 16) end
end

function loads.rectfill(calls)
  for i = 1, calls do
    local x, y = i * 7 % 96, i * 13 % 96
    rectfill(x, y, x + 31, y + 31, i % 256)
  end
end

function loads.fillp(calls)
  fillp(0x5a5a)
  loads.rectfill(calls)
end

function loads.circfill(calls)
  for i = 1, calls do circfill(16 + i * 7 % 96, 16 + i * 13 % 96, 16, i % 16) end
end

function loads.spr(calls)
  for i = 1, calls do
    spr(1 + i % 63, i * 7 % 135 - 7, i * 13 % 134 - 7, 1, 1, i % 4 == 1, i % 8 == 2)
  end
end

function loads.sspr(calls)
  for i = 1, calls do sspr(i % 7 * 16, 0, 16, 16, i * 7 % 80, i * 13 % 80, 48, 48) end
end

function loads.map(calls)
  for i = 1, calls do map(i % 64, 0, -(i % 8), -(i % 8), 17, 17) end
end

function loads.tline(calls)
  for i = 1, calls do
    local y = i % 128
    tline(0, y, 127, y, 1, y / 8, 3 / 32, 1 / 32)
  end
end

function loads.print(calls)
  for i = 1, calls do print("twenty letters, here", i * 7 % 48, i * 13 % 120, 1 + i % 15) end
end

for _, name in ipairs({"spr", "sspr", "map"}) do
  loads[name .. "_swapped"] = function(calls)
    pal(3, 12)
    palt(14, true)
    loads[name](calls)
  end
end

return loads

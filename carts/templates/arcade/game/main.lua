-- Steer with the arrows, and eat the crumbs before they reach the sand.
-- Ctrl+R runs the game again with your changes. `sprat api` lists every function.

local SAND_Y = 116

local fish = { x = 60, y = 60, dx = 0, dy = 0, faces_left = false }
local crumb = { x = 90, y = 0 }
local score = 0
local best = store.load("best") or 0

local function drop_crumb()
  crumb.x, crumb.y = 8 + rnd(104), -8
end

local function swim()
  if btn(0) then fish.dx, fish.faces_left = fish.dx - 0.2, true end
  if btn(1) then fish.dx, fish.faces_left = fish.dx + 0.2, false end
  if btn(2) then fish.dy = fish.dy - 0.2 end
  if btn(3) then fish.dy = fish.dy + 0.2 end
  fish.dx, fish.dy = fish.dx * 0.9, fish.dy * 0.9
  fish.x = mid(0, fish.x + fish.dx, 120)
  fish.y = mid(0, fish.y + fish.dy, SAND_Y - 8)
end

-- Called 60 times a second.
function _update60()
  swim()
  crumb.y = crumb.y + 0.4 + score * 0.05
  if abs(crumb.x - fish.x) < 7 and abs(crumb.y - fish.y) < 7 then
    sfx("gulp")
    score = score + 1
    best = max(best, score)
    store.save("best", best)
    drop_crumb()
  elseif crumb.y > SAND_Y then
    score = 0
    drop_crumb()
  end
end

-- Called after each update.
function _draw()
  cls(1)
  for x = 10, 120, 22 do
    for height = 0, 14 + x % 17, 2 do
      circfill(x + sin(t() / 3 + (x + height) / 30) * height / 10, SAND_Y - height, 1, 3)
    end
  end
  spr(3, crumb.x, crumb.y)
  rectfill(0, SAND_Y, 127, 127, 15)
  spr(1 + flr(t() * 4) % 2, fish.x, fish.y, 1, 1, fish.faces_left)
  print("score " .. score .. "   best " .. best, 3, SAND_Y + 4, 4)
end

-- The change of screen: a wave rises over a picture of the old one, and leaves the new one behind.

---@class fishing.view.wipe
local wipe = {}

local SCREEN, ROW_BYTES = 0x6000, 64
local SNAPSHOT = 0x8000 -- upper memory, which is free since this game has no map
local SNAPSHOT_PALETTE = SNAPSHOT + 128 * ROW_BYTES
local PALETTE, ROW_PALETTE_MODE, ROW_PALETTE, ROW_MARKS = 0x5f10, 0x5f5f, 0x5f60, 0x5f70
local BAND = 26
local SPEED = 7

local crest = -BAND - 8

function wipe.begin()
  memcpy(SNAPSHOT, SCREEN, 128 * ROW_BYTES)
  memcpy(SNAPSHOT_PALETTE, PALETTE, 16)
  crest = time() > 0 and 128 or crest
end

function wipe.update()
  crest = max(-BAND - 8, crest - SPEED)
end

function wipe.draw()
  local old_rows = mid(0, crest + 8, 128)
  memcpy(SCREEN, SNAPSHOT, old_rows * ROW_BYTES)
  -- The old picture keeps its own chapter's colours, through the palette for marked rows.
  memcpy(ROW_PALETTE, SNAPSHOT_PALETTE, 16)
  poke(ROW_PALETTE_MODE, old_rows > 0 and 16 or 0)
  for byte = 0, 15 do
    poke(ROW_MARKS + byte, (1 << mid(0, old_rows - byte * 8, 8)) - 1)
  end
  if crest > -BAND - 8 then
    for x = 0, 128, 8 do
      local y = crest + sin(x / 56 + crest / 90) * 3
      circfill(x, y + 2, 6, 7)
      circfill(x - 4, y + BAND - 6, 4 + x % 3, 12)
      circ(x + 1, y + BAND + 2 + x * 5 % 7, x // 8 % 3, 12)
    end
    for x = 0, 128, 8 do
      local y = crest + sin(x / 56 + crest / 90) * 3
      circfill(x, y + 6, 6, 12)
      rectfill(x - 4, y + 6, x + 3, y + BAND - 6, 12)
      circ(x, y + 8 + x * 3 % 11, x // 8 % 2, 7)
    end
  end
end

return wipe

-- Where things are on the sprite sheet. An animation's second frame lies right of its first.

---@class fishing.view.sprites
local sprites = {
  JELLYFISH = 9,
  HOOK_DOWN = 15,
  HOOK_RIGHT = 30,
  CRATE = 16, -- whole, then bursting
  PLANK = 18,
  STINGER = 19,
  STINGER_TIP = 21,
  BONES = 23,
  FLOW_RIGHT = 24,
  FLOW_DOWN = 25,
  TURN_MARK = 26,
  DANGER_MARK = 27,
  INK = 28,
  TARGET_RIGHT = 31,
  BOAT = 44,
  TARGET_DOWN = 47,
  CLOUD = 60,
  ANGLER = 64, -- five of them
  UNDO = 69,
  HINT = 70,
  MENU = 71,
  HOLLOW_STAR = 74,
  TICK = 75,
  STAR = 76,
  LOCK = 77,
  SPOOL = 78,
  CURSOR = 79,
  PLANTS = 85, -- four kinds, of two frames each
  POINT_LEFT = 93,
  POINT_DOWN = 94,
  SHAKER = 95,
  ROCK_EDGES = 96, -- two rows of 16, by which corners are rock
  ROCK_GRAIN = 128, -- eight kinds
  FOSSILS = 136, -- four kinds
  SHADE_EDGES = 144,
  UNDO_HAUL = 204,
  CROWN = 205,
  CROSS = 206,
  SHAPES = 224, -- the four on some pads
  ISLAND = 232,
  GULL = 236,
  ---What is built: its blocks, a post, a lit top edge and the wall at the back of a room.
  BUILT = {
    timber = { blocks = { 140 }, post = 141, ledge = 252, wall = 253 },
    masonry = { blocks = { 142, 142, 143 }, post = 238, ledge = 239, wall = 254 },
    iron = { blocks = { 200 }, post = 201, ledge = 202, wall = 203 },
  },
  ---Scenery two tiles tall, by its name in levels.txt.
  PROPS = {
    anchor = 160,
    wheel = 162,
    skeleton = 164,
    amphora = 166,
    palm = 168,
    lighthouse = 170,
    kelp = 172,
    coral = 174,
    windmill = 196,
    igloo = 198,
  },
}

---By size, then species. Swimmers face left.
local CREATURES = {
  { fish = 1, crab = 3, squid = 5, sponge = 7, jellyfish = sprites.JELLYFISH, patrol = 11 },
  { fish = 32, crab = 36, squid = 40, puffer = 192 },
}
local PATROL_UPWARDS = 13
local DRAW_PALETTE, SCRATCH = 0x5f00, 0x4300

---@param phase number? offsets one animation from the others
---@return integer frame 0 or 1
function sprites.frame(phase)
  return flr(time() * 2.5 + (phase or 0)) % 2
end

---Makes sprites one colour, until `pal(0)`.
---@param colour integer
function sprites.silhouette(colour)
  memset(DRAW_PALETTE + 1, colour, 15)
end

---Draws a sprite with a dark rim, so that it reads against anything.
function sprites.outlined(sprite, x, y, width, height, flip_x, flip_y)
  width, height = width or 1, height or 1
  memcpy(SCRATCH, DRAW_PALETTE, 16)
  sprites.silhouette(0)
  spr(sprite, x - 1, y, width, height, flip_x, flip_y)
  spr(sprite, x + 1, y, width, height, flip_x, flip_y)
  spr(sprite, x, y - 1, width, height, flip_x, flip_y)
  spr(sprite, x, y + 1, width, height, flip_x, flip_y)
  memcpy(DRAW_PALETTE, SCRATCH, 16)
  spr(sprite, x, y, width, height, flip_x, flip_y)
end

---@param species string
---@param size integer
---@param frame integer
---@return integer sprite
function sprites.of(species, size, frame)
  return CREATURES[size][species] + frame * size
end

---@param kind string a species, "puffer", or "big " and a species
---@return string species
---@return integer size
function sprites.parse_kind(kind)
  local big = kind:match("^big (.*)")
  return big or kind, (big or kind == "puffer") and 2 or 1
end

---@param creature Creature
---@param level Level
---@return string species whose sprite it has
function sprites.look_of(creature, level)
  return creature.size == 2 and not level.boss and "puffer" or creature.species
end

---Draws a sprite enlarged about its centre, with a rim as thick as one of its pixels.
---@param sprite integer
---@param width number in sprites
---@param height number
---@param x number
---@param y number
---@param scale number
---@param turns number?
---@param flipped boolean?
function sprites.enlarged(sprite, width, height, x, y, scale, turns, flipped)
  local rim = max(1, flr(scale * 0.67))
  memcpy(SCRATCH, DRAW_PALETTE, 16)
  sprites.silhouette(0)
  for side = 0, 3 do
    local across, down = cos(side / 4) * rim, sin(side / 4) * rim
    gfx.sprite(sprite, x + across, y + down, turns, scale, width, height, flipped)
  end
  memcpy(DRAW_PALETTE, SCRATCH, 16)
  gfx.sprite(sprite, x, y, turns, scale, width, height, flipped)
end

---@param kind string
---@param x number of its centre
---@param y number
---@param scale number
---@param turns number?
---@param flipped boolean?
function sprites.portrait(kind, x, y, scale, turns, flipped)
  local species, size = sprites.parse_kind(kind)
  local sprite = sprites.of(species, size, sprites.frame())
  sprites.enlarged(sprite, size, size, x, y, scale, turns, flipped)
end

---@param species string
---@param size integer
---@param x number
---@param y number
---@param frame integer
---@param facing Direction?
function sprites.creature(species, size, x, y, frame, facing)
  if species == "patrol" and (facing == "U" or facing == "D") then
    sprites.outlined(PATROL_UPWARDS + frame, x, y, 1, 1, false, facing == "D")
  else
    sprites.outlined(sprites.of(species, size, frame), x, y, size, size, facing == "R")
  end
end

return sprites

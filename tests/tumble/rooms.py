"""Small maps for trying one of Tumble's rules at a time."""

from support import SpratTest
from tumble import cart_with

COLUMNS, ROWS, FLOOR = 64, 24, 160
SOLID, SPIKES = 4, 1  # in factory.tsx
# Steps the room's world, and gives the names of all that happened.
PLAY = """
local room = world.open("room")
local player = room.hero
local function play(buttons, frames)
  local happened = {}
  for _ = 1, frames do
    world.step(room, buttons)
    for _, event in ipairs(room.events) do happened[event.name] = true end
  end
  return happened
end
local function afresh()
  room = world.open("room")
  player = room.hero
  play(0, 1)
end
afresh()
"""


def thing(kind, x, y, width=16, height=16, name="", **properties):
    """An object's XML, less its id. Ids count from 2, in the order given to `room`."""
    types = {bool: "bool", int: "float", float: "float", str: "object"}
    values = "".join(f'<property name="{key}" type="{types[type(value)]}" '
                     f'value="{str(value).lower()}"/>' for key, value in properties.items())
    return (f'name="{name}" type="{kind}" x="{x}" y="{y}" width="{width}" height="{height}">'
            f"<properties>{values}</properties></object>")


def room(things, tile_at):
    """A map with a floor, on which the hero starts at x = 36."""
    cells = ",".join(str(tile_at(x * 8, y * 8)) for y in range(ROWS) for x in range(COLUMNS))
    start = thing("checkpoint", 32, FLOOR - 16, name="start")
    objects = "".join(f'<object id="{i}" {text}' for i, text in enumerate([start, *things], 1))
    size = f'width="{COLUMNS}" height="{ROWS}"'
    return (f'<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">'
            '<tileset firstgid="1" source="factory.tsx"/>'
            f'<layer id="1" name="ground" {size}><data encoding="csv">{cells}</data></layer>'
            f'<objectgroup id="2" name="things">{objects}</objectgroup></map>')


def flat(_, y):
    return SOLID * (y >= FLOOR)


class RoomTest(SpratTest):
    def run_room(self, code, things=(), tile_at=flat, status=0):
        cart = cart_with(PLAY + code, self.folder)
        self.write("tumble/maps/room.tmx", room(things, tile_at))
        return self.sprat("run", cart, "--headless", "--timeout", 200, status=status)

    def words(self, *arguments, **options):
        return self.run_room(*arguments, **options).stdout.split()

    def numbers(self, *arguments, **options):
        return [float(word) for word in self.words(*arguments, **options)]

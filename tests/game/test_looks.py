"""The pictures tell the truth about the rules, in colour, in grey and to colour-blind eyes."""

import itertools
import unittest

import numpy
from PIL import Image

from fishing import GameTest

LIGHTNESS = [0.2126, 0.7152, 0.0722]
# Each turns linear red, green and blue into what is seen: Machado, Oliveira and Fernandes, 2009.
EYES = {
    "usual": numpy.eye(3),
    "grey": [LIGHTNESS] * 3,
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
PIECES = {"water": (1, 5), "fish": (3, 5), "crab": (5, 5), "squid": (7, 5), "sponge": (9, 5),
          "patrol": (11, 5), "jellyfish": (13, 5), "stinger": (13, 6), "crate": (3, 7),
          "ink": (5, 7), "flow": (7, 7), "rock": (10, 8), "deep rock": (8, 11)}
SHOWCASE = """level Showcase
line 1
H...............
................
................
................
................
...f.c.s.g.(.J..
.............!..
...%.~.>........
################
"""
START = """
local levels = require("curious-fishing.levels").read("curious-fishing/levels.txt", true)
local state = require("curious-fishing.state")
"""
DRAW = START + """
local Stage = require("curious-fishing.view.stage")
local Terrain = require("curious-fishing.view.terrain")
local level = levels[1]
level.number = 1
require("curious-fishing.view.theme").use(%d)
local terrain = Terrain.new(Terrain.ground_of(level), 16, Stage.TOP, 1)
terrain.plants = {}
require("curious-fishing.view.board").draw(Stage.new(state.new(level), nil), terrain)
"""
LIST_INTENTS = START + """
for _, level in ipairs(levels) do
  local intent = require("curious-fishing.view.marks").intents(state.new(level))[1]
  printh(intent.deed .. " " .. intent.tile % 32)
end
"""
DRAW_REACH = START + """
require("curious-fishing.view.marks").draw_reach(state.new(levels[1]))
"""
LIST_REACH = START + """
local s = state.new(levels[1])
for press in ("%s"):gmatch(".") do require("curious-fishing.rules").play(s, press) end
local distances = require("curious-fishing.reach").of_hook(s)
for row = 0, 2 do
  local line = ""
  for column = 0, 5 do line = line .. (distances[row * 32 + column] or ".") end
  printh(line)
end
"""


def contrast(one, other):
    darker, lighter = sorted(float(colour @ LIGHTNESS) for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def commonest(tile):
    colours, counts = numpy.unique(tile.reshape(-1, 3), axis=0, return_counts=True)
    return colours[counts.argmax()]


class Pieces(GameTest):
    def tiles(self, chapter):
        """Each piece as the chapter shows it, in linear light."""
        self.run_modules(DRAW % chapter, SHOWCASE, options=("--screenshot", "board.png"))
        screen = numpy.array(Image.open(self.folder / "board.png").convert("RGB")) / 255
        light = numpy.where(screen <= 0.04045, screen / 12.92, ((screen + 0.055) / 1.055) ** 2.4)
        return {name: light[24 + row * 8:, column * 8:][:8, :8]
                for name, (column, row) in PIECES.items()}

    def differences(self):
        """For every two pieces, each chapter and each eye: a name, and how their pixels differ."""
        for chapter in range(1, 5):
            tiles = self.tiles(chapter)
            del tiles["deep rock"]
            for (eye, matrix), (one, other) in itertools.product(
                    EYES.items(), itertools.combinations(tiles, 2)):
                seen = [numpy.clip(tiles[name] @ numpy.transpose(matrix), 0, 1) ** (1 / 2.2)
                        for name in (one, other)]
                yield f"{one}, {other}: {eye}, chapter {chapter}", seen[0] - seen[1]

    def test_any_two_pieces_differ_clearly_in_a_quarter_of_their_pixels(self):
        for name, difference in self.differences():
            self.assertGreaterEqual((abs(difference).max(axis=2) > 0.12).sum(), 16, name)

    def test_any_two_pieces_differ_at_a_glance(self):
        """Two speckled blocks differ pixel by pixel, but look alike until they are studied."""
        for name, difference in self.differences():
            blurred = difference.reshape(4, 2, 4, 2, 3).mean(axis=(1, 3))
            self.assertGreater(abs(blurred).max(axis=2).mean(), 0.105, name)

    def test_water_shows_right_through_a_crate_from_each_side(self):
        for chapter in range(1, 5):
            crate = self.tiles(chapter)["crate"]
            is_wood = crate[:, :, 0] > crate[:, :, 2]  # more red than blue, as no water is
            self.assertFalse(is_wood[3:5].any() or is_wood[:, 3:5].any(), chapter)
            self.assertTrue(is_wood[::7, ::7].all(), chapter)

    def test_ink_stands_out_and_deep_rock_is_still_rock(self):
        for chapter in range(1, 5):
            colours = {name: commonest(tile) for name, tile in self.tiles(chapter).items()}
            for ground in ("water", "rock"):
                self.assertGreater(contrast(colours["ink"], colours[ground]), 2.5, chapter)
            self.assertEqual(list(colours["deep rock"]), list(colours["rock"]))


class Marks(GameTest):
    def test_a_patrol_s_mark_shows_what_it_will_really_do(self):
        boards = ("H.).\n", "H.)#\n", "H.)%\n", "H.)~\n", "H.)c\n", "H.)f\n", "H(..\n")
        levels = "".join(f"level {number}\n{board}" for number, board in enumerate(boards))
        self.assertEqual(self.run_modules(LIST_INTENTS, levels).stdout.splitlines(),
                         ["swim 3", *["turn 2"] * 4, "eat 3", "turn 1"])

    def test_the_last_tile_in_reach_differs_in_shape_and_not_only_in_colour(self):
        self.run_modules(DRAW_REACH, "level Lane\nline 2\nH...f\n",
                         options=("--screenshot", "marks.png"))
        row = numpy.array(Image.open(self.folder / "marks.png").convert("L"))[24:32] > 0
        near, last, beyond = (row[:, column * 8:][:, :8].sum() for column in (1, 2, 3))
        self.assertEqual(beyond, 0)
        self.assertTrue(0 < near < last / 4, (near, last))

    def test_reach_stops_at_the_line_at_creatures_and_at_the_end_of_the_spool(self):
        level = "level Pool\nline 5\nH.....\n.f#...\n......\n"
        self.assertEqual(self.run_modules(LIST_REACH % "R", level).stdout.split(),
                         [".01234", ".1.34.", "...4.."])

    def test_reach_follows_a_flow_past_a_turning(self):
        level = "level Race\nline 9\nH>>...\n#.##.#\n"
        self.assertEqual(self.run_modules(LIST_REACH % "", level).stdout.split(),
                         ["012345", "....5.", "......"])


if __name__ == "__main__":
    unittest.main()

"""The game in its twelve languages."""

import csv
import re
import unittest

import numpy
from PIL import Image

from fishing import CART, WIPE_FRAMES, GameTest, Player
from support import FROZEN
from tour import LANGUAGES, LEVELS, TOURS, command

FOLDER = CART.with_suffix("")
TO_SETTINGS = ("up", "up", "o")
# A tour meets few of the hints and cheers, so this shows each in its real box before the game.
SHOW_THE_REST = """
local help = require("curious-fishing.view.help")
local lettering = require("curious-fishing.view.lettering")
local init = _init
function _init()
  init()
  for key in ("%s"):gmatch("%%S+") do
    if key:find("^idea_") then
      help.draw_words({ stage = 1, advice = { idea = key } }, {})
    else
      lettering.draw_cheer(key, 9, 38)
      text.draw(key, 2, 38, { width = 124, wrap = false })
    end
  end
end
"""
# Prints each key that is used, once.
LIST_KEYS = """
local seen = {}
for _, name in ipairs({ "draw", "get", "wrap", "glyphs" }) do
  local original = text[name]
  text[name] = function(key, ...)
    if not seen[key] then seen[key] = true printh(key) end
    return original(key, ...)
  end
end
"""
DRAW_LOGO = """
local sheet = chr(peek(0, 0x2000))
cls()
require("curious-fishing.view.logo").draw()
assert(chr(peek(0, 0x2000)) == sheet, "the logo has been painted over the sprites")
"""
ONLY_THE_MENU = """
local Menu, draw, last = require("curious-fishing.view.menu"), _draw, nil
local draw_menu = Menu.draw
function Menu.draw(menu) last = menu end
function _draw() draw() cls() draw_menu(last) end
"""


def table_rows():
    with open(FOLDER / "strings.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


class Languages(GameTest):
    def test_every_string_is_translated_and_has_its_glyphs(self):
        self.assertEqual(self.sprat("check", CART).stderr, "")
        self.assertEqual(list(table_rows()[0]), ["key", *LANGUAGES, "font"])
        self.assertLessEqual({level.name for level in LEVELS}, {row["key"] for row in table_rows()})

    def test_a_tour_in_each_language_shows_every_string_and_none_overflows(self):
        rows = table_rows()
        keys = {row["key"] for row in rows}
        rest = [row["key"] for row in rows if row["font"] or row["key"].startswith("idea_")]
        cart = self.copy_game(code=LIST_KEYS + SHOW_THE_REST % " ".join(rest))
        for language in LANGUAGES:
            with self.subTest(language):
                shown = set()
                for tour in TOURS:
                    words = command(tour(), language, self.folder, "--check-text", cart=cart)
                    shown.update(self.sprat(*words).stdout.splitlines())
                self.assertEqual(keys - shown, set())

    def test_korean_glyphs_touch_neither_the_next_glyph_nor_the_next_line(self):
        letters = "".join({letter for row in table_rows() if not row["font"]
                           for letter in row["ko"] if letter >= "가"})
        done = self.run_modules(f"""text.language("ko")
            for letter in ("{letters},."):gmatch(utf8.charpattern) do
              text.print(letter, 0, 0, 7)
            end
            local right, foot = 0, 0
            for i = 0, 255 do
              if pget(i % 16, i // 16) > 0 then right, foot = max(right, i % 16), i // 16 end
            end
            printh(right .. " " .. foot .. " " .. text.line_height())""", None)
        self.assertEqual(done.stdout, "10 10 12\n")

    def test_each_language_has_a_logo_of_its_own_that_keeps_to_the_screen(self):
        names, logos = {row["key"]: row for row in table_rows()}["game"], {}
        for language in LANGUAGES:
            self.run_modules(DRAW_LOGO, None,
                             options=("--lang", language, "--screenshot", f"{language}.png"))
            logos[language] = numpy.array(Image.open(self.folder / f"{language}.png").convert("L"))
        for language, logo in logos.items():
            with self.subTest(language):
                self.assertGreater((logo > 100).sum(), 1000)
                self.assertFalse((logo[:, [0, -1]] > 100).any() or logo[62:].any())
                for other in LANGUAGES:
                    self.assertEqual((logo == logos[other]).all(), names[language] == names[other])

    def test_the_rows_of_each_japanese_menu_have_two_clear_lines_between_them(self):
        for player, top, rows in ((Player(), 61, 5), (Player().tap("o", "pause"), 34, 7),
                                  (Player().tap(*TO_SETTINGS), 36, 7)):
            self.start_from()
            self.run_game(player.wait(WIPE_FRAMES), self.copy_game(code=ONLY_THE_MENU),
                          options=("--lang", "ja"))
            screen = numpy.array(Image.open(self.folder / "screen.png").convert("L"))
            inked = screen.max(axis=1) > 150
            lines = "".join("#" if row else " " for row in inked[top:]).strip()
            self.assertEqual(len(re.split("  +", lines)), rows, lines)

    def test_a_chosen_language_shows_at_once_and_is_kept_unless_another_is_asked_for(self):
        self.run_game(Player().tap(*TO_SETTINGS, "up", "up", "right").wait(WIPE_FRAMES))
        self.assert_shows("Réglages", "Français")
        self.assertEqual(self.saved("settings")["language"], "fr")
        self.run_game(Player())
        self.assert_shows("Jouer")
        self.run_game(Player(), options=("--lang", "ru"))
        self.assert_shows("Играть")
        self.assertEqual(self.saved("settings")["language"], "fr")

    def test_either_arrow_leads_through_all_the_languages(self):
        for arrow, count, last in (("right", 13, "fr"), ("left", 2, "ko")):
            self.start_from()
            self.run_game(Player().tap(*TO_SETTINGS, "up", "up", *[arrow] * count),
                          options=["--check-text"])
            self.assertEqual(self.saved("settings")["language"], last)

    def test_the_first_save_with_a_language_still_loads(self):
        self.write(self.save, (FROZEN / "v1-curious-fishing-language.store").read_bytes())
        self.run_game(Player())
        self.assert_shows("Jogar")

    def test_a_saved_language_that_the_game_lacks_is_ignored(self):
        for value in ('"tlh"', "7"):
            self.start_from(settings=f'"language"={value}')
            self.run_game(Player())
            self.assert_shows("Play")

    def test_in_arabic_left_raises_a_value_but_still_moves_the_hook_left(self):
        player = Player().tap(*TO_SETTINGS, "left").click(59, 55)
        self.run_game(player.wait(WIPE_FRAMES), options=("--lang", "ar"))
        self.assert_shows("الإعدادات", language="ar")
        self.assertEqual([self.saved("settings")[name] for name in ("music", "effects")], [8, 1])
        self.run_game(Player().tap("o", "left"), options=("--lang", "ar"))
        self.assertEqual(self.saved("attempts"), {LEVELS[0].name: "L"})

    def test_all_twelve_add_under_120_kib_to_the_packed_cart(self):
        cart = self.copy_game()
        self.sprat("pack", cart, "-o", "with.cart")
        lines = cart.read_text().splitlines(keepends=True)
        cart.write_text("".join(line for line in lines
                                if "/fonts/" not in line and "strings.csv" not in line))
        self.sprat("pack", cart, "-o", "without.cart")
        added = len((self.folder / "with.cart").read_bytes()) - len(
            (self.folder / "without.cart").read_bytes())
        self.assertTrue(50 * 1024 < added < 120 * 1024, added)


if __name__ == "__main__":
    unittest.main()

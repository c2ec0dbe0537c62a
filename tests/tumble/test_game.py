"""Tumble as it is played: from the title to the ending, its menus, its fishing and its save."""

import re
import unittest

from PIL import Image
from support import FROZEN, ROOT, SpratTest
from tumble import CART, LEVELS, cart_with, whole_game

# The whole game, which also prints each screen's name as it is entered.
WATCHED = """
require("tumble.main")
local progress, screens = require("tumble.progress"), require("tumble.screens")
local go = screens.go
function screens.go(name, ...)
  printh(name)
  go(name, ...)
end
"""
# Stands at a level's pond, and then presses whatever `choose(cast)` returns.
AT_THE_POND = WATCHED + """
local angling, outing = require("tumble.angling"), require("tumble.outing")
local fishing, start, pressed = require("tumble.screens.fishing"), _init, 2
function btnp(button) return button == pressed end
function _init()
  start()
  go("play", level)
  local pond = outing.world.map:objects("pond")[1]
  hero.place(outing.world.hero, { x = flr(pond.x), y = flr(pond.y), width = flr(pond.width),
    height = flr(pond.height) })
end
function _update60()
  screens.update()
  if screens.name == "fishing" then pressed = choose(fishing.cast) end
end
"""
BROWN = (0x5a, 0x2f, 0x3b)
SAVE = (FROZEN / "v1-tumble.store").read_text()


def taps(*places):
    return ",".join(f"{i * 4}:{place}+left" for i, place in enumerate(places, 1))


def presses(*buttons):
    return ",".join(f"{i * 4}:{button}" for i, button in enumerate(buttons, 1))


class TumbleTest(SpratTest):
    def play(self, frames, *arguments, code=WATCHED):
        return self.sprat("run", cart_with(code, self.folder), "--headless", "--frames", frames,
                          "--save-dir", "saves", "--check-text", "--screenshot", "last.png",
                          *arguments).stdout.split()

    def saved(self, field):
        """Part of the save, as the next run finds it."""
        return self.play(1, code=f'local save = store.load("progress") printh({field})')


class WholeGame(TumbleTest):
    def finish(self, route):
        press, frames = whole_game(route)
        self.assertEqual(self.play(frames + 1000, "--press", f"{press},{frames + 990}:o"),
                         ["title", *["play", "cleared"] * 3, "ending", "title"])
        self.assertEqual(self.saved('save.cleared .. " " .. save.falls'), ["3", "0"])

    def test_from_the_title_to_the_ending(self):
        self.finish("ending")

    def test_with_every_shell(self):
        self.finish("shells")
        for level in LEVELS:
            placed, taken = self.saved(f'#tilemap.open("{level}"):objects("shell") .. " " '
                                       f'.. #save.shells.{level}')
            self.assertEqual(taken, placed)

    def test_all_that_the_firefly_says_is_in_the_table_and_fits(self):
        keys = [key for level in LEVELS for key in re.findall(
            r'name="(\w+)" type="talk"', (ROOT / f"carts/tumble/maps/{level}.tmx").read_text())]
        self.assertGreater(len(keys), 20)
        table = (ROOT / "carts/tumble/strings.csv").read_text()
        self.assertEqual([key for key in keys if f"\n{key}," not in table], [])
        self.play(1, code="".join(f'require("tumble.view.ui").speech("{key}", 1)\n'
                                  for key in [*keys, "full"]))

    def said_in_the_factory(self, setup, *arguments):
        return self.play(40, *arguments, code=WATCHED + f"""
            local outing = require("tumble.outing")
            require("tumble.view.ui").speech = function(key) printh(key) end
            function _init()
              progress.load()
              go("play", 3)
              local player, sockets = outing.world.hero, {{}}
              for _, it in ipairs(outing.world.things) do
                if it.class == "socket" then add(sockets, it) end
              end
              {setup}
            end""")

    def test_advice_about_a_battery_stops_once_it_is_in_its_socket(self):
        stand = "hero.place(player, sockets[2]) "
        self.assertIn("fetch", self.said_in_the_factory(stand))
        self.assertEqual(self.said_in_the_factory(
            stand + 'require("tumble.things.socket").power(sockets[2])'), [])

    def test_every_socket_sends_empty_paws_back_for_its_battery(self):
        for number, key in enumerate(("empty", "fetch", "empty", "below", "empty", "empty"), 1):
            self.assertIn(key, self.said_in_the_factory(f"hero.place(player, sockets[{number}])"))

    def test_a_roll_that_a_battery_prevents_is_explained(self):
        carry = "hero.place(player, sockets[2].battery)"
        self.assertEqual(self.said_in_the_factory(carry), [])
        self.assertGreater(self.said_in_the_factory(carry, "--press", "9:x").count("full"), 25)

    def test_the_monkey(self):
        self.sprat("run", CART, "--headless", "--monkey", "--frames", 4000, "--check-text")


class Stretches(TumbleTest):
    def test_under_the_low_spikes_a_hop_is_safe_and_a_full_jump_is_not(self):
        self.assertEqual(self.play(1, code="""
            for _, held in ipairs({ 8, 30 }) do
              local level = world.open("cave")
              local bud = level.by_id[level.map:object("under thorns").id]
              for _, it in ipairs(level.flowers) do it.frames_open = 200 end
              hero.place(level.hero, { x = bud.x, y = bud.y, width = bud.width, height = 0 })
              world.step(level, 0)
              for frame = 1, 30 do
                world.step(level, hero.RIGHT | (frame <= held and hero.JUMP or 0))
              end
              printh(tostr(level.hero.is_live))
            end"""), ["true", "false"])

    def test_the_hills_ask_only_for_a_roll(self):
        """As the firefly promises. A walker falls at each."""
        self.assertEqual(self.play(1, code="""
            for place in all({ "jungle,hill,0", "jungle,bridge,0", "cave,leap,100",
                               "factory,chute,0" }) do
              local name, lantern, wait = unpack(split(place))
              for _, roll in ipairs({ hero.ROLL, 0 }) do
                local level = world.open(name, tilemap.open(name):object(lantern).id)
                local first = level.checkpoint
                for frame = -wait, 240 do
                  world.step(level, frame > 0 and hero.RIGHT | roll or 0)
                  if not level.hero.is_live then break end
                end
                printh(tostr(level.checkpoint ~= first))
              end
            end"""), ["true", "false"] * 4)


class Menus(TumbleTest):
    TOUR = ["title", "levels", "title", "book", "title", "options", "title", "levels", "play"]

    def test_by_pad_alone(self):
        self.assertEqual(self.play(80, "--press", presses(
            "down", "o", "x", "down", "o", "down", "down", "down", "o", "down", "o", "o", "x",
            "up", "up", "o", "o",
        )), self.TOUR)
        self.assertEqual(self.saved("save.shakes"), ["false"])

    def test_by_pointer_alone(self):
        self.assertEqual(self.play(80, "--point", taps(
            "96x89", "64x118", "96x102", "64x120", "96x115", "64x49", "64x75", "96x89", "64x20",
        )), self.TOUR)
        self.assertEqual(self.saved("save.shakes"), ["false"])

    def test_a_pointer_can_pause_and_leave_a_level(self):
        self.assertEqual(self.play(40, "--point", taps("96x76", "120x120", "40x57")),
                         ["title", "play", "title"])

    def test_the_pause_menu_goes_back_to_the_lantern_or_to_the_start(self):
        for downs, expected in ((1, ["35", "1"]), (2, ["0", "0"])):
            self.write("saves/tumble.store", SAVE)
            self.play(60, "--press", presses("o", "pause", *["down"] * downs, "o"))
            self.assertEqual(self.saved(
                'save.places.cave.checkpoint .. " " .. save.places.cave.falls'), expected)

    def test_a_level_cannot_be_chosen_before_it_is_reached(self):
        self.assertEqual(self.play(30, "--point", taps("96x89", "64x56")), ["title", "levels"])

    def test_erasing_asks_first_and_a_double_tap_keeps_everything(self):
        self.write("saves/tumble.store", SAVE)
        self.play(30, "--point", taps("96x115", "64x62", "64x62"))
        self.assertEqual(self.saved("save.cleared"), ["1"])
        self.play(30, "--point", taps("96x115", "64x62", "64x75"))
        self.assertEqual(self.saved("save.cleared"), ["0"])


class Fishing(TumbleTest):
    def test_each_pond_fills_its_row_of_the_book(self):
        for number in (1, 2, 3):
            self.play(20000, code=f"local level, choose = {number}" + AT_THE_POND + """
                function choose(cast)
                  if progress.fish_in(outing.level) == 3 and cast.frames > 30 then stop() end
                  if cast.stage == "reeling" then
                    return abs(angling.marker(cast) - cast.green) < 0.05 and 4
                  end
                  return cast.stage ~= "waiting" and cast.frames > 30 and 4
                end""")
        self.assertEqual(self.play(1, code="""
            local kinds = 0
            for _ in pairs(store.load("progress").fish) do kinds = kinds + 1 end
            printh(kinds)"""), ["9"])

    def test_pressing_all_the_time_catches_nothing(self):
        shown = self.play(1500, code="local level, choose = 1, function() return 4 end"
                          + AT_THE_POND)
        self.assertEqual(shown, ["title", "fishing"])
        self.assertEqual(self.saved("next(save.fish) == nil"), ["true"])


class Save(TumbleTest):
    def shows_notice(self):
        self.play(5)
        return Image.open(self.folder / "last.png").convert("RGB").getpixel((4, 56)) == BROWN

    def test_the_frozen_save_goes_on_from_its_lantern(self):
        self.write("saves/tumble.store", SAVE)
        self.assertFalse(self.shows_notice())
        level, lantern, shells = self.play(9, "--press", "2:o", code=WATCHED + """
            function _draw()
              local it = require("tumble.outing")
              if screens.name == "play" then
                printh(it.level.name .. " " .. it.world.checkpoint.id .. " " .. it.shells)
                stop()
              end
            end""")[2:]
        self.assertEqual((level, lantern), ("cave", re.search(r'"checkpoint"=(\d+)', SAVE)[1]))
        self.assertGreater(int(shells), 0)

    def test_a_save_that_was_cut_short_is_reported_and_kept(self):
        self.write("saves/tumble.store", SAVE[:200])
        done = self.sprat("run", CART, "--headless", "--frames", 9, "--press", "2:o",
                          "--save-dir", "saves")
        self.assertIn("damaged", done.stderr)
        self.assertEqual((self.folder / "saves/tumble.store.damaged-1").read_text(), SAVE[:200])
        self.assertEqual(self.saved("save.cleared"), ["0"])

    def test_a_damaged_save_starts_afresh_with_a_notice_and_is_kept(self):
        damage = ('save = "soup"', "save.cleared = 9", "save.level = 0", "save.fish.koi = 3",
                  'save.shells.jungle[1] = "x"', "save.places.cave.powered = nil")
        self.write("saves/tumble.store", SAVE.replace("progress:", "whole:"))
        for number, change in enumerate(damage, 1):
            with self.subTest(change):
                self.play(1, code=f'local save = store.load("whole") {change} '
                                  'store.save("progress", save)')
                self.assertTrue(self.shows_notice())
                self.assertFalse(self.shows_notice())
                self.play(5, "--press", "2:o")
                self.assertEqual(self.saved("save.cleared"), ["0"])
                self.assertEqual((self.folder / "saves/tumble.store").read_text().count(
                    "set_aside_"), number)


if __name__ == "__main__":
    unittest.main()

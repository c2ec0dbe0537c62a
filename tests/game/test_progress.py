"""What is saved, what a damaged value does, and what the first release's saves become."""

import unittest

from fishing import WIPE_FRAMES, GameTest, Player, arrows_in, opening, read_levels
from support import FROZEN

LEVELS = read_levels()
FIRST = LEVELS[0]
TO_SETTINGS = ("up", "up", "o")
# Prints all that a save has unlocked. The modules are those of the first release too.
LIST_UNLOCKS = """
local campaign, init = require("curious-fishing.campaign"), _init
function _init()
  init()
  printh(table.concat({ campaign.totals() }, " "))
  for boat = 1, 6 do printh(campaign.pars_for_boat(boat)) end
  for angler = 1, 5 do printh(campaign.boss_for_angler(angler) == nil) end
  for number = 10, 30, 10 do printh(campaign.still_to_solve(campaign.levels[number])) end
  for kind in pairs(campaign.catch()) do printh("page " .. kind) end
  stop()
end
"""


def released_levels(folder):
    """From the packed copy of the first release."""
    text = (FROZEN / "v1-curious-fishing.cart").read_text()
    start = text.index("\nlevel First Cast")
    (folder / "released.txt").write_text(text[start:text.index("\n__", start)])
    return read_levels(folder / "released.txt")


class Released(GameTest):
    def test_the_first_release_s_save_still_loads(self):
        self.write(self.save, (FROZEN / "v1-curious-fishing.store").read_bytes())
        self.run_game(Player().tap("down", "o", "left", "left").wait(WIPE_FRAMES))
        self.assert_shows("1. First Cast", "Best: 2 hauls, 31 moves")
        self.run_game(Player().tap(*TO_SETTINGS).wait(WIPE_FRAMES))
        self.assert_shows("Marina", "Lime")
        self.run_game(opening().tap("x", "x", "pause").wait(WIPE_FRAMES))
        self.assert_shows("3. Make Way", "Hauls: 1")

    def test_a_level_has_a_new_edition_just_if_its_board_or_par_has_changed(self):
        now = {level.name: level for level in LEVELS}
        for old in released_levels(self.folder):
            with self.subTest(old.name):
                level, par = now[old.name], old.solution.count("*")
                is_alike = (level.board, level.solution.count("*")) == (old.board, par)
                self.assertEqual(level.save_key == old.name, is_alike)
                self.assertEqual(f"\nformerly {par}" in level.text, not is_alike)

    def test_all_that_the_release_had_unlocked_is_still_unlocked(self):
        old_levels, game = released_levels(self.folder), self.copy_game(code=LIST_UNLOCKS)
        released = self.write("released.cart", (FROZEN / "v1-curious-fishing.cart").read_text()
                              .replace("\n__gfx__\n", f"\n{LIST_UNLOCKS}\n__gfx__\n", 1))
        for solved in (old_levels, *(old_levels[start::7] for start in range(7))):
            self.start_from(records=solved)
            before, after = (self.run_game(Player(), cart).stdout.splitlines()
                             for cart in (released, game))
            self.assertEqual(after[:15], before[:15])
            self.assertLessEqual(set(before[15:]), set(after[15:]))

    def test_a_rebuilt_level_stays_solved_and_starts_afresh_and_its_old_record_is_kept(self):
        old = next(level for level in released_levels(self.folder) if level.name == "Lay-by")
        self.start_from(old, [old], "RRR")
        self.run_game(Player().tap("down", "o", "left").wait(WIPE_FRAMES))
        self.assert_shows("6. Lay-by", "Solved, and now rebuilt")
        self.run_game(Player().tap("down", "o", "left", "o").solve(LEVELS[5]))
        self.assertEqual({key: record["hauls"] for key, record in self.saved("records").items()},
                         {"Lay-by": 6, "Lay-by/2": 3})

    def test_the_sample_with_editions_guided_pars_and_a_case_loads(self):
        self.write(self.save, (FROZEN / "v1-curious-fishing-editions.store").read_bytes())
        self.run_game(Player().tap(*TO_SETTINGS).wait(WIPE_FRAMES))
        self.assert_shows("Kelp")
        self.run_game(opening().play("=").solve(LEVELS[5]).tap("o").wait(WIPE_FRAMES))
        self.assert_shows("guided", f"Moves: {4 + arrows_in(LEVELS[5].solution)}")


class Settings(GameTest):
    def test_values_of_the_wrong_kind_get_a_notice_and_defaults_and_the_rest_is_kept(self):
        self.write(self.save, 'sprat save 1\nlevel: 7\nrecords: {"First Cast"="yes"}\n'
                   'attempts: {"First Cast"="DD(99)R?"}\nguided: 1\n'
                   'settings: {"music"=40,"boat"="red","later"=3}\nend\n')
        self.run_game(Player())
        self.assert_shows("Part of the save")
        self.run_game(Player().tap(*TO_SETTINGS, "left", "x", "up", "up", "up", "o", "left"))
        self.assertEqual(self.saved("settings"),
                         {"music": 6, "effects": 8, "angler": 1, "boat": 1, "case": 1, "later": 3})
        self.assertEqual(self.saved("attempts"), {FIRST.name: "DDL"})

    def test_a_sound_save_gets_no_notice(self):
        self.write(self.save, (FROZEN / "v1-curious-fishing.store").read_bytes())
        self.run_game(Player())
        self.assertFalse(self.is_on_screen("Part of the save"))

    def test_the_pointer_works_each_kind_of_setting(self):
        player = Player().tap(*TO_SETTINGS).click(75, 42).click(120, 55).click(120, 55)
        player.click(56, 55).click(90, 68).click(120, 81).click(56, 94).click(56, 107)
        self.run_game(player)
        self.assertEqual(self.saved("settings"), {"music": 3, "effects": 9, "angler": 2, "boat": 2,
                                                  "case": 6, "language": "ar"})

    def test_the_case_is_coloured_at_the_start_and_at_each_change(self):
        self.start_from(settings='"case"=2')
        cart = self.copy_game(code="gfx.case_colours = printh")
        done = self.run_game(Player().tap(*TO_SETTINGS, "up", "up", "up", "right"), cart)
        self.assertEqual(done.stdout.split(), ["#d8404f", "#e6c08c"])

    def test_locked_anglers_and_boats_are_kept_only_once_earned(self):
        player = Player().tap(*TO_SETTINGS, "down", "down", "right", "right")
        player.tap("down", "right", "right")
        for records, chosen in (([], 2), (LEVELS[5:10], 3)):
            self.start_from(records=records)
            self.run_game(player)
            self.assertEqual([self.saved("settings")[name] for name in ("angler", "boat")],
                             [chosen, chosen])


if __name__ == "__main__":
    unittest.main()

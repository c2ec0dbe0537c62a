"""The real cart, played by presses and clicks, and judged by its screen, sound and save."""

import shutil
import unittest

from fishing import GameTest, Player, arrows_in, read_levels
from support import FROZEN, ROOT

LEVELS = read_levels()
FIRST, DROPPING = LEVELS[0], LEVELS[2]
HINT, RESTART, SETTINGS = 1, 2, 4  # places in the pause menu
WIPE_FRAMES = 30

EAVESDROP = """
local play_sfx, play_music, set_volume = sfx, music, audio.volume
function sfx(name) printh(("sfx %s %.3f"):format(name, time())) play_sfx(name) end
function music(name, options) printh("music " .. name .. " " .. options.fade) play_music(name) end
function audio.volume(group, level) printh(("volume %s %.1f"):format(group, level))
  set_volume(group, level) end
"""
# Presses whatever the hint's prompt shows, and asks for another hint when there is no prompt.
OBEY_HINTS = """
local coach, draw, prompt, plan = require("curious-fishing.view.coach"), _draw, nil, {}
local BUTTONS, update, frame, held = { L = 0, R = 1, U = 2, D = 3 }, _update60, 0, nil
function coach.draw_press(_, press) prompt = BUTTONS[press] or 4 end
function coach.draw_lesson() end
function _draw() prompt = nil draw() end
function btn(button) return button == held end
btnp = btn
function _update60()
  frame = frame + 1
  if frame == 1 then plan = { 4 } elseif #plan == 0 and frame % 2 == 0 then
    plan = prompt and { prompt } or { 6, 3, 4 }
  end
  held = frame % 2 == 0 and table.remove(plan, 1) or nil
  update()
  if next(store.load("records", {})) then stop() end
end
"""


def opening():
    return Player().tap("o")


def par_record(level):
    return {"hauls": level.solution.count("*"), "moves": arrows_in(level.solution)}


class WholeGame(GameTest):
    def test_presses_lead_from_the_title_through_every_level_to_the_credits(self):
        player = opening()
        for level in LEVELS[:30]:
            player.play(level.solution).tap("o").wait(4).tap("o")
        self.run_game(player.wait(WIPE_FRAMES))
        self.assert_shows("connor halford")
        self.assertEqual(self.saved("records"),
                         {level.name: par_record(level) for level in LEVELS[:30]})

        player = opening()
        for level in LEVELS[30:]:
            player.play(level.solution).tap("o").wait(4).tap("o")
        self.run_game(player.wait(WIPE_FRAMES))
        self.assertEqual(self.saved("records"), {level.name: par_record(level) for level in LEVELS})

    def test_the_win_is_celebrated_once_the_haul_has_been_shown(self):
        self.run_game(opening().play(FIRST.solution).wait(300))
        self.assert_shows("par!", "next")

    def test_a_boss_opens_after_six_levels_of_its_chapter(self):
        to_boss = Player().tap("down", "o", *["right"] * 9).wait(WIPE_FRAMES).tap("o")
        self.start_from(FIRST, LEVELS[1:6] + LEVELS[10:15])
        self.run_game(to_boss)
        self.assert_shows("solve 1 more to open")
        self.assertEqual(self.saved("level"), FIRST.name)
        self.start_from(FIRST, LEVELS[1:7])
        self.run_game(to_boss)
        self.assertEqual(self.saved("level"), LEVELS[9].name)

    def test_the_guide_has_pages_only_on_what_has_been_found(self):
        self.start_from(records=[FIRST])
        self.run_game(Player().tap("down", "down", "o", "down").wait(WIPE_FRAMES))
        self.assert_shows("caught: 2")
        self.run_game(Player().tap("down", "down", "o", "down", "right").wait(WIPE_FRAMES))
        self.assert_shows("keep fishing.")


class Controls(GameTest):
    def log_after(self, player, level=FIRST):
        self.run_game(player)
        return (self.saved("attempts") or {}).get(level.name, "")

    def test_refused_presses_change_nothing_and_the_arrow_back_reels(self):
        self.assertEqual(self.log_after(opening().tap("up", "o", "down", "right", "left")), "DR-")

    def test_a_held_arrow_repeats_but_a_held_reel_stops_at_a_drop(self):
        self.assertEqual(self.log_after(opening().hold("right", 120)), "R" * 13)
        first_haul = DROPPING.solution[:DROPPING.solution.index("*")]
        self.start_from(DROPPING, attempt=first_haul)
        self.assertEqual(self.log_after(opening().hold("o", 90), DROPPING), first_haul + "*")

    def test_undo_reaches_back_to_the_first_move_even_after_quitting(self):
        moves = FIRST.solution[:-1]
        self.assertEqual(self.log_after(opening().play(moves)), moves)
        self.assertEqual(self.log_after(opening().tap(*["x"] * (len(moves) - 1))), moves[0])
        self.assertEqual(self.log_after(opening().tap("x", "x")), "")

    def test_a_restart_can_be_undone(self):
        self.assertEqual(self.log_after(opening().play("DD").pause_and_choose(RESTART)), "DD(1)")
        self.run_game(opening().tap("x").play("RRRRRDD*" + FIRST.solution.split("*")[1] + "*"))
        self.assertEqual(self.saved("records"), {FIRST.name: par_record(FIRST)})

    def test_records_keep_the_fewest_hauls_and_moves(self):
        for detour, extra in (("L-L-", 2), ("L-", 1), ("L-L-L-", 1)):
            self.run_game(Player().tap("down", "o", *["left"] * self.save.exists(), "o")
                          .play(detour + FIRST.solution))
            self.assertEqual(self.saved("records")[FIRST.name]["moves"],
                             arrows_in(FIRST.solution) + extra)

    def test_the_pointer_alone_wins_a_level(self):
        player = Player().click(64, 80).drag((7, 4)).click(64, 64).drag((13, 7)).click(64, 64)
        self.run_game(player.click(64, 64).click(64, 64))
        self.assertEqual(self.saved("records"), {FIRST.name: par_record(FIRST)})
        self.assertEqual(self.saved("level"), LEVELS[1].name)

    def test_dragging_draws_the_line_and_dragging_back_winds_it_in(self):
        player = opening().drag((2, 1), (3, 1), (3, 2), (4, 2), (3, 2), (3, 3))
        self.assertEqual(self.log_after(player), "DRDR-D")
        self.assertEqual(self.log_after(opening().click(64, 64, "right").click(97, 14)), "DRDR")


class Hints(GameTest):
    def test_a_hint_returns_to_where_the_player_left_the_solution(self):
        first_haul = "RRRRRRRRRDDDDDLLLLDD*"
        self.start_from(DROPPING, attempt=first_haul + "--")
        self.run_game(opening().pause_and_choose(HINT).wait(WIPE_FRAMES))
        self.assert_shows("back on course")
        before_hooking = len(first_haul) - 1
        self.assertEqual(self.saved("attempts")[DROPPING.name], f"{first_haul}--({before_hooking})")

    def test_a_hint_moves_nothing_while_reeling_in_would_do(self):
        self.run_game(opening().play("LL").pause_and_choose(HINT).wait(WIPE_FRAMES))
        self.assertEqual(self.saved("attempts"), {FIRST.name: "LL"})
        self.assert_shows("reel")

    def test_obeying_the_hints_wins_from_a_wrong_start(self):
        cart = self.copy_game(code=OBEY_HINTS)
        for level in (DROPPING, LEVELS[7], LEVELS[16], LEVELS[24], LEVELS[30]):
            with self.subTest(level.name):
                self.start_from(level, attempt=level.solution[:3] + "-")
                self.run_game(Player().wait(2000), cart)
                self.assertEqual(self.saved("records")[level.name]["hauls"],
                                 level.solution.count("*"))


class Saves(GameTest):
    def test_the_first_release_s_save_still_loads(self):
        self.save.parent.mkdir()
        shutil.copy(FROZEN / "v1-curious-fishing.store", self.save)
        self.run_game(Player().tap("down", "o", "left", "left").wait(WIPE_FRAMES))
        self.assert_shows("1. first cast", "best 2 hauls, 31 moves")
        self.run_game(Player().tap("up", "up", "o").wait(WIPE_FRAMES))
        self.assert_shows("marina", "lime")
        self.run_game(opening().tap("x", "x", "pause").wait(WIPE_FRAMES))
        self.assert_shows("3. make way", "hauls 1")

    def test_values_of_the_wrong_kind_read_as_defaults_and_unknown_ones_are_kept(self):
        self.write(self.save, 'sprat save 1\nlevel: 7\nrecords: {"First Cast"="yes"}\n'
                   'attempts: {"First Cast"="DD(99)R?"}\n'
                   'settings: {"music"=40,"boat"="red","later"=3}\nend\n')
        self.run_game(Player().tap("up", "up", "o", "left", "x", "up", "up", "up", "o", "left"))
        self.assertEqual(self.saved("settings"),
                         {"music": 6, "effects": 8, "angler": 1, "boat": 1, "later": 3})
        self.assertEqual(self.saved("attempts"), {FIRST.name: "DDL"})

    def test_locked_anglers_and_boats_are_kept_only_once_earned(self):
        player = Player().tap("up", "up", "o", "down", "down", "right", "right")
        player.tap("down", "right", "right")
        for records, chosen in (([], 2), (LEVELS[5:10], 3)):
            self.start_from(records=records)
            self.run_game(player)
            self.assertEqual([self.saved("settings")[name] for name in ("angler", "boat")],
                             [chosen, chosen])


class Sound(GameTest):
    def heard(self, kind, player):
        done = self.run_game(player, self.copy_game(code=EAVESDROP))
        return [line.split()[1:] for line in done.stdout.splitlines() if line.startswith(kind)]

    def test_the_menu_song_runs_unbroken_through_all_menus_but_about(self):
        player = Player().tap("down", "o", "x", "down", "o", "down", "x", "x", "down", "o", "x")
        self.assertEqual(self.heard("music", player.tap("down", "o", "x")),
                         [["music_menu", "1.2"], ["music_credits", "1.2"], ["music_menu", "1.2"]])

    def test_level_songs_alternate_and_play_on_through_the_pause_menu(self):
        self.start_from(LEVELS[7], LEVELS[:7])
        player = opening().pause_and_choose(SETTINGS).tap("x")
        for level in LEVELS[7:9]:
            player.play(level.solution).tap("o", "o")
        self.assertEqual([song for song, _ in self.heard("music", player)],
                         ["music_menu", "music_game2", "music_game1", "music_boss"])

    def test_every_effect_is_used_and_the_reel_has_a_cooldown(self):
        heard = []
        for level in (LEVELS[7], LEVELS[12], LEVELS[25]):
            self.start_from(level)
            player = Player().tap("down", "up", "o", "up", "down", "x", "down")
            player.pause_and_choose(RESTART).play(level.solution).wait(400)
            sounds = self.heard("sfx", player)
            self.assertEqual(len(sounds), len(set(map(tuple, sounds))))
            reels = [float(time) for name, time in sounds if name == "reel_in"]
            self.assertGreater(min(b - a for a, b in zip(reels, reels[1:])), 0.198)
            heard += [name for name, _ in sounds]
        self.assertEqual(set(heard), {path.stem for path in (ROOT / "sfx").glob("*.sfx")})

    def test_volumes_run_from_0_to_10_and_are_restored(self):
        self.heard("volume", Player().tap("up", "up", "o", *["left"] * 9, "down", *["right"] * 4))
        self.assertEqual(self.heard("volume", Player()), [["music", "0.0"], ["sfx", "1.0"]])


if __name__ == "__main__":
    unittest.main()

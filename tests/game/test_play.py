"""The real cart, played by presses and clicks, and judged by its screen, sound and save."""

import random
import unittest

from PIL import Image

from fishing import (RESTART, UNDO_HAUL, WIPE_FRAMES, GameTest, Player, arrows_in, opening,
                     read_levels)

LEVELS = read_levels()
FIRST, DROPPING, BOSS, FINALE = LEVELS[0], LEVELS[2], LEVELS[9], LEVELS[29]
# Prints the name of each screen as it opens.
LIST_SCREENS = """
local go = app.go
function app.go(name, ...) printh(name) go(name, ...) end
"""


def par_record(level):
    return {"hauls": level.solution.count("*"), "moves": arrows_in(level.solution)}


class WholeGame(GameTest):
    def test_presses_lead_from_the_title_through_every_level_and_the_ending(self):
        # The presses that pass each reward, by the number of the level that earns it.
        rewards = {5: 1, 6: 1, 10: 1, 12: 1, 16: 1, 20: 2, 26: 1}
        player = opening()
        for number, level in enumerate(LEVELS[:29], 1):
            player.solve(level).tap("o", "o", *["o"] * rewards.get(number, 0))
        player.solve(FINALE).tap("o", *["o"] * 3, *["o"] * 10, "x", "o", "o", "o")
        for level in LEVELS[30:]:
            player.solve(level).tap("o", "o")
        screens = self.run_game(player, self.copy_game(code=LIST_SCREENS)).stdout.split()
        self.assertEqual(screens[-13:], ["play", "ending", "cast", "about", "reward", "reward",
                                         "select", *["play"] * 6, "select"][-13:])
        self.assertEqual(self.saved("records"),
                         {level.save_key: par_record(level) for level in LEVELS})

    def test_the_first_win_of_the_finale_goes_to_the_ending_without_a_card(self):
        self.start_from(FINALE, LEVELS[:29], FINALE.solution[:-1])
        self.run_game(opening().tap("o").wait(420))
        self.assert_shows("All night you rowed")

    def test_a_boss_makes_an_entrance_that_any_press_ends_and_is_not_lost_on(self):
        self.start_from(BOSS, LEVELS[:9])
        self.run_game(opening().wait(140))
        self.assert_shows("Big Fish")
        self.run_game(opening().wait(130).tap("down").wait(8))
        self.assertFalse(self.is_on_screen("Big Fish"))
        self.assertEqual(self.saved("attempts"), {BOSS.save_key: "D"})

    def test_a_boss_struggles_before_the_card_but_the_win_is_saved_at_once(self):
        for frames, has_card in ((220, False), (380, True)):
            self.start_from(BOSS, LEVELS[:9], BOSS.solution[:-1])
            self.run_game(opening().tap("o").wait(frames))
            self.assertEqual(self.is_on_screen("Hauls: 7"), has_card)
            self.assertIn(BOSS.save_key, self.saved("records"))

    def test_a_reward_is_shown_and_taken_up_only_when_that_is_chosen(self):
        for choice, angler in ((["o"], None), (["down", "o"], 3)):
            self.start_from(BOSS, LEVELS[:9], BOSS.solution[:-1])
            player = opening().tap("o", "o", "o").wait(60)
            self.run_game(player)
            self.assert_shows("A new angler joins you", "Ship’s Cat")
            self.start_from(BOSS, LEVELS[:9], BOSS.solution[:-1])
            self.run_game(player.tap(*choice))
            self.assertEqual(self.saved("settings").get("angler"), angler)
            self.assertEqual(self.saved("level"), LEVELS[10].name)

    def test_a_beaten_record_counts_down_from_the_old_figure(self):
        for frames, moves in ((40, 40), (120, 27)):
            self.start_from(FIRST, [FIRST], FIRST.solution[:-1])
            self.write(self.save, self.save.read_text().replace('"moves"=27', '"moves"=40'))
            self.run_game(opening().tap("o", "o").wait(frames))
            self.assert_shows(f"Moves: {moves}")

    def test_the_win_is_celebrated_once_the_haul_has_been_shown(self):
        self.run_game(opening().play(FIRST.solution).wait(300))
        self.assert_shows("Par!", "Next")

    def test_the_card_also_leads_to_the_list_with_the_same_level_chosen(self):
        for leave in (lambda player: player.tap("x"), lambda player: player.click(110, 97)):
            self.start_from()
            self.run_game(leave(opening().play(FIRST.solution).wait(300)).wait(WIPE_FRAMES))
            self.assert_shows("1. First Cast", "Best: 2 hauls, 27 moves")

    def test_the_old_screen_keeps_its_colours_while_it_is_wiped_away(self):
        skies = []
        self.start_from(LEVELS[20])
        for player in (Player(), opening().wait(4), opening().wait(WIPE_FRAMES)):
            self.run_game(player)
            skies.append(Image.open(self.folder / "screen.png").convert("RGB").getpixel((127, 0)))
        self.assertEqual(skies, [(41, 173, 255), (41, 173, 255), (0, 0, 0)])

    def test_a_boss_opens_after_six_levels_of_its_chapter(self):
        to_boss = Player().tap("down", "o", *["right"] * 9).wait(WIPE_FRAMES).tap("o")
        self.start_from(FIRST, LEVELS[1:6] + LEVELS[10:15])
        self.run_game(to_boss)
        self.assert_shows("Solve 1 more to open")
        self.assertEqual(self.saved("level"), FIRST.name)
        self.start_from(FIRST, LEVELS[1:7])
        self.run_game(to_boss)
        self.assertEqual(self.saved("level"), LEVELS[9].name)

    def test_the_guide_has_pages_only_on_what_has_been_found(self):
        self.start_from(records=[FIRST])
        self.run_game(Player().tap("down", "down", "o", "down").wait(WIPE_FRAMES))
        self.assert_shows("Caught: 2")
        self.run_game(Player().tap("down", "down", "o", "down", "right").wait(WIPE_FRAMES))
        self.assert_shows("Keep fishing.")


class Controls(GameTest):
    def log_after(self, player, level=FIRST):
        self.run_game(player)
        return (self.saved("attempts") or {}).get(level.save_key, "")

    def test_refused_presses_change_nothing_and_the_arrow_back_reels(self):
        self.assertEqual(self.log_after(opening().tap("up", "o", "down", "right", "left")), "DR-")

    def test_a_held_arrow_repeats_but_a_held_reel_stops_at_a_drop(self):
        self.assertEqual(self.log_after(opening().hold("right", 120)), "R" * 13)
        first_haul = DROPPING.solution[:DROPPING.solution.index("*")]
        self.start_from(DROPPING, attempt=first_haul)
        self.assertEqual(self.log_after(opening().hold("o", 90), DROPPING), first_haul + "*")

    def test_one_press_reels_in_all_the_line_and_one_undo_lays_it_again(self):
        self.assertEqual(self.log_after(opening().play("DDRR=R")), "DDRR=R")
        self.assertEqual(self.log_after(opening().tap("x", "x").play("U")), "DDRRU")

    def test_undo_by_haul_goes_back_to_where_each_haul_began(self):
        first_haul = FIRST.solution[:FIRST.solution.index("*") + 1]
        for undo in (lambda player: player.pause_and_choose(UNDO_HAUL),
                     lambda player: player.click(85, 14)):
            self.start_from(FIRST, attempt=first_haul + "RRDD")
            self.assertEqual(self.log_after(undo(opening())), first_haul)
            self.assertEqual(self.log_after(undo(opening())), "")

    def test_every_kind_of_undo_repeats_while_held_and_rests_where_a_haul_began(self):
        first_haul = FIRST.solution[:FIRST.solution.index("*") + 1]
        for hold in (lambda frames: opening().hold("x", frames),
                     lambda frames: opening().click(64, 64, "right", frames),
                     lambda frames: opening().click(97, 14, "left", frames)):
            for frames, log in ((10, first_haul + "RRD"), (48, first_haul), (140, "")):
                self.start_from(FIRST, attempt=first_haul + "RRDD")
                self.assertEqual(self.log_after(hold(frames)), log)

    def test_prompts_name_the_key_or_button_that_the_player_has(self):
        self.start_from(FIRST, attempt=FIRST.solution.split("*")[0])
        spy = """local put = print
            function print(words, ...) if type(words) == "string" then printh(words) end
              put(words, ...) end
            function btn_name(button) return button == 4 and "Left Shift" or "Q" end"""
        self.assertIn("sft", self.run_game(opening().wait(5), self.copy_game(code=spy)).stdout)

    def test_undo_reaches_back_to_the_first_move_even_after_quitting(self):
        moves = FIRST.solution[:-1]
        self.assertEqual(self.log_after(opening().play(moves)), moves)
        self.assertEqual(self.log_after(opening().tap(*["x"] * (len(moves) - 1))), moves[0])
        self.assertEqual(self.log_after(opening().tap("x", "x")), "")

    def test_the_longest_saved_attempt_is_ready_once_the_wipe_has_passed(self):
        log = "D-" * 9999 + "RR"
        self.start_from(FIRST, attempt=log)
        self.assertEqual(self.log_after(opening().wait(WIPE_FRAMES).tap("x")), log[:-1])
        self.assertEqual(self.log_after(opening().wait(WIPE_FRAMES).play("DD")), log[:-1] + "D")

    def test_a_restart_can_be_undone(self):
        self.assertEqual(self.log_after(opening().play("DD").pause_and_choose(RESTART)), "DD(1)")
        self.run_game(opening().tap("x").play("RRRRRDD*" + FIRST.solution.split("*")[1] + "*"))
        self.assertEqual(self.saved("records"), {FIRST.name: par_record(FIRST)})

    def test_records_keep_the_fewest_hauls_and_moves(self):
        for detour, extra in (("L=L=", 2), ("L=", 1), ("L=L=L=", 1)):
            self.run_game(Player().tap("down", "o", *["left"] * self.save.exists(), "o")
                          .play(detour + FIRST.solution))
            self.assertEqual(self.saved("records")[FIRST.name]["moves"],
                             arrows_in(FIRST.solution) + extra)

    def test_the_pointer_alone_wins_a_level(self):
        player = Player().click(64, 78).drag((7, 4)).click(64, 64).drag((13, 7)).click(64, 64)
        self.run_game(player.click(64, 64).click(64, 64))
        self.assertEqual(self.saved("records"), {FIRST.name: par_record(FIRST)})
        self.assertEqual(self.saved("level"), LEVELS[1].name)

    def test_dragging_draws_the_line_and_dragging_back_winds_it_in(self):
        player = opening().drag((2, 1), (3, 1), (3, 2), (4, 2), (3, 2), (3, 3))
        self.assertEqual(self.log_after(player), "DRDR-D")
        self.assertEqual(self.log_after(opening().click(64, 64, "right").click(97, 14)), "DRDR")

    def test_the_picture_soon_catches_up_with_wild_dragging(self):
        player = opening().drag(*[(14, 1), (2, 1)] * 150).click(60, 60)
        self.run_game(player.wait(120))
        self.assert_shows("Reel")

    def test_random_presses_and_clicks_raise_no_error(self):
        chance = random.Random(1)
        buttons = ["down", "right", "left", "up", "o"] * 6 + ["x", "x", "pause"]
        for level in LEVELS[3::6]:
            player = Player()
            for _ in range(400):
                if chance.random() < 0.2:
                    player.click(chance.randrange(128), chance.randrange(128))
                else:
                    player.tap(chance.choice(buttons)).wait(chance.randrange(3))
            self.start_from(level, LEVELS[:LEVELS.index(level)])
            self.assertEqual(self.run_game(player).stderr, "")


if __name__ == "__main__":
    unittest.main()

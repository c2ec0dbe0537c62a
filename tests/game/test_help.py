"""The solver in the cart, and the hints and warnings that come from it."""

import unittest

from fishing import (HINT, LEVELS as LEVEL_FILE, RESTART, SKETCHES, WIPE_FRAMES, GameTest, Player,
                     opening, random_levels, read_levels)

LEVELS = read_levels()
FIRST, ARCH, WELLS, INK = LEVELS[0], LEVELS[3], LEVELS[4], LEVELS[20]
# Four hauls of level 5 that are not those of its stored solution, and leave it one from par.
OWN_WAY = "DDDDDRRRRRRRRR*RRRRRRRRRRRRDDDDDDDDLLL*DDDDDDDD*DDDDDRRRRDDDDDRR*"
CRAB_WASTED, SEALED_IN = "RRRRRRRRDDR*", "DDDDDRDDLD*"
LOST = "No way to win from here"
STUCK_FRAMES = 26 * 60

START = """
local Search = require("curious-fishing.solver.search")
local hint = require("curious-fishing.hint")
local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")
local levels = require("curious-fishing.levels").read("curious-fishing/levels.txt", true)
"""
# Prints the hauls in which following the advice wins each level, without its stored solution.
SOLVE_EACH = START + """
for _, level in ipairs(levels) do
  level.solution = nil
  local search, s = Search.new(level), state.new(level)
  local plan = search:ask(s, math.huge)
  while plan and not state.is_won(s) do
    assert(rules.play(s, hint.advise(s, plan).press))
    plan = search:ask(s, math.huge)
  end
  printh(level.name .. "\\t" .. (plan and "solved" or "unsolvable") .. "\\t" .. s.hauls)
  flip()
end
"""
# Prints the most steps that any one call took, and how many calls there were.
STEP_BY_STEP = START + """
local level = levels[23]
level.solution = nil
local search, most, calls = Search.new(level), 0, 0
repeat
  local before = search.steps
  local plan = search:ask(state.new(level), 600)
  most, calls = max(most, search.steps - before), calls + 1
until plan ~= nil
printh(most .. " " .. calls)
"""
# Prints the steps that a hint takes after a needless haul in the King Crab's hall, and its hauls.
AFTER_A_DETOUR = START + """
local search, s = Search.new(levels[20]), state.new(levels[20])
for press in ("DLLLLDDDDL*="):gmatch(".") do assert(rules.play(s, press)) end
local plan = search:ask(s, math.huge)
printh(search.steps .. " " .. plan.hauls)
"""
# Presses whatever the route's prompt shows, and asks for the route when there is no prompt.
OBEY_HINTS = """
local coach, draw, prompt, plan = require("curious-fishing.view.coach"), _draw, nil, {}
local BUTTONS, update, frame, held = { L = 0, R = 1, U = 2, D = 3 }, _update60, 0, nil
local help, grid = require("curious-fishing.view.help"), require("curious-fishing.grid")
local draw_marks, helper = help.draw_marks, nil
function coach.draw_press(s, press)
  local back = press == "-" and grid.direction(s.line[#s.line], s.line[#s.line - 1])
  prompt = BUTTONS[back or press] or 4
end
function coach.draw_lesson() end
function help.draw_marks(shown, s) helper = shown draw_marks(shown, s) end
function _draw() prompt = nil draw() end
function btn(button) return button == held end
btnp = btn
function _update60()
  frame = frame + 1
  if frame == 1 then plan = { 4 } elseif #plan == 0 and frame % 2 == 0 and helper then
    plan = prompt and { prompt } or helper.stage == 0 and { 6, 3, 4 } or { helper.advice and 4 }
  end
  held = frame % 2 == 0 and table.remove(plan, 1) or nil
  update()
  if next(store.load("records", {})) then stop() end
end
"""


class Solver(GameTest):
    def assert_agrees_with_the_other_solver(self, levels):
        theirs = self.solver("solve", self.write("levels.txt", levels)).stdout.splitlines()
        ours = self.run_modules(SOLVE_EACH, levels).stdout.splitlines()
        self.assertEqual(ours, [line.rsplit("\t", 1)[0] for line in theirs])
        return ours

    def test_it_finds_the_par_of_every_level_and_its_advice_wins_in_that(self):
        self.assert_agrees_with_the_other_solver(LEVEL_FILE.read_text() + SKETCHES.read_text())

    def test_it_tells_won_from_lost_on_random_boards(self):
        for seed, count, pieces in ((4, 150, "fccsg####%%!!~"), (5, 60, "fcs###%!n)^>v<")):
            verdicts = self.assert_agrees_with_the_other_solver(
                random_levels(seed, count, pieces, 4, 4, 7))
            for verdict in ("\tsolved", "\tunsolvable"):
                self.assertGreater(sum(verdict in line for line in verdicts), count // 10)

    def test_a_long_search_keeps_to_its_steps_in_each_frame(self):
        most, calls = map(int, self.run_modules(STEP_BY_STEP, None).stdout.split())
        self.assertLess(most, 800)
        self.assertGreater(calls, 100)

    def test_the_widest_search_of_the_game_shares_its_floods(self):
        steps, hauls = map(int, self.run_modules(AFTER_A_DETOUR, None).stdout.split())
        self.assertLess(steps, 700_000)
        self.assertEqual(hauls, 7)


class Hints(GameTest):
    def test_a_hint_starts_from_the_player_s_own_way_and_comes_in_three_stages(self):
        for presses, words, guided in ((0, "Which one?", None), (1, "The route", None),
                                       (2, None, {WELLS.save_key: True})):
            self.start_from(WELLS, attempt=OWN_WAY)
            self.run_game(opening().pause_and_choose(HINT).wait(WIPE_FRAMES).tap(*["o"] * presses))
            self.assertEqual(self.is_on_screen("You can land one"), words is not None)
            self.assert_shows(*[words] * bool(words))
            self.assertEqual(self.saved("attempts"), {WELLS.save_key: OWN_WAY})
            self.assertEqual(self.saved("guided"), guided)

    def test_the_idea_says_what_the_haul_is_for(self):
        for number, words in ((2, "Lead a crab"), (3, "Something is in the way"),
                              (8, "It is too far"), (9, "Shift the big one"),
                              (24, "Bring the sponge")):
            self.start_from(LEVELS[number - 1])
            self.run_game(opening().pause_and_choose(HINT).wait(WIPE_FRAMES))
            self.assert_shows(words)

    def test_only_from_a_lost_position_does_a_hint_go_back_and_no_further_than_it_must(self):
        first_haul = ARCH.solution[:ARCH.solution.index("*") + 1]
        self.start_from(ARCH, attempt=CRAB_WASTED + "DDDDDDDDD*")
        self.run_game(opening().pause_and_choose(HINT).wait(60))
        self.assert_shows("Back on course", "Lead a crab")
        self.assertEqual(self.saved("attempts")[ARCH.save_key], CRAB_WASTED + "DDDDDDDDD*(1)")
        self.start_from(ARCH, attempt=first_haul + "LD")
        self.run_game(opening().pause_and_choose(HINT).wait(60))
        self.assertEqual(self.saved("attempts")[ARCH.save_key], first_haul + "LD")

    def test_the_notice_of_going_back_does_not_cover_the_next_stage(self):
        self.start_from(ARCH, attempt=CRAB_WASTED)
        self.run_game(opening().pause_and_choose(HINT).wait(60).tap("o").wait(4))
        self.assert_shows("crates in the way.", "The route")
        self.assertFalse(self.is_on_screen("Back on course"))

    def test_obeying_the_hints_wins_from_a_wrong_start(self):
        cart = self.copy_game(code=OBEY_HINTS)
        for level, log in ((INK, SEALED_IN), (LEVELS[8], "DLL"), (LEVELS[15], "LL-"),
                           (LEVELS[35], "DDR")):
            with self.subTest(level.name):
                self.start_from(level, attempt=log)
                self.run_game(Player().wait(3000), cart)
                record = self.saved("records")[level.save_key]
                self.assertEqual(record["hauls"], level.solution.count("*"))
                self.assertTrue(record["guided"])

    def test_a_guided_par_stays_so_after_a_restart_until_it_is_won_unaided(self):
        self.run_game(opening().pause_and_choose(HINT).wait(4).tap("o", "o", "down"))
        self.run_game(opening().pause_and_choose(RESTART).solve(FIRST).tap("o").wait(90))
        self.assert_shows("Par!", "guided")
        self.assertTrue(self.saved("records")[FIRST.save_key]["guided"])
        self.run_game(Player().tap("down", "o", "left", "o").solve(FIRST))
        self.assertNotIn("guided", self.saved("records")[FIRST.save_key])
        self.run_game(Player().tap("down", "o", "left", "o").pause_and_choose(HINT).wait(4)
                      .tap("o", "o").solve(FIRST))
        self.assertNotIn("guided", self.saved("records")[FIRST.save_key])


class LostPositions(GameTest):
    def test_a_lost_position_is_named_and_one_undo_takes_back_the_haul(self):
        for level, presses in ((ARCH, CRAB_WASTED), (INK, SEALED_IN)):
            with self.subTest(level.name):
                self.start_from(level)
                self.run_game(opening().play(presses).wait(200))
                self.assert_shows(LOST, "Undo haul")
                self.run_game(opening().wait(60).tap("x").wait(60))
                self.assertFalse(self.is_on_screen(LOST))
                self.assertEqual(self.saved("attempts"), {})

    def test_the_words_make_way_for_the_board_and_the_offer_stays(self):
        self.start_from(ARCH, attempt=CRAB_WASTED)
        self.run_game(opening().wait(400))
        self.assertFalse(self.is_on_screen(LOST))
        self.assert_shows("Undo haul")
        self.run_game(opening().wait(400).click(110, 16))
        self.assertEqual(self.saved("attempts"), {})

    def test_nothing_is_said_of_a_way_of_one_s_own_or_before_the_mistake_is_seen(self):
        for level, log in ((WELLS, OWN_WAY), (ARCH, CRAB_WASTED[:-1])):
            self.start_from(level, attempt=log)
            self.run_game(opening().wait(120))
            self.assertFalse(self.is_on_screen(LOST))


class Offers(GameTest):
    def test_a_lesson_offers_undo_only_after_a_haul_that_costs_par(self):
        crates, dropping = LEVELS[1], LEVELS[2]
        for level, presses, is_offered in ((crates, "RRDDDDDDD*", True),
                                           (crates, "RRDDDDDDD", False),
                                           (crates, "RRRDDDDDDRDRDRRRRRD*", False),
                                           (dropping, "RDDDDDRRRRDD*", False)):
            with self.subTest(presses):
                self.start_from(level)
                self.run_game(opening().play(presses).wait(200))
                self.assertEqual(self.is_on_screen("Undo"), is_offered)

    def test_a_player_who_is_stuck_is_told_of_hints_and_two_presses_give_one(self):
        self.start_from(ARCH)
        self.run_game(opening().wait(STUCK_FRAMES))
        self.assert_shows("Hint")
        self.run_game(opening().wait(STUCK_FRAMES).tap("pause", "o").wait(30))
        self.assert_shows("Lead a crab")

    def test_hints_are_not_offered_soon_after_a_haul_or_to_one_who_has_seen_the_menu(self):
        first_haul = FIRST.solution[:FIRST.solution.index("*") + 1]
        for player in (opening().wait(STUCK_FRAMES).play(first_haul).wait(100),
                       opening().tap("pause", "x").wait(STUCK_FRAMES)):
            self.start_from(FIRST)
            self.run_game(player)
            self.assertFalse(self.is_on_screen("Hint"))


if __name__ == "__main__":
    unittest.main()

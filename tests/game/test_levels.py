"""The levels meet the criteria, and levels.txt is read as its grammar says."""

import re
import unittest

from fishing import LEVELS, SKETCHES, GameTest, read_levels

SMALL = "level Pond\nline 9\nsolution RDD*\nH..\n...\n#f#\n"
DESCRIBE = """
local function spell(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, inner in pairs(value) do add(parts, key .. "=" .. spell(inner)) end
  return "{" .. table.concat(parts, " ") .. "}"
end
for _, level in ipairs(require("curious-fishing.levels").read("curious-fishing/levels.txt")) do
  printh(spell(level))
end
"""


class Criteria(GameTest):
    def test_every_level_meets_the_criteria(self):
        report = [line.split("\t") for line in self.solver("check", LEVELS).stdout.splitlines()]
        self.assertEqual([row[0] for row in report], [level.name for level in read_levels()])
        self.assertLessEqual(sum(row[1] == "tutorial" for row in report), 8)
        spans = [[int(side) for side in row[2][5:].split("x")] for row in report[:30]]
        self.assertGreaterEqual(sum(width >= 14 and height >= 10 for width, height in spans), 20)
        for first in (0, 10, 20):
            self.assert_rises_to_its_boss(read_levels()[first:first + 10], report[first:first + 10])
        last_chapter = [int(row[4].split()[1]) for row in report[20:30]]
        self.assertGreater(last_chapter[-1], max(last_chapter[:-1]))

    def assert_rises_to_its_boss(self, levels, report):
        """Par falls only where something new is taught. The boss has the highest par, and of the
        levels that are searched by haul, it takes the longest search."""
        pars, states = ([int(row[place].split()[1]) for row in report] for place in (3, 4))
        for place, level in enumerate(levels[:-1]):
            with self.subTest(level.name):
                if "\nteaches " not in level.text + levels[place + 1].text:
                    self.assertLessEqual(pars[place], pars[place + 1])
                self.assertLess(pars[place], pars[-1])
                if not set(level.board) & set("n)u("):
                    self.assertLess(states[place], states[-1])

    def test_each_piece_is_taught_before_a_puzzle_needs_it(self):
        levels = read_levels()
        for letters in ("%", "c", "PFCS", "J", "n)u(", "s", "g", "^>v<"):
            first = next(level for level in levels if set(level.board) & set(letters))
            self.assertIn("\nteaches ", first.text, letters)

    def test_crabs_are_in_at_most_four_levels_in_a_row_and_half_of_the_first_fourteen(self):
        crabs = "".join("c" if set(level.board) & set("cC") else " " for level in read_levels())
        self.assertLessEqual(max(map(len, crabs.split())), 4)
        self.assertLessEqual(crabs[:14].count("c"), 7)

    def test_three_chapters_end_in_bosses_and_only_the_bonus_levels_have_flows(self):
        levels = read_levels()
        bosses = {number: set(level.board) & set("FCS") for number, level in enumerate(levels, 1)}
        self.assertEqual({number: boss for number, boss in bosses.items() if boss},
                         {10: {"F"}, 20: {"C"}, 30: {"S"}})
        self.assertIn(len(levels) - 30, (3, 4, 5, 6))
        for number, level in enumerate(levels, 1):
            self.assertEqual(level.bonus, number > 30, level.name)
            self.assertEqual(bool(set(level.board) & set("^>v<")), level.bonus, level.name)
            self.assertEqual(bool(re.search("^(feature|teaches) .*flow", level.text, re.M)),
                             level.bonus)

    def test_each_sketch_needs_its_feature(self):
        self.assertNotIn("feature", self.solver("check", SKETCHES, status=1).stderr)

    def test_each_criterion_can_fail(self):
        featured = SMALL + "feature drop\n"
        for text, fault in (
            (SMALL.replace("RDD*", "RD"), "the stored solution does not win"),
            (SMALL.replace("...", ".%."), "cannot be won"),
            ("level Slow\nsolution RR*-DRRU*\nH%f\n...\n", "the stored solution takes 2 hauls"),
            (SMALL, "names no feature"),
            (featured, "can be won without its feature 'drop'"),
            (featured, "nearest first wins 200 of 200"),
            (featured, "random order wins 200 of 200"),
            (featured, "random presses win"),
            (featured, "par is 1"),
            (featured.replace("#f#", "#f#\n##%"), "column 2, row 3 affects nothing"),
            (featured.replace("RDD*", "R-R-R-RDD*"), "waits 3 times"),
            (SMALL.replace("line 9", "line 3"), "par needs the very last tile of line"),
            (SMALL.replace("RDD*", "RR--" * 57 + "RDD*"), "the solution has 117 arrows"),
            ("level Tight\nline 5\nsolution RRRR*-DRRU*\nH%..f\n.....\n",
             "takes only 1 hauls"),
            ("level Tight\nline 5\nfeature drop\nsolution RRRR*-DRRU*\nH%..f\n.....\n",
             "with 2 more tiles of line, 'drop' is not needed"),
        ):
            with self.subTest(fault):
                path = self.write("levels.txt", text)
                self.assertIn(fault, self.solver("check", path, status=1).stderr)


class Grammar(GameTest):
    def test_a_level_is_read_with_its_defaults(self):
        done = self.run_modules(DESCRIBE, SMALL.replace("line 9\n", ""))
        for part in ("name=Pond", "spool=30", "par=1", "goals={crab=0 fish=1 patrol=0 squid=0}",
                     "creatures={1={id=1 size=1 species=fish tile=65}}"):
            self.assertIn(part, done.stdout)

    def test_a_solution_may_have_spaces_between_its_presses(self):
        text = SMALL.replace("RDD*", "R DD *") + "teaches reeling\n"
        self.assertIn("solution=RDD*", self.run_modules(DESCRIBE, text).stdout)
        self.solver("check", self.write("levels.txt", text))

    def test_files_as_editors_save_them_give_the_clean_result(self):
        text = SKETCHES.read_text()
        clean = self.run_modules(DESCRIBE, text).stdout, self.solver("solve", SKETCHES).stdout
        for name, variant in {
            "CRLF": text.replace("\n", "\r\n"),
            "CR": text.replace("\n", "\r"),
            "byte order mark": "\ufeff" + text,
            "blank lines": text.replace("\n", "\n\n"),
            "no blank lines": text.replace("\n\n", "\n").rstrip(),
            "indents and trailing space": text.replace("\n", " \t\n  "),
            "tabs and double spaces": text.replace(" ", "\t "),
            "comments": text.replace("\n", " -- a note\n"),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.run_modules(DESCRIBE, variant).stdout, clean[0])
                path = self.write("levels.txt", variant)
                self.assertEqual(self.solver("solve", path).stdout, clean[1])

    def test_a_fault_is_reported_with_file_line_and_cause(self):
        for text, message in (
            ("", "1: there are no levels"),
            ("H..\n", "1: expected 'level NAME', not 'H..'"),
            (SMALL + SMALL, "7: a level needs a name of its own"),
            (SMALL.replace("line 9", "line 31"), "2: expected a whole number from 1 to 30"),
            (SMALL.replace("line 9", "line"), "2: 'line' needs a value"),
            (SMALL.replace("line 9", "lime 9"), "2: unknown word 'lime'"),
            (SMALL.replace("line 9", "goal eel 1"), "2: unknown word 'eel'"),
            (SMALL.replace("line 9", "goal fish 2"), "2: the board has only 1 of 'fish'"),
            (SMALL.replace("line 9", "goal fish 0"), "1: the level has nothing to catch"),
            (SMALL.replace("line 9", "formerly 3 eel"), "2: unknown word 'eel'"),
            (SMALL.replace("line 9", "prop piano 1 1"), "2: unknown word 'piano'"),
            (SMALL.replace("line 9", "paint ice 1 1 0 4"),
             "2: expected a whole number from 1 to 15"),
            (SMALL.replace("RDD*", "RDQ"), "3: 'Q' is not a press"),
            (SMALL.replace("RDD*", "RDDD*"), "3: press 4 of the solution is refused"),
            (SMALL.replace("RDD*", "RDD"), "3: the solution does not win"),
            (SMALL.replace("solution RDD*\n", ""), "1: the level needs a 'solution' line"),
            (SMALL.replace("H", "."), "1: the board needs an H in its top row"),
            (SMALL.replace("...", "..H"), "5: a level has only one H"),
            (SMALL.replace("...", "..é"), "5: unknown tile 'é'"),
            (SMALL.replace("...", "..F"), "5: a large creature fills a square of four tiles"),
            (SMALL.replace("...", "." * 17), "5: a row has at most 16 tiles"),
            (SMALL + "###\n" * 11, "17: a board has at most 13 rows"),
        ):
            with self.subTest(message):
                done = self.run_modules(DESCRIBE, text, status=1)
                self.assertIn("curious-fishing/levels.txt:" + message, done.stderr)


if __name__ == "__main__":
    unittest.main()

"""The cart's rules and the solver's, which share no code, agree."""

import unittest

from fishing import HERE, LEVELS, SKETCHES, GameTest, arrows_in, random_levels, read_levels


def comparable(line):
    pieces, _, rest = line.partition(" wanted ")
    return sorted(pieces.split()), rest


class Rules(GameTest):
    def assert_same_play(self, levels):
        expected = self.solver("trace", self.write("levels.txt", levels)).stdout.splitlines()
        presses = "".join('","' if line.startswith("level ") else line[0] for line in expected)
        code = f'(function() {(HERE / "trace.lua").read_text()} end)()({{{presses[2:]}"}})'
        actual = self.run_modules(code, levels).stdout.splitlines()
        self.assertEqual(len(actual), len(expected))
        place = ""
        for theirs, ours in zip(expected, actual):
            place = theirs if theirs.startswith("level ") else place
            self.assertEqual(comparable(ours), comparable(theirs), place)
        self.assertGreater(sum(" wanted " in line for line in actual), len(actual) // 10)

    def test_random_play_of_the_game_gives_the_same_boards(self):
        self.assert_same_play(LEVELS.read_text() + SKETCHES.read_text())

    def test_random_play_of_crowded_boards_gives_the_same_boards(self):
        self.assert_same_play(random_levels(1, 120, "ffccssgg#%%!!~Jn)u(^>v<", 6, 5, 12))

    def test_random_play_among_flows_gives_the_same_boards(self):
        self.assert_same_play(random_levels(2, 60, "fcsg%!n)u(" + "^>v<" * 4, 5, 4, 9))


class Search(GameTest):
    def answers(self, command, path):
        return [line.split("\t") for line in self.solver(command, path).stdout.splitlines()]

    def test_searching_by_haul_finds_the_same_par_as_trying_every_press(self):
        path = self.write("levels.txt", random_levels(3, 400, "fccsg####%%!!~", 4, 4, 8))
        quick = [answer[:3] for answer in self.answers("solve", path)]
        self.assertEqual(quick, [answer[:3] for answer in self.answers("presses", path)])
        for verdict in ("solved", "unsolvable"):
            self.assertGreater(sum(answer[1] == verdict for answer in quick), 30)

    def test_the_sketches_are_solved_as_well_as_their_known_solutions(self):
        for sketch, answer in zip(read_levels(SKETCHES), self.answers("presses", SKETCHES),
                                  strict=True):
            known = sketch.solution.count("*"), arrows_in(sketch.solution)
            self.assertEqual(answer[1], "solved", sketch.name)
            self.assertLessEqual((int(answer[2]), arrows_in(answer[3])), known, sketch.name)
            self.assertGreaterEqual(arrows_in(answer[3]), known[1], sketch.name)


if __name__ == "__main__":
    unittest.main()

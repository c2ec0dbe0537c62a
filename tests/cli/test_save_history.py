"""Earlier versions of saves, several runs on one save, and what the window says of them."""

import shutil
import subprocess
import unittest

from desktop import WindowTest, wait_for
from support import SPRAT, SpratTest

ID = "id: reef\n"
KEEP = ("--save-dir", "saves")
TOAST_GROUND = (29, 43, 83)


class History(SpratTest):
    def play(self, code):
        return self.printed(code, *KEEP, header=ID)

    def saves(self, *arguments, status=0):
        return self.sprat("saves", *KEEP, *arguments, status=status)

    def test_a_wiped_save_can_be_restored_and_the_restoring_undone(self):
        self.play("store.save('best', 900) store.save('level', 12)")
        self.play("store.save('best', nil) store.save('level', 0)")
        self.assertRegex(self.saves("test.cart").stdout,
                         r"^reef.store: 1 name.*\n +1  until [-\d]+ [:\d]+ UTC: 2 names.*\n$")
        self.saves("reef", "--restore", 1)
        self.assertEqual(self.play("printh(store.load('best'))"), ["900"])
        self.saves("reef.store", "--restore", 1)
        self.assertEqual(self.play("printh(store.load('level'))"), ["0"])
        self.assertIn("has 3 earlier", self.saves("reef", "--restore", 9, status=1).stderr)

    def test_many_runs_keep_few_versions_and_the_first_of_each_day(self):
        old = self.write("saves/earlier/reef.store.20200101-100000-01", "sprat save 1\nend\n")
        later = self.write("saves/earlier/reef.store.20200101-110000-01", "sprat save 1\nend\n")
        self.play("store.save('n', 900)")
        for number in range(30):
            self.play(f"store.save('n', {number})")
        versions = sorted((self.folder / "saves/earlier").iterdir())
        self.assertIn(len(versions), (22, 23))  # one more if midnight came between
        self.assertEqual((versions[0], later.exists()), (old, False))
        self.assertIn("n: 900", versions[1].read_text())

    def test_clearing_finds_cartdata_by_the_code_and_keeps_a_version(self):
        self.run_lua("cartdata('other') dset(0, 1)", *KEEP)
        self.play("cartdata('scores') dset(0, 5) store.save('a', 1)")
        self.assertEqual(self.saves("test.cart", "--clear").stdout,
                         "reef.store: cleared\nscores.cartdata: cleared\n")
        self.assertIn("other.cartdata: 1 name", self.saves().stdout)
        self.saves("scores", "--restore", 1)
        self.assertEqual(self.play("cartdata('scores') printh(dget(0) .. tostr(store.load('a')))"),
                         ["5[nil]"])
        self.saves("--clear", status=2)
        self.assertIn("no saves", self.saves("pond", status=1).stderr)

    def test_runs_that_save_at_once_keep_each_others_names(self):
        runs = []
        for name in "abcd":
            self.cart(f"function _update60() store.save('{name}', t()) end", ID,
                      name=name + ".cart")
            runs.append(subprocess.Popen(
                [SPRAT, name + ".cart", "--headless", "--frames", "1200", *KEEP], cwd=self.folder,
                env=self.environment))
        self.assertEqual([run.wait() for run in runs], [0] * 4)
        self.assertEqual(self.play("for n in ('abcd'):gmatch('.') do printh(store.load(n)) end"),
                         ["20"] * 4)


class InTheWindow(WindowTest):
    def shows_toast(self):
        return TOAST_GROUND in {colour for _, colour in self.desktop.picture().getcolors(1 << 16)}

    def test_a_save_that_an_edit_adds_is_written(self):
        cart = self.cart("printh('up') function _update() end", ID)
        self.launch(cart, "--watch")
        self.wait_for_log("up")
        self.cart("function _update() store.save('n', t()) end", ID)
        wait_for((self.data / "saves/reef.store").exists, "the save")
        self.finish()

    def test_the_monkey_has_saves_of_its_own_which_a_command_clears(self):
        self.sprat(self.cart("store.save('a', 1)", ID), "--monkey", "--frames", 2)
        self.assertFalse((self.data / "saves").exists())
        self.assertEqual(self.sprat("saves", "--test", "--clear").stdout, "reef.store: cleared\n")
        self.assertFalse((self.data / "test-saves/reef.store").exists())

    def test_a_damaged_save_is_told(self):
        self.write("data/sprat/saves/reef.store", "sprat save 1\n")
        self.launch(self.cart("store.load('a') function _draw() cls(0) end", ID))
        wait_for(self.shows_toast, "the notice")
        self.finish()

    def test_a_failed_save_is_told_and_then_made(self):
        blocker = self.write("data/sprat/saves", "a file")
        self.launch(self.cart("store.save('a', 1) function _draw() cls(0) end", ID))
        wait_for(self.shows_toast, "the notice")
        blocker.unlink()
        wait_for((self.data / "saves/reef.store").exists, "the save")
        self.finish()

    def test_a_save_that_fails_on_quitting_is_told_before_the_window_closes(self):
        self.launch(self.cart("function _update() cls(0) if btnp(4) then store.save('a', 2) "
                              "extcmd('shutdown') end end store.save('a', 1)", ID))
        wait_for((self.data / "saves/reef.store").exists, "the first save")
        shutil.rmtree(self.data / "saves")
        self.write("data/sprat/saves", "a file")
        self.keys("z")
        wait_for(self.shows_toast, "the notice")
        self.assertEqual(self.process.wait(), 1)


if __name__ == "__main__":
    unittest.main()

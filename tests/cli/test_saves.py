"""store, cartdata, and the files that they keep."""

import os
import signal
import subprocess
import unittest

from support import FROZEN, SPRAT, SpratTest, as_people_save

ID = "id: reef\n"
KEEP = ("--save-dir", "saves")
CHECK_FROZEN = """
    local p = store.load("progress")
    assert(math.type(store.load("level")) == "integer" and store.load("level") == 12)
    assert(p[1] == 1 and p[2] == 2.5 and p[3] == 'a\\n"é' and p[7] == true and p[false] == "\\xff")
    assert(p.best[1] == -math.huge and p.best[2] == 9007199254740993)"""


class Saves(SpratTest):
    def play(self, code, *arguments, status=0):
        return self.run_lua(code, *KEEP, *arguments, header=ID, status=status)

    def files(self):
        return {path.name: path.read_bytes() for path in (self.folder / "saves").glob("*.*")}

    def test_the_frozen_saves_open_whole_however_they_were_saved(self):
        clean = (FROZEN / "v1.store").read_text("utf-8")
        for name, text in {"clean": clean, **as_people_save(clean)}.items():
            with self.subTest(name):
                self.write("saves/reef.store", text)
                self.assertEqual(self.play(CHECK_FROZEN).stderr, "")
                self.assertEqual(self.files(), {"reef.store": text.encode()})
        self.write("saves/high.cartdata", (FROZEN / "v1.cartdata").read_bytes())
        self.play("assert(cartdata('high') and dget(0) == 125000.25 and dget(63) == -1)")

    def test_random_values_come_back_exactly(self):
        values = """
            local function value(depth)
              local kind = math.random(depth < 4 and 7 or 5)
              if kind == 1 then return math.random(0) end
              if kind == 2 then return (math.random() - 0.5) * 10.0 ^ math.random(-300, 300) end
              if kind == 3 then return chr(math.random(0, 255), math.random(0, 255)) end
              if kind == 4 then return rnd({true, false, 3.0, 1 / 0, math.mininteger}) end
              if kind == 5 then return rnd({"", " -- ", "a, b}", "魚", "end", "\\r"}) end
              local t = {}
              for i = 1, math.random(0, 6) do t[kind == 6 and i or value(4)] = value(depth + 1) end
              return t
            end
            local function same(a, b)
              if type(a) ~= "table" then return a == b and tostring(a) == tostring(b) end
              for key in pairs(b) do if a[key] == nil then return false end end
              for key in pairs(a) do if not same(a[key], b[key]) then return false end end
              return true
            end """
        self.play(values + "for i = 1, 500 do store.save('v' .. i, value(0)) end")
        self.play(values + "for i = 1, 500 do assert(same(value(0), store.load('v' .. i)), i) end")

    def test_cartdata_keeps_doubles_and_pokes(self):
        self.play("assert(not cartdata('high')) dset(0, 1e15 + 0.5) poke4(0x5e04, 2.25)")
        self.play("assert(cartdata('high') and dget(0) == 1e15 + 0.5 and dget(1) == 2.25)")

    def test_each_id_has_its_own(self):
        self.play("store.save('a', 1)")
        self.run_lua("assert(store.load('a', 5) == 5)", *KEEP, header="id: lake\n")
        self.assertIn("id: my-game", self.error("store.load('a')"))

    def test_a_headless_run_keeps_nothing_unless_told(self):
        for _ in range(2):
            self.run_lua("assert(not store.load('a')) store.save('a', 1)", header=ID)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["test.cart"])

    def test_what_was_saved_before_an_error_is_kept(self):
        self.play("store.save('a', 1) error('x')", status=1)
        self.play("assert(store.load('a') == 1)")

    def test_a_run_killed_while_it_saves_leaves_a_whole_save(self):
        self.cart("function _update60() if t() % 1 == 0 then "
                  "store.save('a', tostr(t() % 10):rep(500000)) end end",
                  "id: a\n", name="writer.cart")
        for _ in range(3):
            with subprocess.Popen([SPRAT, "writer.cart", "--headless", "--save-dir", "."],
                                  cwd=self.folder, env=self.environment) as writer:
                draft = f".sprat-{writer.pid}-0.tmp"
                while writer.poll() is None and {draft, "a.store"} - set(os.listdir(self.folder)):
                    pass
                writer.kill()
            self.assertEqual(writer.returncode, -signal.SIGKILL)
            self.assertEqual(self.printed("printh(#store.load('a'))", "--save-dir", ".",
                                          header="id: a\n"), ["500000"])

    def test_names_that_begin_like_a_comment_are_saved_and_replayed(self):
        code = "cartdata('--x') printh(dget(0) .. tostr(store.load('--k'))) " \
               "dset(0, 1) store.save('--k', 2)"
        self.printed(code, "--save-dir", ".", header="id: a\n")
        for arguments in ["--save-dir", ".", "--record", "r"], ["--replay", "r"]:
            self.assertEqual(self.printed(code, *arguments, header="id: a\n"), ["12"])

    def test_a_refused_value_changes_nothing(self):
        self.play("store.save('a', 1)")
        before = self.files()
        for value, cause in [("{print}", "function"), ("_G", "cannot save"),
                             ("('x'):rep(1 << 20)", "limit of 1 MiB"), ("{[{}] = 1}", "as a key"),
                             ("(function(t) for _ = 1, 60 do t = {t, t} end return t end)({})",
                              "limit of 1 MiB"),
                             ("(function(t) t[1] = t return t end)({})", "holds itself")]:
            with self.subTest(value):
                self.assertIn(cause, self.play(f"store.save('a', {value})", status=1).stderr)
                self.assertEqual(self.files(), before)

    def test_each_damaged_save_is_set_aside_whole(self):
        damaged = [b"", b"\0" * 40, b"sprat save 1\na: 1\n", b"sprat save 1\na: {1,\nend\n",
                   b"sprat save 1\na: " + b"{" * 99999 + b"\nend\n"]
        for number, text in enumerate(damaged, 1):
            self.write("saves/reef.store", text)
            done = self.play("assert(not store.load('a')) store.save('a', 2)")
            self.assertIn(f"reef.store.damaged-{number}", done.stderr)
        kept = self.files()
        self.assertEqual(kept.pop("reef.store"), b"sprat save 1\na: 2\nend\n")
        self.assertTrue([kept[name] for name in sorted(kept)] == damaged)

    def test_a_newer_save_is_refused_and_left_alone(self):
        self.write("saves/reef.store", "sprat save 2\n")
        self.assertIn("newer", self.play("store.save('a', 1)", status=1).stderr)
        self.assertEqual(self.files(), {"reef.store": b"sprat save 2\n"})

    def test_a_folder_that_cannot_be_written_is_reported_and_the_game_goes_on(self):
        self.write("saves", "a file")
        done = self.play("function _update60() store.save('t', t()) printh('') end",
                         "--frames", 200, status=1)
        self.assertEqual((done.stdout, done.stderr.count("not being saved")), ("\n" * 200, 1))


if __name__ == "__main__":
    unittest.main()

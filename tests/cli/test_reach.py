"""What a cart that someone sent can reach, and what a pattern passes over."""

import os
import unittest

from support import FROZEN, SpratTest

LIST = "foreach(files.list(), printh)"
SOUND = "sprat sound 1\nC-4\n"
P8 = "pico-8 cartridge\nversion 42\n__lua__\n"
SECRET = "return 'SECRET'\n"


class ReachTest(SpratTest):
    def send(self, path, *includes, code=LIST):
        self.cart(code, "".join(f"include: {line}\n" for line in includes), name=path)

    def packed(self, path):
        """The names of the files that packing the cart embeds."""
        (self.folder / "out.cart").unlink(missing_ok=True)
        self.sprat("pack", path, "-o", "out.cart")
        lines = (self.folder / "out.cart").read_text().splitlines()
        return [line[len("__file "):-2] for line in lines if line.startswith("__file ")]

    def refusal(self, path):
        self.sprat("pack", path, "-o", "refused.cart", status=1)
        self.assertFalse((self.folder / "refused.cart").exists())
        return self.sprat("run", path, "--headless", status=1).stderr


class Hidden(ReachTest):
    def test_no_include_reaches_a_hidden_file_even_when_allowed(self):
        for name in ("game/.env", "game/.git/config", ".config/init.lua"):
            self.write(name, SECRET)
        os.symlink(".env", self.folder / "game/link.txt")
        os.symlink(".git", self.folder / "game/folder")
        os.symlink("../.config/init.lua", self.folder / "game/link.lua")
        for include in (".env", ".*", ".git/*", ".git\\config", "../.config/init.lua", "*.txt",
                        "folder/config", "folder/*", "link.lua", ".git/../.env", ".absent"):
            with self.subTest(include):
                self.send("game/a.cart", include)
                self.sprat("allow", "game/a.cart")
                self.assertRegex(self.refusal("game/a.cart"), "a.cart:2: .* is hidden")
        for include in (".env", "link.lua", "folder/config"):
            with self.subTest(include):
                self.write("game/a.p8", f"{P8}#include {include}\n")
                self.assertRegex(self.refusal("game/a.p8"), "a.p8:4: .* is hidden")

    def test_load_and_reload_reach_no_hidden_cart(self):
        for name in (".b.p8", ".old/b.p8", "open.p8"):
            self.write(name, f"{P8}printh('ran')\n__gfx__\n77\n")
        os.symlink(".b.p8", self.folder / "link.p8")
        for name, shown in ((".b", "0\n"), (".old/b.p8", "0\n"), ("link", "0\n"),
                            ("open", "119\nran\n")):
            self.write("a.p8", f"{P8}reload(0,0,1,'{name}') printh(@0) load('{name}')\n")
            self.assertEqual(self.sprat("a.p8", "--headless", "--frames", 3).stdout, shown)

    def test_a_project_may_itself_lie_in_a_hidden_folder(self):
        self.write("home/.games/pond/a.txt", "")
        self.write("home/.games/lib/util.lua", "")
        self.send("home/.games/pond/a.cart", "*", "../lib/*.lua")
        self.assertEqual(self.packed("home/.games/pond/a.cart"), ["a.txt", "../lib/util.lua"])


class Everyday(ReachTest):
    def test_a_loose_cart_gets_only_our_formats_and_what_is_named_after_it(self):
        self.write("config/user-dirs.dirs", '# XDG_DESKTOP_DIR="$HOME/x"\n'
                   'XDG_DOWNLOAD_DIR="$HOME/Téléchargements"\n'
                   f'XDG_DOCUMENTS_DIR="{self.folder}/disk/My \\"papers\\""\n')
        for folder in ("home", "home/Desktop", "home/Documents", "home/Downloads",
                       "home/Téléchargements", 'disk/My "papers"'):
            with self.subTest(folder):
                for name in ("bank.csv", "init.lua", "memo.wav", "ponder.txt", "tax/2026.txt",
                             "pond.txt", "pond/level.txt"):
                    self.write(f"{folder}/{name}", SECRET)
                self.write(f"{folder}/hit.sfx", SOUND)
                os.symlink("../bank.csv", self.folder / folder / "pond/link.txt")
                os.symlink("bank.csv", self.folder / folder / "link.font")
                cart = f"{folder}/pond.cart"
                self.send(cart, "*", "tax/*", "pond/*")
                self.assertEqual(self.packed(cart), ["hit.sfx", "pond.txt", "pond/level.txt"])
                done = self.sprat(cart, "--headless")
                self.assertEqual(done.stdout.split(), ["pond.txt", "pond/level.txt"])
                self.assertRegex(done.stderr, r"pond.cart:3: .*'tax/\*' matches 1 .*sprat allow")
                self.send(cart, "bank.csv")
                self.assertRegex(self.refusal(cart), "pond.cart:2: 'bank.csv' is kept.*sprat allow")
                self.write(f"{folder}/a.p8", f"{P8}#include init.lua\n")
                self.assertIn("'init.lua' is kept", self.refusal(f"{folder}/a.p8"))

    def test_a_cart_s_name_does_not_open_another_everyday_folder(self):
        self.write("home/Documents/will.txt", SECRET)
        self.send("home/Documents.cart", "Documents/*")
        self.assertEqual(self.packed("home/Documents.cart"), [])

    def test_a_sent_folder_cannot_fish_around_itself(self):
        for name in ("Downloads/notes.lua", "Downloads/other/a.lua", "project/a.lua", "tax/a.txt"):
            self.write(f"home/{name}", SECRET)
        cart = "home/Downloads/sent/a.cart"
        self.send(cart, "../*", "../other/*", "../../project/*.lua")
        self.assertEqual(self.packed(cart), [])
        for include in ("../notes.lua", "../../project/a.lua", "../../tax/*"):
            self.send(cart, include)
            self.assertIn("a.cart:2: ", self.refusal(cart))
        for cart, include in (("home/Downloads/a.cart", "../project/*.lua"),
                              ("stick/a.cart", "../home/project/*.lua")):
            self.send(cart, include)
            self.assertEqual(self.packed(cart), [])

    def test_a_project_in_its_own_folder_keeps_its_library(self):
        for parent in ("home", "home/Documents", "home/Downloads/jam"):
            self.write(f"{parent}/lib/util.lua", "")
            self.write(f"{parent}/game/levels.txt", "")
            self.send(f"{parent}/game/a.cart", "*", "../lib/util.lua")
            self.assertEqual(self.packed(f"{parent}/game/a.cart"),
                             ["levels.txt", "../lib/util.lua"])

    def test_a_new_cart_runs_in_the_home_folder(self):
        self.sprat("new", "home/Pêche 2")
        self.assertEqual(self.sprat("check", "home/Pêche 2.cart").stderr, "")


class Allowing(ReachTest):
    CART = "home/Documents/pond.cart"

    def setUp(self):
        super().setUp()
        for name in ("levels/1.txt", "main.lua"):
            self.write(f"home/Documents/{name}", "")
        self.send(self.CART, "levels/*.txt")

    def test_leave_covers_one_cart_and_the_includes_that_it_had(self):
        self.assertEqual(self.sprat("allow", self.CART).stdout, "allowed: levels/1.txt\n")
        self.write("home/Documents/levels/2.txt", "")
        self.send(self.CART, "levels/*.txt", "*.lua")
        self.assertEqual(self.packed(self.CART), ["levels/1.txt", "levels/2.txt"])
        self.send("home/Documents/other.cart", "levels/*.txt")
        self.assertEqual(self.packed("home/Documents/other.cart"), [])

    def frozen_list(self):
        return (FROZEN / "v1.allowed").read_text().replace("/home/ada", f"{self.folder}/home")

    def test_the_frozen_list_opens_whole(self):
        self.write("data/sprat/allowed.txt", self.frozen_list())
        for name, files in (("pond", ["levels/1.txt"]), ("lake", ["main.lua"])):
            self.send(f"home/Documents/{name}.cart", "levels/*.txt", "*.lua")
            self.assertEqual(self.packed(f"home/Documents/{name}.cart"), files)

    def test_a_relative_xdg_variable_is_ignored(self):
        self.write("data/sprat/allowed.txt", self.frozen_list())
        self.write("config/user-dirs.dirs", "")
        self.write("home/.config/user-dirs.dirs", 'XDG_DESKTOP_DIR="$HOME/Bureau"\n')
        self.environment.update(XDG_DATA_HOME="data", XDG_CONFIG_HOME="config",
                                SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        self.assertEqual(self.packed(self.CART), [])
        self.write("home/Bureau/bank.txt", SECRET)
        self.send("home/Bureau/a.cart", "*")
        self.assertEqual(self.packed("home/Bureau/a.cart"), [])
        self.sprat(self.cart("store.save('a', 1)", "id: pond\n"), "--frames", 1)
        data = self.folder / "home/.local/share/sprat"
        self.assertTrue((data / "saves/pond.store").exists())
        self.assertEqual(data.stat().st_mode & 0o777, 0o700)

    def test_a_name_cannot_write_lines_into_the_list(self):
        cart = "home/Documents/a.cart\ninclude: x.cart"
        self.send(cart, "main.lua")
        self.assertIn("one line", self.sprat("allow", cart, status=1).stderr)

    def test_a_newer_list_allows_nothing_and_is_left_alone(self):
        newer = self.frozen_list().replace("allowed 1", "allowed 2")
        path = self.write("data/sprat/allowed.txt", newer)
        self.assertIn("allowed.txt:1: ", self.sprat("allow", self.CART, status=1).stderr)
        self.assertEqual(self.packed(self.CART), [])
        self.assertEqual(path.read_text(), newer)


class LeftBehind(ReachTest):
    def test_a_pattern_passes_over_conflict_copies_and_what_programs_leave(self):
        for name in ("strings.csv", "strings-outside-1.csv", "strings-outside-12.csv",
                     "strings (Ada's conflicted copy 2026-01-02).csv", "strings.csv~",
                     "strings.sync-conflict-20260102-101010-ABCDEFG.csv", "pond.store",
                     "run.replay", "old.cart", "cave-outside-2.txt"):
            self.write(f"game/{name}", "key,en\nhi,Hi\n")
        self.send("game/a.cart", "*", code="printh(text.get('hi'))")
        self.assertEqual(self.packed("game/a.cart"), ["cave-outside-2.txt", "strings.csv"])
        done = self.sprat("game/a.cart", "--headless")
        self.assertEqual(done.stdout, "Hi\n")
        self.assertIn("'strings-outside-1.csv' is left out", done.stderr)

    def test_a_recording_s_ending_matches_in_any_letter_case(self):
        self.write("hit.sfx", SOUND)
        self.sprat("render", "hit.sfx", "-o", "hit.wav")
        os.rename(self.folder / "hit.wav", self.folder / "THEME.WAV")
        self.send("a.cart", "*.wav")
        self.assertIn("THEME.WAV", self.sprat("info", "a.cart").stdout)

    def test_they_can_still_be_asked_for(self):
        for name in ("door.txt", "door-outside-1.txt", "demo.replay"):
            self.write(name, "x\n")
        self.send("a.cart", "*.txt", "door-outside-1.txt", "*.replay")
        self.assertEqual(self.packed("a.cart"), ["door-outside-1.txt", "door.txt", "demo.replay"])
        self.assertEqual(self.sprat("check", "a.cart").stderr, "")


if __name__ == "__main__":
    unittest.main()

"""new, pack, check and info, and the exit codes of the command line."""

import json
import re
import resource
import shutil
import subprocess
import unittest

from support import FROZEN, ROOT, SPRAT, SpratTest


class Usage(SpratTest):
    def test_wrong_usage_exits_2_and_names_the_cause(self):
        self.cart("")
        for arguments, cause in [
            ("frob", "neither a command nor a file"),
            ("run", "one cart"),
            ("run test.cart --wot", "--wot"),
            ("run test.cart --frames", "--frames"),
            ("run test.cart --frames ten", "whole number"),
            ("run test.cart --scale 0", "from 1 to 32"),
            ("run test.cart --press 3:jump", "jump"),
            ("run test.cart --press 9-3:x", "9-3"),
            ("run test.cart --replay a --seed 1", "own seed"),
            ("import a.song -o a.mid", "sprat render"),
            ("pack test.cart", "-o OUT"),
            ("check", "at least one"),
            ("info a b", "one cart"),
            ("info -x a", "-x"),
            ("new", "one name"),
            ("new ..", "such as"),
            ("api spr", "no file"),
        ]:
            with self.subTest(arguments):
                self.assertIn(cause, self.sprat(*arguments.split(), status=2).stderr)

    def test_a_missing_file_exits_1(self):
        for arguments in ("run --headless", "run", "pack -o b.cart", "check", "info"):
            with self.subTest(arguments):
                done = self.sprat(*arguments.split(), "gone.cart", status=1)
                self.assertRegex(done.stderr, "^gone.cart: .*No such file")

    def test_a_runs_output_never_replaces_another_source(self):
        self.cart("")
        for option, name in ("--record", "other.cart"), ("--wav", "theme.song"):
            source = self.write(name, "my work")
            self.sprat("run", "--headless", option, name, "test.cart", status=1)
            self.assertEqual(source.read_text(), "my work")

    def test_a_write_that_runs_out_of_room_is_an_error_and_leaves_nothing(self):
        self.cart("function _update() end" + " " * 1000)
        for arguments in "pack -o out.cart", "run --headless --frames 9 --wav out.wav":
            done = subprocess.run(
                [SPRAT, *arguments.split(), "test.cart"], cwd=self.folder, capture_output=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
            self.assertIn(b"cannot write it", done.stderr)
            self.assertEqual((done.returncode, len(list(self.folder.iterdir()))), (1, 1))

    def test_a_run_cut_short_by_one_output_leaves_the_old_files_of_the_others(self):
        self.cart("function _update() end")
        old = self.write("out.png", "old")
        done = subprocess.run(
            [SPRAT, *"test.cart --headless --frames 99 --wav a.wav --screenshot out.png".split()],
            cwd=self.folder, capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)))
        self.assertEqual((done.returncode, old.read_bytes()), (1, b"old"))

    def test_standard_output_that_runs_out_of_room_is_an_error(self):
        self.cart("for i = 1, 999 do printh(i) end")
        for arguments in "api", "info test.cart", "test.cart --headless":
            with self.subTest(arguments), open(self.folder / "out", "w") as out:
                done = subprocess.run(
                    [SPRAT, *arguments.split()], cwd=self.folder, stdout=out,
                    stderr=subprocess.PIPE,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)))
                self.assertEqual(done.returncode, 1)
                self.assertIn(b"cannot write to standard output", done.stderr)

    def test_names_from_a_cart_cannot_drive_the_terminal(self):
        self.write("b\x1b[2J.lua", "")
        self.cart("", "title: a\x1b[2J\x9b2J\ninclude: ../*.lua\nc\x1b[2J: 1\n", name="in/a.cart")
        for arguments in "info", "pack -o out.cart":
            done = self.sprat(*arguments.split(), "in/a.cart")
            self.assertIn("b?[2J.lua", done.stdout)
            self.assertNotRegex(done.stdout + done.stderr, "[\x1b\x9b]")

    def test_every_command_has_help(self):
        commands = re.findall(r"^  (\w+) ", self.sprat("--help").stdout, re.M)
        self.assertLessEqual({"run", "new", "pack", "check", "info", "render"}, set(commands))
        for command in commands:
            self.assertIn(f"usage: sprat {command}", self.sprat(command, "--help").stdout)


class New(SpratTest):
    def test_a_new_cart_is_clean_and_can_be_played_to_a_score(self):
        self.sprat("new", "games/Pêche 2")
        cart = "games/Pêche 2.cart"
        self.assertEqual(self.sprat("check", cart).stderr, "")
        self.sprat(cart, "--headless", "--frames", 240, "--press", "1-16:right", "--save-dir", "s")
        save, = (self.folder / "s").glob("peche-2-????????.store")
        self.assertIn("best: 1\n", save.read_text())

    def test_each_template_is_clean_and_survives_the_monkey(self):
        for kind in ("empty", "arcade", "platformer", "top-down", "puzzle"):
            with self.subTest(kind):
                self.sprat("new", f"My {kind}", "--template", kind)
                self.assertEqual(self.sprat("check", f"My {kind}.cart").stderr, "")
                self.sprat(f"My {kind}.cart", "--headless", "--monkey", "--frames", 2000)
        self.assertIn("top-down", self.sprat("new", "a", "--template", "rpg", status=2).stderr)

    def test_the_puzzle_template_can_be_solved(self):
        self.sprat("new", "a", "--template", "puzzle")
        moves = ("rrrlldrro" "uuurrdduulldddrrrluulrddlluuo"
                 "rrrrlllluuurdrrdrulddllulurrrurdldro")
        names = {"l": "left", "r": "right", "u": "up", "d": "down", "o": "o"}
        self.sprat("a.cart", "--headless", "--frames", 240, "--save-dir", "s", "--press",
                   ",".join(f"{2 * i + 1}:{names[move]}" for i, move in enumerate(moves)))
        # Only the last level leads back to the first.
        self.assertIn("level: 1\n", next((self.folder / "s").glob("*.store")).read_text())

    def test_a_format_that_cannot_be_imported_is_named(self):
        self.write("a.xm", "Extended Module: ")
        self.assertIn("a .xm file cannot be imported",
                      self.sprat("import", "a.xm", "-o", "a.song", status=2).stderr)

    def test_two_carts_of_one_name_get_different_ids(self):
        ids = set()
        for folder in ("a", "b"):
            self.sprat("new", f"{folder}/pond")
            text = (self.folder / folder / "pond.cart").read_text()
            ids.update(re.findall(r"^id: (pond-[0-9a-f]{8})\b", text, re.M))
        self.assertEqual(len(ids), 2)

    def test_an_editor_finds_the_definitions(self):
        self.sprat("new", "pond.cart")
        library, = json.loads((self.folder / ".luarc.json").read_text())["workspace.library"]
        stubs = self.folder / library / "api.lua"
        self.assertIn("\nfunction store.save(name, value) end\n", stubs.read_text("utf-8"))
        self.sprat("check", stubs, "pond.cart")

    def test_nothing_of_the_users_is_replaced(self):
        for name in ("pond.cart", "lake/main.lua", ".luarc.json"):
            self.write(name, "mine")
        self.sprat("new", "pond", status=1)
        self.sprat("new", "lake", status=1)
        self.sprat("new", "sea")
        for name in ("pond.cart", "lake/main.lua", ".luarc.json"):
            self.assertEqual((self.folder / name).read_text(), "mine")

    def test_any_title_stays_text_and_gets_an_id_of_its_own(self):
        for title in ("魚", "海", 'a") error("x', "*", "x" * 100, "__lua__", "a -- b"):
            with self.subTest(title):
                self.sprat("new", title)
                self.sprat("run", f"{title}.cart", "--headless", "--frames", 1)
                self.assertIn(f"title: {title}\n", self.sprat("info", f"{title}.cart").stdout)


class Pack(SpratTest):
    def test_a_packed_cart_runs_alone_and_packs_to_the_same_bytes(self):
        self.sprat("pack", FROZEN / "v1.cart", "-o", "one.cart")
        self.assertEqual(self.sprat("one.cart", "--headless").stdout,
                         self.sprat(FROZEN / "v1.cart", "--headless").stdout)
        self.sprat("pack", "one.cart", "-o", "two.cart")
        self.assertEqual((self.folder / "one.cart").read_bytes(),
                         (self.folder / "two.cart").read_bytes())
        self.assertIn("-- names the save", (self.folder / "one.cart").read_text())

    def test_every_byte_of_a_data_file_survives(self):
        files = {"a": b"", "b": b"no newline", "c": b"a\r\nb\r\n", "d": b"__lua__\nx\n",
                 "e": bytes(range(256)), "f": b"\n\n", "g": b"\xef\xbb\xbfx\n", "h base64": b"x\n"}
        for name, content in files.items():
            self.write(f"data/{name}", content)
        self.cart("for name in all(files.list()) do printh((files.read(name):gsub('.', "
                  "function(c) return ('%02x'):format(c:byte()) end))) end", "include: data/*\n")
        self.sprat("pack", "test.cart", "-o", "out.cart")
        shutil.rmtree(self.folder / "data")
        self.assertEqual(self.sprat("out.cart", "--headless").stdout.splitlines(),
                         [content.hex() for content in files.values()])

    def test_files_from_outside_are_listed(self):
        self.write("lib.lua", "return 1")
        self.write("game/own.lua", "return 1")
        self.cart("", "include: ../lib.lua\ninclude: own.lua\n", name="game/a.cart")
        listed = self.sprat("pack", "game/a.cart", "-o", "out.cart").stdout
        self.assertEqual(re.findall("outside.*: (.*)", listed), ["../lib.lua"])

    def test_an_error_in_an_embedded_module_has_the_packed_carts_line(self):
        self.write("m.lua", "local a = 1\nerror('here')\n")
        self.cart("require('m')", "include: m.lua\n")
        self.sprat("pack", "test.cart", "-o", "out.cart")
        line = (self.folder / "out.cart").read_text().splitlines().index("error('here')") + 1
        done = self.sprat("out.cart", "--headless", status=1)
        self.assertIn(f"out.cart:{line}: here", done.stderr)

    def test_a_module_reads_its_own_errors_alike_when_packed_and_a_syntax_error_moves(self):
        self.write("lib.lua", "\nprinth(select(2, pcall(function() error('snag') end)))")
        module = self.write("open.lua", "\nif true then end\n")
        self.cart("require('lib') require('open')", "include: *.lua\n")
        self.sprat("pack", "test.cart", "-o", "out.cart")
        for path in module, self.folder / "out.cart":
            path.write_text(path.read_text().replace("then end", "then"))
        loose, packed = (self.sprat(name, "--headless", status=1)
                         for name in ("test.cart", "out.cart"))
        self.assertEqual([loose.stdout, packed.stdout], ["lib.lua:2: snag\n"] * 2)
        self.assertRegex(packed.stderr, "^out.cart:11: .*'if' at line 10")

    def test_a_cart_that_would_not_run_is_refused(self):
        for name, content in (("a.lua", "if"), ("a.song", "sprat song 1\nQ-4\n"), ("a.ogg", "x"),
                              ("1.sfx", "sprat sound 1\nA-4\n"), ("sprites.png", "x")):
            self.write(name, content)
            self.cart("", f"include: {name}\n")
            self.assertIn(name, self.sprat("pack", "test.cart", "-o", "out.cart", status=1).stderr)
            self.assertFalse((self.folder / "out.cart").exists())

    def test_it_never_overwrites_its_input(self):
        self.write("m.lua", "return 1")
        before = self.cart("", "include: m.lua\n").read_bytes()
        self.sprat("pack", "test.cart", "-o", "./test.cart", status=1)
        self.sprat("pack", "test.cart", "-o", "m.lua", status=1)
        self.assertEqual((self.folder / "test.cart").read_bytes(), before)

    def test_the_packed_game_replays_a_recording_of_the_game(self):
        game = ROOT / "carts/curious-fishing.cart"
        self.sprat("pack", game, "-o", "game.cart")
        self.sprat(game, "--headless", "--frames", 300, "--press", "60:o,120:o,200-260:down",
                   "--record", "play")
        self.sprat("game.cart", "--headless", "--replay", "play")


class Check(SpratTest):
    def test_it_lists_the_faults_of_every_file_and_runs_nothing(self):
        self.write("m.lua", "\n\nif x then")
        self.write("a.sfx", "sprat sound 1\nH-4 sine\n")
        self.cart("printh('ran')\nx = = 1", "include: m.lua\ninclude: a.sfx\n")
        self.cart("printh('ran')", name="good.cart")
        done = self.sprat("check", "test.cart", "good.cart", "m.lua", "a.sfx", status=1)
        self.assertEqual(done.stdout, "good.cart: ok\n")
        self.assertEqual(re.findall(r"^\S+:\d+", done.stderr, re.M),
                         ["test.cart:6", "m.lua:3", "a.sfx:2", "m.lua:3", "a.sfx:2"])

    def test_a_warning_alone_exits_0(self):
        self.cart("", "colour: blue\n")
        self.assertIn("test.cart:2: warning", self.sprat("check", "test.cart").stderr)

    def test_the_shipped_files_are_clean(self):
        carts = list(ROOT.glob("carts/*.cart"))
        self.assertEqual(self.sprat("check", *carts).stderr, "")


class Info(SpratTest):
    def test_the_parts_add_up_to_the_files_heaviest_first(self):
        report = self.sprat("info", FROZEN / "v1.cart").stdout
        parts = {name: int(size)
                 for size, name in re.findall(r"^ *(\d+) +[\d.]+%  ([^:\n]+)", report, re.M)}
        files = [FROZEN / "v1.cart", *(FROZEN / "v1-cart").iterdir()]
        self.assertEqual(sum(parts.values()), sum(file.stat().st_size for file in files))
        self.assertEqual(list(parts.values()), sorted(parts.values(), reverse=True))
        self.assertEqual(parts["v1-cart/names.txt"], len("cod\nsprat\n"))
        self.assertIn("__gfx__: 2 of 256 sprites", report)

    def test_a_song_is_described(self):
        self.write("a.song", "sprat song 1\nbpm: 60\nrows_per_beat: 1\npattern a\n" + "C-4\n" * 75)
        self.assertIn("1:15", self.sprat("info", "a.song").stdout)


class LinuxProgramNames(SpratTest):
    def test_the_ending_that_other_engines_use_is_taken(self):
        arguments = "export", self.cart(""), "--for", "linux", "--which-player", "-o"
        self.assertEqual(self.sprat(*arguments, "game.x86_64").stdout, "linux\n")
        self.sprat(*arguments, "game.mp4", status=2)


if __name__ == "__main__":
    unittest.main()

"""Sprat for Windows, from its zip, under wine."""

import getpass
import os
import re
import shutil
import subprocess
import sys
import unittest
import wave
import zipfile
from pathlib import Path

from cross import GAME, configure_windows, run
from desktop import WindowTest, wait_for
from support import ROOT, SpratTest
from wine import WINDOWS_BUILD, launcher, start_wine, windows_path

UNPACKED = WINDOWS_BUILD / "unpacked é"
EXE = UNPACKED / "Sprat" / "sprat.exe"
SPRAT = WINDOWS_BUILD / "sprat"
# Files of tests/cli, each with words from the names of its tests that Windows cannot have: file
# names with quotes or control codes, permission bits, links, signals, resource limits, a
# system with no display, and a build without AVX2.
COMMAND_TESTS = {"commands": "any_title|out_of_room|drive_the_terminal", "replays": None,
                 "released": None, "carts": None, "maps": None, "pictures": None,
                 "run": "interrupted|no_display", "saves": "killed", "export": None, "groups": None,
                 "masters": None, "mixer": None, "song_files": None,
                 "daw": "names_stay_text", "render": "without_avx2|quote_marks"}


def setUpModule():
    configure_windows()
    archive = run(ROOT / "console/ports/package-windows").strip()
    shutil.rmtree(UNPACKED, ignore_errors=True)
    with zipfile.ZipFile(archive) as file:
        file.extractall(UNPACKED)
    (UNPACKED / Path(archive).stem).rename(EXE.parent)
    launcher(SPRAT, EXE)
    start_wine()


class UnderWine(SpratTest):
    def sprat(self, *arguments, status=0, program=SPRAT):
        return super().sprat(*arguments, status=status, program=program)


class Package(UnderWine):
    def test_it_holds_everything_and_needs_only_what_windows_has(self):
        for name in ("sprat.com", "carts/curious-fishing.cart", "docs/windows.md", "LICENSE",
                     "players/linux/sprat-player", "players/windows/notices.txt", "players/web"):
            self.assertTrue((EXE.parent / name).exists(), name)
        self.assertIn("==== freetype ", (EXE.parent / "notices.txt").read_text())
        facts = run("x86_64-w64-mingw32-objdump", "-p", EXE)
        self.assertIn("(Windows GUI)", facts)
        libraries = {line.split()[-1].lower()[:-4] for line in facts.splitlines()
                     if "DLL Name" in line}
        self.assertLessEqual(libraries, set("advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 "
                                            "setupapi shell32 user32 version winmm".split()))
        self.assertIn(b"PerMonitorV2", EXE.read_bytes())

    def test_a_terminal_gets_the_output_and_the_status(self):
        self.cart("printh('first') error('second')")
        self.write("try.bat",
                   "@sprat test.cart --headless\r\n@echo status %errorlevel%\r\n@exit 0\r\n")
        self.environment["WINEPATH"] = windows_path(EXE.parent)
        done = self.sprat("cmd", "/c", "try.bat", program="wine")
        self.assertEqual(done.stdout.split(), ["first", "status", "1"])
        self.assertIn("test.cart:3: second", done.stderr)
        done = self.sprat(EXE.with_suffix(".com"), "run", "--wrong", program="wine", status=2)
        self.assertIn("there is no option --wrong", done.stderr)

    def test_it_exports_what_linux_exports(self):
        for out, system in ("a.exe", "windows"), ("a", "linux"), ("a.zip", "linux"):
            self.sprat("export", GAME, "--for", system, "-o", out)
            SpratTest.sprat(self, "export", GAME, "--for", system, "-o", "native-" + out)
            self.assertTrue((self.folder / out).read_bytes()
                            == (self.folder / f"native-{out}").read_bytes(), out)


class Paths(UnderWine):
    def test_backslashes_drive_letters_and_any_script(self):
        self.write("пруд/魚/🐟.lua", "printh('swims')")
        cart = self.cart("require '魚.🐟'", "include: 魚/*.lua\n", name="пруд/έλα.cart")
        for path in "пруд\\έλα.cart", windows_path(cart), "Z:пруд\\έλα.cart":
            done = self.sprat(path, "--headless", "--screenshot", ".\\пруд\\ש.png")
            self.assertEqual(done.stdout, "swims\n")
        self.assertTrue((self.folder / "пруд/ש.png").exists())

    def test_a_long_path_and_a_name_that_windows_gives_a_device(self):
        folder = "\\".join(["deep" * 20] * 4)
        for count in 1, 2:
            self.assertEqual(self.printed("store.save('n', store.load('n', 0) + 1) "
                                          "printh(store.load('n'))", "--save-dir", folder,
                                          header="id: con\n"), [str(count)])
        self.assertEqual(len(list(self.folder.rglob("con.store"))), 1)
        self.run_lua("", "--screenshot", "NUL")
        self.sprat("render", self.write("a.song", "sprat song 1\nC-4\n"), "-o", "NUL")
        self.assertFalse((self.folder / "NUL").exists())

    def test_no_output_hides_in_a_stream_and_no_include_names_a_drive(self):
        self.assertIn("cannot write it", self.error("", "--screenshot", "test.cart:a.png"))
        self.assertIn("absolute path", self.error("", header="include: C:\\a.lua\n"))

    def test_a_downloaded_cart_cannot_take_the_users_files(self):
        home = WINDOWS_BUILD / "wine/drive_c/users" / getpass.getuser()
        secret = self.write(home / "Documents/will.lua", "secret")
        self.addCleanup(secret.unlink)
        for include in "../Documents/will.lua", "..\\DOCUMENTS\\Will.lua":
            cart = self.cart("", f"include: {include}\n", name=home / "Downloads/sent.cart")
            self.assertIn("sprat allow", self.sprat(cart, "--headless", status=1).stderr)
            cart.unlink()

    def test_saves_go_to_the_users_roaming_folder(self):
        del self.environment["XDG_DATA_HOME"]
        self.environment.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        name = f"test-{os.getpid()}"
        self.sprat(self.cart("store.save('n', 1)", f"id: {name}\n"), "--frames", 1)
        save, = WINDOWS_BUILD.glob(f"wine/drive_c/users/*/AppData/Roaming/sprat/saves/{name}.store")
        save.unlink()


class UnitTests(unittest.TestCase):
    def test_they_pass(self):
        run("cmake", "--build", WINDOWS_BUILD, "--target", "tests/all")
        run("ctest", "--test-dir", WINDOWS_BUILD, "--parallel", 2, "--output-on-failure",
            "--no-tests=error")


class Commands(unittest.TestCase):
    def test_they_pass(self):
        for name, left_out in COMMAND_TESTS.items():
            path = ROOT / f"tests/cli/test_{name}.py"
            tests = [f"-k*.{test}" for test in re.findall(r"def (test_\w+)", path.read_text())
                     if not (left_out and re.search(left_out, test))]
            with self.subTest(name):
                run("env", f"SPRAT_BUILD={WINDOWS_BUILD}", sys.executable, "-B", path, *tests)


class Studio(WindowTest):
    DISPLAY_SIZE = (1280, 720)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # Wine's desktop outlives the last program, and keeps that one's lack of a display.
        for option in "--kill", "--wait":
            subprocess.run(["wineserver", option])
        start_wine()

    def setUp(self):
        super().setUp()
        del self.environment["SDL_VIDEODRIVER"]

    def wait_for_title(self, condition):
        # Wine's window is the active one some time before it asks for the keyboard.
        wait_for(lambda: condition(self.desktop.xdotool("getwindowfocus", "getwindowname")),
                 "the window's title")
        # The window has its title before it takes keys, which it does by its first picture.
        wait_for(lambda: len(self.desktop.picture().crop((200, 120, 1080, 600)).getcolors(1 << 20))
                 > 4, "the studio's picture")

    def test_compose_save_and_export(self):
        (self.folder / "мир").mkdir()
        self.spawn(SPRAT, "edit", windows_path(self.folder / "мир/魚.song"))
        self.wait_for_title(lambda title: "魚.song" in title)
        self.keys("z c b ctrl+s")
        song = self.folder / "мир/魚.song"
        wait_for(lambda: song.exists() and "G-" in song.read_text(), "the saved song")
        self.keys("ctrl+e Return")
        wait_for(lambda: list(self.folder.rglob("*.wav")), "the export")
        self.finish()
        with wave.open(str(next(self.folder.rglob("*.wav")))) as file:
            self.assertTrue(any(file.readframes(4410)))

    def make_cart(self, *steps):
        """From the start screen of a program that was started in its own folder."""
        self.spawn("env", "-C", EXE.parent, SPRAT)
        self.wait_for_title(lambda title: title == "Sprat")
        self.keys("F1")
        for text, keys in ("New cart", "Return"), *steps:
            self.desktop.xdotool("type", "--delay", 40, text)
            self.keys(keys)
        self.wait_for_title(lambda title: ".cart" in title)
        self.finish("ctrl+s ctrl+q")

    def test_a_double_click_opens_the_studio_which_keeps_new_work_out_of_its_own_folder(self):
        name = f"test-{os.getpid()}"
        self.make_cart((name, "Return Return"))
        cart, = WINDOWS_BUILD.glob(f"wine/drive_c/users/*/Documents/{name}.cart")
        cart.unlink()

    def test_the_file_dialog_takes_a_quoted_path_and_lists_other_drives(self):
        # Drives are sorted among the folders, so Z: is the last.
        self.make_cart(('"C:\\"', "Return" + " Down" * 9 + " Return"),
                       (str(self.folder / "pond")[1:], "Return Return"))
        self.assertTrue((self.folder / "pond.cart").exists())


if __name__ == "__main__":
    unittest.main()

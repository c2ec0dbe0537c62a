"""Games as programs, for Linux and for Windows."""

import io
import re
import struct
import unittest
import zipfile

import test_sound_server
from cross import GAME, SameAsNative, configure_windows, run
from desktop import WindowTest, wait_for
from PIL import Image
from support import BUILD, ROOT, SpratTest
from wine import start_wine

P8_HEADER = "pico-8 cartridge // http://www.pico-8.com\nversion 41\n__lua__\n"
RED, BLUE = (0xff, 0x00, 0x4d), (0x29, 0xad, 0xff)
LABEL = "__label__\n" + ("8" * 128 + "\n") * 64 + ("c" * 128 + "\n") * 64


def setUpModule():
    configure_windows()
    for system in "linux", "windows":
        run(ROOT / "run", "export", GAME, "--for", system, "-o", BUILD / "game.zip", "--force")
    (BUILD / "game.zip").unlink()
    start_wine()


class Exported(SameAsNative):
    REPLAY_FRAMES = 3000

    def export(self, cart, name="game"):
        self.sprat("export", cart, "--for", self.SYSTEM, "-o", name + self.ENDING)
        return self.folder / (name + self.ENDING)

    def unpack(self, cart):
        self.sprat("export", cart, "--for", self.SYSTEM, "-o", "game.zip")
        with zipfile.ZipFile(self.folder / "game.zip") as archive:
            for entry in archive.infolist():
                path = self.write(f"unpacked/{entry.filename}", archive.read(entry))
                path.chmod(entry.external_attr >> 16)
            return sorted(archive.namelist())

    def play(self, program, *options, status=0):
        command = [*self.RUNNER, program, *options]
        return self.sprat(*command[1:], program=command[0], status=status)

    def run_there(self, cart, *options):
        return self.play(self.export(cart), "--headless", *options)

    def test_the_game_is_small_has_no_editor_and_carries_its_notices(self):
        program = self.export(GAME)
        self.assertLess(program.stat().st_size, 5_000_000)
        self.assertNotIn(b"Go to the sprite editor", program.read_bytes())
        notices = self.play(program, "--notices").stdout
        for name in "Sprat", "lua5.4", "libsndfile", "libsdl2":
            self.assertIn(f"==== {name} ", notices)

    def test_it_takes_runs_options_and_never_replaces_itself(self):
        program = self.export(self.cart("function _draw() cls(8) end"), "小魚 1")
        self.play(program, "--headless", "--frames", 2, "--screenshot", "é.png")
        self.assertEqual(Image.open(self.folder / "é.png").convert("RGB").getpixel((0, 0)), RED)
        self.assertIn(f"usage: {program.name} [OPTIONS]", self.play(program, "--help").stdout)
        self.assertIn("takes no file", self.play(program, "test.cart", status=2).stderr)
        before = program.read_bytes()
        self.play(program, "--headless", "--record", program.name, status=2 if self.ENDING else 1)
        self.assertEqual(program.read_bytes(), before)

    def test_an_error_names_the_authors_file_and_an_endless_loop_ends(self):
        self.write("fish.lua", "\nwhile true do end")
        program = self.export(self.cart("require 'fish'", "include: fish.lua\n"))
        (self.folder / "fish.lua").unlink()
        self.assertIn("fish.lua:2: one frame passed the limit",
                      self.play(program, "--headless", "--timeout", 0.1, status=1).stderr)

    def test_a_damaged_program_says_so_and_a_signed_one_plays(self):
        program = self.export(self.cart("printh('hello')"))
        whole = program.read_bytes()
        changed = whole[:-200] + bytes([whole[-200] ^ 1]) + whole[-199:]
        for damaged in whole[:-100], whole[:-20000], changed:
            program.write_bytes(damaged)
            self.assertIn("is damaged", self.play(program, "--headless", status=1).stderr)
        program.write_bytes(whole + bytes(5000))
        self.assertEqual(self.play(program, "--headless").stdout, "hello\n")

    def test_a_zip_holds_the_unchanged_player_which_misses_its_cart(self):
        self.write("fish.lua", "printh('hello')")
        names = self.unpack(self.cart("require 'fish'", "include: fish.lua\n", name="a:b.cart"))
        self.assertEqual(set(names), {"a_b/a_b" + self.ENDING, "a_b/a_b.cart", "a_b/notices.txt"})
        program = self.folder / f"unpacked/a_b/a_b{self.ENDING}"
        player = BUILD / f"players/{self.SYSTEM}/sprat-player{self.ENDING}"
        self.assertTrue(program.read_bytes() == player.read_bytes())
        self.assertEqual(self.play(program, "--headless").stdout, "hello\n")
        program.with_suffix(".cart").unlink()
        self.assertIn("'a_b.cart' should be in the same folder",
                      self.play(program, "--headless", status=1).stderr)

    def test_carts_that_it_loads_go_with_it(self):
        self.write("src/say.lua", 'printh("two")')
        self.write("src/two.p8", P8_HEADER + '#include say.lua\nload("one.p8", nil, "back")')
        first = self.write("src/one.p8", P8_HEADER + 'printh("one " .. stat(6))\n'
                           'if (stat(6) == "") load("two.p8")')
        self.unpack(first)
        for program in self.export(first), self.folder / f"unpacked/one/one{self.ENDING}":
            self.assertEqual(self.play(program, "--headless", "--frames", 5).stdout,
                             "one \ntwo\none back\n")


class Linux(Exported, SpratTest):
    SYSTEM, ENDING, RUNNER = "linux", "", []

    def test_it_needs_only_the_c_library_of_debian_12_or_older(self):
        facts = run("objdump", "-p", self.export(GAME))
        self.assertEqual(set(re.findall(r"NEEDED +(\S+)", facts)), {"libc.so.6", "libm.so.6"})
        self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", facts))), 34)


class LinuxSound(test_sound_server.SoundServer):
    """The program has an SDL of its own, which finds the sound server as it runs."""

    def player_command(self):
        self.sprat("export", "test.cart", "--for", "linux", "-o", "game")
        return [self.folder / "game"]


class Windows(Exported, SpratTest):
    SYSTEM, ENDING, RUNNER = "windows", ".exe", ["wine"]

    def test_it_has_the_carts_title_and_icon_and_no_console(self):
        program = self.export(self.cart("", "title: Pêche 🐟\n", LABEL))
        facts = run("x86_64-w64-mingw32-objdump", "-p", program)
        self.assertIn("(Windows GUI)", facts)
        data = program.read_bytes()
        self.assertEqual(data.count("Pêche 🐟\0".encode("utf-16-le")), 2)
        for size in 16, 32, 48, 128:
            bitmap = data[data.index(struct.pack("<IiiHH", 40, size, 2 * size, 1, 32)):]
            header = struct.pack("<HHHBBxxHHII", 0, 1, 1, size, size, 1, 32, len(bitmap), 22)
            icon = Image.open(io.BytesIO(header + bitmap)).convert("RGB")
            self.assertEqual((icon.getpixel((0, 0)), icon.getpixel((0, size - 1))), (RED, BLUE))


class InAWindow(WindowTest):
    def wait_for_colour(self, colour):
        wait_for(lambda: self.desktop.picture().getpixel((400, 300)) == colour, f"colour {colour}")

    def wait_for_title(self, title):
        wait_for(lambda: title in self.desktop.xdotool("getactivewindow", "getwindowname"), title)

    def export(self, system):
        """Returns the command that starts it."""
        self.cart("""
            colour = store.load("colour", 12)
            function _update60() if btnp(4) then colour = 8 store.save("colour", 8) end end
            function _draw() cls(colour) end""",
                  "title: Pêche\nid: peche\n", LABEL)
        del self.environment["SDL_VIDEODRIVER"]
        program = self.folder / ("game.exe" if system == "windows" else "game")
        self.sprat("export", "test.cart", "--for", system, "-o", program)
        return ["wine", program] if system == "windows" else [program]

    def play_twice(self, command, title="Pêche"):
        for colour in BLUE, RED:
            self.spawn(*command)
            self.wait_for_title(title)
            self.wait_for_colour(colour)
            self.keys("z")
            self.wait_for_colour(RED)
            self.finish()
            wait_for(lambda: self.desktop.picture().getpixel((400, 300)) != RED, "it to close")
        self.assertTrue((self.data / "saves/peche.store").exists())

    def test_x11(self):
        self.play_twice(self.export("linux"))

    def test_wayland(self):
        command = self.export("linux")
        self.environment.update(XDG_RUNTIME_DIR=str(self.folder),
                                DBUS_SESSION_BUS_ADDRESS="disabled:")
        self.spawn("weston", "--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman",
                   "--no-config", "--width=780", "--height=560", "--socket=wayland")
        wait_for((self.folder / "wayland").exists, "the compositor")
        for name in "DISPLAY", "SDL_RENDER_DRIVER", "SDL_FRAMEBUFFER_ACCELERATION":
            del self.environment[name]
        self.environment["WAYLAND_DISPLAY"] = "wayland"
        self.play_twice(command, "Weston")

    def test_windows(self):
        self.play_twice(self.export("windows"))

    def test_started_from_a_desktop_a_damaged_program_says_so_in_a_window(self):
        program, = self.export("linux")
        program.write_bytes(program.read_bytes()[:-100])
        self.environment["XDG_CURRENT_DESKTOP"] = "any"
        self.spawn("setsid", "sh", "-c", 'exec "$0" 2>/dev/null', program)
        self.wait_for_title("game")
        self.finish("Return", status=1)


if __name__ == "__main__":
    unittest.main()

"""Whole tasks in the studio's real window."""

import base64
import unittest

import numpy
from desktop import WindowTest, wait_for
from support import ROOT, SpratTest


class StudioTest(WindowTest):
    DISPLAY_SIZE = (1024, 600)

    def edit(self, *arguments):
        self.launch("edit", "--scale", 2, *arguments)
        self.wait_for_title("- Sprat")
        # The status line explains the menu only once every earlier event has been taken.
        self.pointer((240, 266), "sleep 0.1")
        before = self.desktop.picture()
        wait_for(lambda: self.pointer((10, 7)) or self.desktop.picture() != before,
                 "the studio to follow the pointer")

    def wait_for_title(self, text):
        wait_for(lambda: text in self.desktop.xdotool("getactivewindow", "getwindowname"), text)

    def enter(self, text):
        self.desktop.xdotool("type", "--delay", 20, text)
        self.keys("Return")

    def pointer(self, *steps):
        """Each step is a place on the canvas, or an xdotool command."""
        window = self.desktop.xdotool("getactivewindow")
        for step in steps:
            self.desktop.xdotool(*step.split() if isinstance(step, str) else
                                 ("mousemove", "--window", window, 2 * step[0], 2 * step[1]))

    def text_of(self, name):
        return wait_for(lambda: (path := self.folder / name).exists() and path.read_text(), name)


class Studio(StudioTest):
    def test_a_song_is_composed_saved_reopened_and_exported(self):
        self.edit("new.song")
        self.keys("z x c ctrl+s")
        self.assertIn("pattern a\nC-4 sine\nD-4 sine\nE-4 sine\n.\n", self.text_of("new.song"))
        self.finish()
        self.edit("new.song")
        self.keys("backslash F4")
        self.enter("bass")
        self.keys("bracketleft z ctrl+e Return")
        wait_for((self.folder / "new.wav").exists, "the export")
        self.keys("ctrl+q")
        self.finish("Return")
        self.assertIn("| C-3 bass", self.text_of("new.song"))
        self.sprat("render", "new.song", "-o", "same.wav")
        self.assertTrue((self.folder / "new.wav").read_bytes()
                        == (self.folder / "same.wav").read_bytes())

    def test_a_jump_is_drawn_and_heard_in_the_cart(self):
        self.environment.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="heard.raw")
        self.cart("function _update() if btnp(4) then sfx('jump') printh('jumped') end end")
        self.edit("test.cart", "--tab", "sfx")
        self.keys("Return")
        self.enter("jump")
        self.pointer((130, 150), "mousedown 1", (200, 120), (280, 70), "mouseup 1")
        self.keys("ctrl+r")
        heard = self.folder / "heard.raw"
        self.desktop.xdotool("sleep", 0.3)
        start = heard.stat().st_size // 8 * 8
        wait_for(lambda: self.keys("z") or "jumped" in self.log(), "the cart to run")
        wait_for(lambda: numpy.fromfile(heard, "f4", offset=start).max(initial=0) > 0.1, "the jump")
        self.keys("Escape ctrl+s")
        self.assertEqual(self.text_of("test/jump.sfx").count(" sine 12\n"), 15)
        self.finish()
        self.assertIn("include: test/jump.sfx\n", self.text_of("test.cart"))

    def test_work_survives_kill_9_and_is_not_offered_while_its_studio_lives(self):
        self.edit("a.song")
        self.keys("z x")

        def is_kept():
            files = list(self.data.glob("recovery/*.recovery"))
            return files and b"D-4" in base64.b64decode(files[0].read_text().split()[-1])
        wait_for(is_kept, "the recovery file")
        first = self.process
        self.edit("b.song")
        self.keys("c ctrl+s")
        self.assertIn("E-4", self.text_of("b.song"))
        self.finish()
        first.kill()
        first.wait()
        self.assertFalse((self.folder / "a.song").exists())
        self.launch()
        self.keys("Return")
        self.wait_for_title("*a.song")
        self.keys("ctrl+s")
        self.assertIn("C-4 sine\nD-4 sine\n", self.text_of("a.song"))

    def test_the_zoom_and_the_windows_size_are_remembered(self):
        def size():
            return self.desktop.xdotool("getactivewindow", "getwindowgeometry").split()[-1]
        self.edit("a.song")
        self.desktop.xdotool("getactivewindow", "windowsize", "--sync", 1000, 560)
        self.keys("ctrl+minus")
        wait_for(lambda: "zoom: 1\n" in (self.data / "studio.txt").read_text(), "the zoom")
        self.finish()
        self.launch("edit", "a.song")
        wait_for(lambda: size() == "1000x560", "the same size")
        self.finish()
        self.assertIn("zoom: 1\n", (self.data / "studio.txt").read_text())

    def test_the_clipboard_is_the_systems(self):
        self.edit("a.song")
        self.keys("z Up ctrl+c")
        wait_for(lambda: self.desktop.run("xclip", "-o", "-selection", "clipboard") == "C-4 sine",
                 "the copy")

    def test_esc_stops_a_stuck_cart_and_comes_back(self):
        self.cart("while true do end")
        self.edit("test.cart", "--tab", "sfx")
        self.keys("ctrl+r")
        wait_for(lambda: self.keys("Escape") or "stopped here" in self.log(), "the cart to stop")
        self.finish()


class GermanKeyboard(StudioTest):
    def test_the_piano_goes_by_position_names_by_text_and_alt_gr_is_no_shortcut(self):
        self.desktop.run("setxkbmap", "de")
        self.edit("a.song")
        self.keys("y z ctrl+z at F2")
        self.enter("zä@")
        self.keys("ctrl+s")
        self.assertIn("pattern zä@\nC-4 sine\n.\n", self.text_of("a.song"))


class WithoutAWindow(SpratTest):
    def test_wrong_use_is_named(self):
        self.assertIn("did you mean 'music'", self.sprat("edit", "--tab", "musik", status=2).stderr)
        self.assertIn("a.txt: the studio cannot", self.sprat("edit", "a.txt", status=1).stderr)
        self.write("a.song", "sprat song 1\nH-4\n")
        self.assertIn("a.song:2: ", self.sprat("edit", "a.song", status=1).stderr)
        self.assertIn("no display", self.sprat(status=1).stderr)

    def test_the_key_reference_is_current(self):
        reference = (ROOT / "docs/studio-keys.md").read_text("utf-8")
        self.assertTrue(self.sprat("edit", "--keys").stdout == reference,
                        "run: build/sprat edit --keys > docs/studio-keys.md")


if __name__ == "__main__":
    unittest.main()

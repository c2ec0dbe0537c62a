"""A cart's text and a file's name stay text on a terminal."""

import os
import pty
import subprocess
import unittest

from support import SPRAT, SpratTest

TITLE_CHANGE = "\x1b]0;owned\x07"


class Terminal(SpratTest):
    def on_terminal(self, *arguments):
        reader, writer = pty.openpty()
        with subprocess.Popen([SPRAT, *arguments], cwd=self.folder, env=self.environment,
                              stdin=subprocess.DEVNULL, stdout=writer, stderr=writer):
            os.close(writer)
            shown = b""
            try:
                while more := os.read(reader, 4096):
                    shown += more
            except OSError:  # how Linux says that the other end has closed
                pass
        os.close(reader)
        return shown.decode().replace("\r\n", "\n")

    def test_printh_shows_control_codes_as_marks_and_a_pipe_gets_them_whole(self):
        cart = self.cart(r'printh("\27[2Jé魚\t\r\x9b\u{9b}\0.")')
        self.assertEqual(self.on_terminal(cart, "--headless"), "?[2Jé魚\t?????.\n")
        self.assertIn("\x1b[2J", self.sprat(cart, "--headless").stdout)

    def test_no_command_sends_the_codes_in_a_name(self):
        name = TITLE_CHANGE + "x"
        self.cart("error('\\27[2J')", f"title: {TITLE_CHANGE}\n", name=name + ".cart")
        self.write(name + ".song", "sprat song 1\npattern a\nC-4 sine\n")
        self.write(f"saves/{name}.store", "")
        for arguments in [
                [name], ["--" + name], [name + ".cart", "--headless"], [name + ".p8", "--headless"],
                ["run", "a.cart", "--frames", name], ["check", name + ".cart", name + ".song"],
                ["info", name + ".cart"], ["info", name + ".song"], ["new", name + "2"],
                ["pack", name + ".cart", "-o", name + "3.cart"], ["saves", "--save-dir", "saves"],
                ["render", name + ".song", "-o", name + ".wav"],
                ["render", name + ".song", "-o", name + ".mid"],
                ["import", name + ".mid", "-o", name + "4.song"]]:
            with self.subTest(arguments):
                shown = self.on_terminal(*arguments).replace("\r\x1b[K", "")
                self.assertNotEqual(shown, "")
                self.assertNotRegex(shown, "[\x00-\x08\x0b-\x1f]")

    def test_a_line_end_in_a_name_does_not_start_a_message(self):
        self.assertEqual(self.sprat("check", "a\nb.cart", status=1).stderr.count("\n"), 1)


if __name__ == "__main__":
    unittest.main()

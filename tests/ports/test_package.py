"""The Debian package, as the manual makes it."""

import re
import shutil
import unittest
from pathlib import Path

from cross import GAME, configure_windows, run
from support import BUILD, SpratTest


class Package(SpratTest):
    def test_it_builds_its_players_and_exports_with_no_tool_on_the_path(self):
        configure_windows()
        shutil.rmtree(BUILD / "players/linux", ignore_errors=True)
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        run("dpkg-deb", "-x", *self.folder.glob("*.deb"), self.folder)
        folders = dict(re.findall(r'(?m)^(\w+) = "/(.*)"', Path("/etc/retroarch.cfg").read_text()))
        for setting, ending in ("libretro_directory", "so"), ("libretro_info_path", "info"):
            self.assertTrue((self.folder / folders[setting] / f"sprat_libretro.{ending}").exists())
        self.environment["PATH"] = ""
        for out, system in ("a.html", "web"), ("a.exe", "windows"), ("a", "linux"):
            self.sprat("export", f"usr/share/sprat/carts/{GAME.name}", "--for", system, "-o", out,
                       program=self.folder / "usr/bin/sprat")
            self.sprat("export", GAME, "--for", system, "-o", "own-" + out)
            self.assertTrue((self.folder / out).read_bytes()
                            == (self.folder / f"own-{out}").read_bytes(), out)


if __name__ == "__main__":
    unittest.main()

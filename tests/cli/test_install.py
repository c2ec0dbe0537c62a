"""`cmake --install` gives a tree that works away from the checkout."""

import re
import shutil
import subprocess
import unittest

from support import BUILD, SpratTest


class Installed(SpratTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "a préfix"
        subprocess.run(["cmake", "--install", BUILD, "--prefix", self.prefix], check=True,
                       stdout=subprocess.DEVNULL)
        self.program, self.share = self.prefix / "bin/sprat", self.prefix / "share"

    def complete(self, *words):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _sprat; ' \
                 'printf "%s\\n" "${COMPREPLY[@]}"'
        return subprocess.check_output(
            ["bash", "-c", script, self.share / "bash-completion/completions/sprat", self.program,
             *words], cwd=self.folder, text=True).splitlines()

    def test_the_shipped_carts_run_and_render(self):
        carts = sorted((self.share / "sprat/carts").glob("*.cart"))
        self.assertIn("curious-fishing.cart", [cart.name for cart in carts])
        for cart in carts:
            self.sprat(cart, "--headless", "--frames", 2, program=self.program)
        self.sprat("render", self.share / "sprat/music/music_menu.song", "-o", "menu.mid",
                   program=self.program)
        self.assertEqual((self.folder / "menu.mid").read_bytes()[:4], b"MThd")

    def test_the_man_page_and_completion_know_every_option(self):
        page = (self.share / "man/man1/sprat.1").read_text().replace("\\-", "-")
        sections = dict(re.findall(r'\.SS "sprat (\w+)(.*?)(?=\.S[SH])', page, re.S))
        commands = re.findall(r"^  (\w+) ", self.sprat("--help").stdout, re.M)
        self.assertEqual(list(sections), commands)
        for command in commands:
            options = re.findall(r"^  (?:-\w, )?(--\S+)", self.sprat(command, "-h").stdout, re.M)
            self.assertEqual(re.findall(r"^\.B (?:-\w, )?(--\S+)", sections[command], re.M),
                             options)
            self.assertEqual(self.complete(command, "--"), ["--help", *options])
        self.write("red herring.cart", "")
        self.assertEqual(self.complete("re"), ["render", "red herring.cart"])


@unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "only Debian and its kin make the package")
class Package(SpratTest):
    def test_it_names_its_libraries_and_what_it_holds_runs_the_game(self):
        subprocess.run(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder,
                        "-D", "SPRAT_PACKAGE_AS_BUILT=ON"], check=True, stdout=subprocess.DEVNULL)
        package, = self.folder.glob("sprat_*.deb")
        self.assertIn(b"libsndfile1", subprocess.check_output(["dpkg-deb", "-f", package]))
        subprocess.run(["dpkg-deb", "-x", package, self.folder], check=True)
        self.sprat("usr/share/sprat/carts/curious-fishing.cart", "--headless", "--frames", 2,
                   program=self.folder / "usr/bin/sprat")


if __name__ == "__main__":
    unittest.main()

"""Every example in the README and the manual is run, and every link leads somewhere.

A block marked `text` is notation or output. test_api.py runs the examples of api.md.
"""

import re
import shlex
import shutil
import subprocess
import unittest

from desktop import PATIENCE_SECONDS, WindowTest, wait_for
from PIL import Image
from support import BUILD, FROZEN, ROOT, SPRAT, SpratTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
# CI runs the first two itself. Other tests run the rest, or check the pages that they make.
BUILDING = re.compile(r"\./run$|tests/run|cmake |cpack |console/ports/|retroarch "
                      r"|build/sprat .* > docs/|sh console/")
PORTS_TABLE = ROOT / "console/ports/CMakeLists.txt"
SONG = "sprat song 1\nbpm: 240\nloop_to: 1\nC-4 | E-4 | G-4 | C-5\nD-4\nE-4\nF-4\n"
SOUND = "sprat sound 1\nA-4\n"
GAME = "include: theme.song\ninclude: ding.sfx\n"
P8 = ("pico-8 cartridge\n__sfx__\n" + "000400001815018150\n" * 4 + "__music__\n03 00014243\n")


def without_blocks(page):
    return BLOCK.sub("", page.read_text("utf-8"))


class Examples(WindowTest):
    def set_out_files(self):
        """The files that examples name without making them."""
        for name in "carts", "music", "sfx":
            (self.folder / name).symlink_to(ROOT / name)
        for name in "theme", "sounds/harbour":
            self.write(name + ".song", SONG)
        self.write("sounds/storm.song", SONG + "cue thunder\nG-4\n")
        for name in "ding", "splash", "sounds/splash", "pond/plop":
            self.write(name + ".sfx", SOUND)
        self.write("pond/fish.lua", "")
        self.write("game.p8", P8)
        with Image.open(FROZEN / "v1.p8.png") as picture:
            # Two bits of each channel make a byte: here, a loud note in sound 0.
            picture.putpixel(divmod(0x3201, picture.width)[::-1], (0, 3, 2, 252))
            picture.save(self.folder / "celeste.p8.png")
        self.write("some-font.ttf", self.japanese_font())
        self.cart("music('theme') function _update() sfx('ding') end", GAME, name="game.cart")
        self.sprat("game.cart", "--headless", "--frames", 9, "--record", "play.replay")
        shutil.copy(self.folder / "play.replay", self.folder / "ending.replay")
        self.sprat("render", "theme.song", "-o", "tune.mid")

    @staticmethod
    def japanese_font():
        text = "".join(page.read_text("utf-8") for page in PAGES if page.name == "text.md")
        codes = sorted({ord(letter) for letter in text if letter > "\u3000"})
        glyphs = "".join(f"STARTCHAR {code}\nENCODING {code}\nDWIDTH 8 0\nBBX 8 1 0 0\nBITMAP\nFE\n"
                         "ENDCHAR\n" for code in codes)
        return ("STARTFONT 2.1\nFONT bars\nSIZE 8 72 72\nFONTBOUNDINGBOX 8 8 0 0\n"
                'STARTPROPERTIES 5\nPIXEL_SIZE 8\nFONT_ASCENT 8\nFONT_DESCENT 0\n'
                'CHARSET_REGISTRY "ISO10646"\nCHARSET_ENCODING "1"\nENDPROPERTIES\n'
                f"CHARS {len(codes)}\n{glyphs}ENDFONT\n")

    def until_stopped(self, arguments):
        """Ends a command that would go on for ever, once it has got going."""
        if "--watch" in arguments:
            with open(self.folder / "log", "w") as log:
                self.process = subprocess.Popen([SPRAT, *arguments], cwd=self.folder, stdout=log,
                                                stderr=log, env=self.environment)
            self.addCleanup(self.process.kill)
            wait_for(lambda: "atching" in self.log(), "it to watch")
        else:
            self.launch(*arguments)
        self.assertIsNone(self.process.poll(), self.log())
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)
        self.assertNotRegex(self.log(), r":\d+: |cannot|warning|Sanitizer")

    def command(self, line):
        program, *arguments = shlex.split(line)
        if program == "build/fishing-solver":
            # tests/game proves all the levels, which is slow.
            levels = (ROOT / arguments[1]).read_text()
            arguments[1] = self.write("few.txt", re.match(r"(?s)(.*?\nlevel ){6}", levels)[0][:-6]
                                      if arguments[0] == "check" else levels)
            self.sprat(*arguments, program=BUILD / "fishing-solver")
            return
        if program == "./pond-game":
            # The build's own player stands for an exported one, and plays the cart of its name.
            shutil.copy(BUILD / "console/apps/player/sprat-player", self.folder / program)
            self.sprat("pack", "game.cart", "-o", program + ".cart")
            self.sprat(*arguments, program=self.folder / program)
            return
        self.assertIn(program, ("sprat", "build/sprat", "./run"))
        if arguments[0] == "export":
            # The quick suite builds no players, so without one only the arguments are checked.
            player = self.sprat(*arguments, "--which-player").stdout.strip()
            if player and not (BUILD / "players" / player).exists():
                return
        # Examples stand alone, so one may name the same output as another.
        if "-o" in arguments:
            subprocess.run(["rm", "-rf", arguments[arguments.index("-o") + 1]], cwd=self.folder,
                           check=True)
        opens_window = arguments[0] in ("run", "edit") or "." in arguments[0]
        if "--watch" in arguments or (opens_window and "--headless" not in arguments):
            self.until_stopped(arguments)
        else:
            self.sprat(*arguments)

    def shell(self, page, text):
        for line in re.split(r"\n| && ", re.sub(r" +#.*", "", text).strip()):
            if "pond.cart" in line and not (self.folder / "pond.cart").exists():
                self.cart("function _update() end", name="pond.cart")
            if not BUILDING.match(line.removeprefix("sudo ")) and "apt-get" not in line:
                with self.subTest(line, page=page.name):
                    self.command(line)

    def checked(self, name, text):
        self.write(name, text)
        self.assertEqual(self.sprat("check", name).stderr, "")

    def lua(self, text):
        self.cart(text, "id: pond\n" + GAME, name="pearls.cart")
        self.sprat("pearls.cart", "--headless", "--frames", 9)

    def whole_cart(self, text):
        self.write("pond.cart", text)
        self.sprat("pond.cart", "--headless", "--frames", 9, "--press", "1:o,3:x")

    def save(self, text):
        self.write("saves/pond.store", text)
        self.assertEqual(self.printed("printh(store.load('progress').best[2])", "--save-dir",
                                      "saves", header="id: pond\n"), ["900"])

    def replay(self, text):
        """Its pictures are those of a cart that the page does not give."""
        self.write("a.replay", re.sub(r" picture=\w+", "", text))
        done = self.run_lua("function _update60() printh(btn() .. store.load('runs')) end",
                            "--replay", "a.replay", header="id: pond\n")
        self.assertEqual(done.stdout.split()[:4], ["04", "174", "174", "04"])

    def preferences(self, name, text, *arguments):
        self.write(self.data / name, text)
        self.until_stopped(arguments)
        self.assertNotIn(name, self.log())

    def level(self, text):
        self.sprat("solve", self.write("level.txt", text), text.split()[1],
                   program=BUILD / "fishing-solver")

    def example(self, page, language, text):
        runners = {
            "sh:": lambda: self.shell(page, text),
            "bat:": lambda: self.shell(page, text.replace("\\", "/")),
            "cmake:": lambda: self.assertIn(text, PORTS_TABLE.read_text()),
            "lua:": lambda: self.lua(text),
            ":sprat cart 1": lambda: self.whole_cart(text),
            ":sprat song [12]": lambda: self.checked("a.song", text),
            ":sprat sound 1": lambda: self.checked("a.sfx", text),
            ":[A-G][-#][0-9]": lambda: self.checked("a.song", "sprat song 1\n" + text),
            ":sprat font 1": lambda: self.checked("sign.font", text),
            ":key,": lambda: self.checked("strings.csv", text),
            ":sprat save 1": lambda: self.save(text),
            ":sprat replay 1": lambda: self.replay(text),
            ":sprat settings 1": lambda: self.preferences("settings.txt", text, "game.cart"),
            ":sprat studio 1": lambda: self.preferences("studio.txt", text, "edit"),
            ":sprat shelf 1": lambda: self.assertLessEqual(
                set(text.splitlines()), set((FROZEN / "v1.shelf").read_text().splitlines())),
            ":level ": lambda: self.level(text),
        }
        run = [run for start, run in runners.items() if re.match(start, f"{language}:{text}")]
        self.assertTrue(run, "teach this test to run the block, or mark it `text`")
        run[0]()

    def test_each_runs(self):
        count = 0
        for page in PAGES:
            blocks = [block for block in BLOCK.findall(page.read_text("utf-8"))
                      if block[0] != "text" and page.name != "api.md"]
            if blocks:
                self.setUp()
                self.set_out_files()
            for language, text in blocks:
                with self.subTest(text.split("\n")[0], page=page.name):
                    self.example(page, language, text)
                count += 1
        self.assertGreater(count, 25)


class Commands(SpratTest):
    def test_the_reference_is_current(self):
        script = "console/apps/sprat/packaging/manual.sh"
        made = self.folder / "commands.md"
        subprocess.run(["sh", ROOT / script, SPRAT, made], check=True, env=self.environment)
        self.assertIn("## sprat render\n", made.read_text("utf-8"))
        self.assertTrue(made.read_bytes() == (ROOT / "docs/commands.md").read_bytes(),
                        f"run: sh {script} build/sprat docs/commands.md")


class Links(unittest.TestCase):
    def test_each_leads_to_a_file_and_a_heading(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!https:)([^)]+)\)", without_blocks(page)):
                with self.subTest(link, page=page.name):
                    name, _, anchor = link.partition("#")
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"(?m)^#+ (.*)", without_blocks(target))
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", heading).lower()
                                               .replace(" ", "-") for heading in headings])

    def test_the_index_lists_every_page(self):
        index = (ROOT / "docs/README.md").read_text("utf-8")
        self.assertEqual([page.name for page in PAGES
                          if page.name != "README.md" and f"]({page.name})" not in index], [])


if __name__ == "__main__":
    unittest.main()

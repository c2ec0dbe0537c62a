"""What the tests and the benchmark of Curious Fishing share."""

import functools
import json
import random
import re
import shutil
import subprocess
from collections import namedtuple
from pathlib import Path

import numpy
from PIL import Image, ImageFilter

from support import BUILD, ROOT, SpratTest

HERE = Path(__file__).resolve().parent
CART = ROOT / "carts" / "curious-fishing.cart"
LEVELS = ROOT / "carts" / "curious-fishing" / "levels.txt"
SKETCHES = HERE / "sketches.txt"
BUTTONS = {"U": "up", "D": "down", "L": "left", "R": "right", "*": "o", "=": "o"}
HINT, UNDO_HAUL, RESTART, SETTINGS, TITLE_SCREEN = 1, 2, 3, 5, 6  # places in the pause menu
WIPE_FRAMES = 30

Level = namedtuple("Level", "name save_key bonus solution board text")


def read_levels(path=LEVELS):
    levels = []
    for text in re.split(r"^(?=level |bonus )", path.read_text(), flags=re.M)[1:]:
        heading, *lines = text.splitlines()
        board = "\n".join(line for line in lines if line and " " not in line)
        solution = re.search(r"^solution (.*)", text, re.M)[1]
        name, edition = heading[6:], 1 + len(re.findall("^formerly ", text, re.M))
        save_key = f"{name}/{edition}" if edition > 1 else name
        levels.append(Level(name, save_key, heading.startswith("bonus"), solution, board, text))
    return levels


def arrows_in(solution):
    return sum(press in "UDLR" for press in solution)


@functools.cache
def presses_of(level):
    """The level's solution, with the arrow that reels in place of each `-`."""
    done = subprocess.run([BUILD / "fishing-solver", "arrows", LEVELS, level.name], check=True,
                          capture_output=True, text=True)
    return done.stdout.strip()


def random_levels(seed, count, pieces, width, height, line):
    """Boards strewn with `pieces`, and a boss on every third. Most cannot be won."""
    chance = random.Random(seed)
    texts = []
    for number in range(count):
        rows = [["."] * width for _ in range(height)]
        for piece in "f" + "".join(chance.choices(pieces, k=min(10, width * height // 3))):
            rows[chance.randrange(height)][chance.randrange(width)] = piece
        if number % 3 == 0:
            x, y = chance.randrange(width - 1), chance.randrange(1, height - 1)
            rows[y][x:x + 2] = rows[y + 1][x:x + 2] = chance.choice("FCS") * 2
        rows[0][1] = "H"
        board = "\n".join("".join(row) for row in rows)
        texts.append(f"level random {number}\nline {line}\n{board}\n")
    return "\n".join(texts)


def save_text(level=None, records=(), attempt="", settings=""):
    """A save file. `records` are levels solved at par, and `attempt` is the log of `level`."""
    entries = ",".join(
        f'"{solved.save_key}"={{"hauls"={solved.solution.count("*")},'
        f'"moves"={arrows_in(solved.solution)}}}' for solved in records)
    visit = level and f'level: "{level.name}"\nattempts: {{"{level.save_key}"="{attempt}"}}\n'
    return f"sprat save 1\n{visit or ''}records: {{{entries}}}\nsettings: {{{settings}}}\nend\n"


class Player:
    """Plans presses and clicks, each on a frame of its own with a frame of rest after it."""

    def __init__(self):
        self.frame, self.presses, self.points = 2, [], []

    def wait(self, frames):
        self.frame += frames
        return self

    def hold(self, button, frames):
        self.presses.append(f"{self.frame}-{self.frame + frames - 1}:{button}")
        return self.wait(frames + 1)

    def tap(self, *buttons):
        for button in buttons:
            self.hold(button, 1)
        return self

    def play(self, presses):
        return self.tap(*(BUTTONS[press] for press in presses))

    def solve(self, level):
        return self.play(presses_of(level))

    def pause_and_choose(self, place):
        return self.tap("pause", *["down"] * place, "o")

    def click(self, x, y, button="left", frames=1):
        self.points.append(f"{self.frame}-{self.frame + frames - 1}:{x}x{y}+{button}")
        return self.wait(frames + 1)

    def drag(self, *tiles):
        for column, row in tiles:
            self.points.append(f"{self.frame}:{column * 8 + 4}x{row * 8 + 28}+left")
            self.wait(1)
        return self.wait(1)

    def arguments(self):
        words = ["--frames", str(self.frame)]
        for flag, items in (("--press", self.presses), ("--point", self.points)):
            words += [flag, ",".join(items)] if items else []
        return words


def opening():
    return Player().tap("o")


class GameTest(SpratTest):
    def setUp(self):
        super().setUp()
        self.save = self.folder / "saves" / "curious-fishing.store"

    def solver(self, *arguments, status=0):
        done = subprocess.run([BUILD / "fishing-solver", *arguments], cwd=self.folder, timeout=500,
                              env=self.environment, capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def copy_game(self, levels=None, code=""):
        """The game with other levels, or with `code` run after its own."""
        for name in ("carts/curious-fishing", "carts/shared", "sfx", "music"):
            shutil.copytree(ROOT / name, self.folder / name, dirs_exist_ok=True)
        if levels is not None:
            self.write("carts/curious-fishing/levels.txt", levels)
        return self.write("carts/curious-fishing.cart",
                          CART.read_text().replace("__gfx__", code + "\n__gfx__"))

    def run_modules(self, code, levels, status=0, options=()):
        """Runs `code` in place of the game's own main code."""
        cart = self.copy_game(levels)
        header, _, sprites = re.split("__lua__|__gfx__", cart.read_text())
        cart.write_text(f"{header}__lua__\n{code}\n__gfx__{sprites}")
        return self.sprat("run", cart, "--headless", *options, status=status)

    def start_from(self, *arguments, **options):
        self.write(self.save, save_text(*arguments, **options))

    def run_game(self, player, cart=CART, options=()):
        return self.sprat("run", cart, "--headless", "--save-dir", self.save.parent,
                          "--screenshot", "screen.png", *player.arguments(), *options)

    def saved(self, name):
        """One value of the save, with tables as dictionaries."""
        found = re.search(rf"^{name}: (.*)", self.save.read_text(), re.M)
        return found and json.loads(found[1].replace('"=', '":').replace("\\", "\\u00"))

    def is_on_screen(self, text, language="en"):
        """Whether the last frame of the last run shows these words, in any one colour."""
        self.write("words.csv", f'key,{language}\nwords,"{text}"\n')
        self.run_lua('cls() text.draw("words", 0, 4, 7)', "--screenshot", "words.png",
                     header="include: words.csv\n")
        words = Image.open(self.folder / "words.png").convert("L")
        words = words.crop(words.getbbox())
        inked = numpy.array(words) > 0
        far = numpy.array(words.filter(ImageFilter.MaxFilter(3))) == 0
        screen = numpy.array(Image.open(self.folder / "screen.png").convert("L"))
        windows = numpy.lib.stride_tricks.sliding_window_view(screen, inked.shape)
        first = windows[:, :, inked][:, :, :1, None]
        return bool((((windows == first) == inked) | far).all(axis=(2, 3)).any())

    def assert_shows(self, *texts, language="en"):
        for text in texts:
            self.assertTrue(self.is_on_screen(text, language), f"'{text}' is not on the screen")

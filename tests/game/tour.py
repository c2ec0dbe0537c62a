#!/usr/bin/env python3
"""Visits every screen of Curious Fishing. As a program, it writes a contact sheet for each of the
languages that it is given, or for all: tour.py FOLDER [CODE...]"""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from fishing import CART, HINT, RESTART, TITLE_SCREEN, Player, read_levels, save_text  # noqa: E402
from support import SPRAT  # noqa: E402

LANGUAGES = "en fr it de es pt-BR ru ja zh-CN zh-TW ko ar".split()
LEVELS = read_levels()
FIRST = LEVELS[0]
SETTLE_FRAMES, CARD_FRAMES, SHEET_COLUMNS = 30, 30, 5


class Tour(Player):
    """Only a tour for pictures lingers while screens settle and credits roll."""

    def __init__(self, save, lingers):
        super().__init__()
        self.save, self.lingers, self.views = save, lingers, []

    def look(self, frames=SETTLE_FRAMES):
        self.views.append(self.wait(frames * self.lingers).frame - 1)
        return self

    def win(self, solution):
        return self.play(solution).tap("o").wait(CARD_FRAMES).look()


def beginner(lingers=False):
    """Empty and locked things, every level's name, the prompts, and the console's own menu."""
    tour = Tour(save_text(), lingers).look()
    tour.tap("down", "o", *["right"] * 35, "down", "left").look().tap("x")
    tour.tap("down", "o").look().tap("down").look().tap("x", "x")
    tour.tap("down", "o", "down", "down", *["o"] * 5, "down", *["o"] * 5).look().tap("x")
    first_haul, rest = FIRST.solution.split("*", 1)
    tour.tap("up", "up", "up", "o").play(first_haul).wait(CARD_FRAMES).look(60)
    tour.play("*").wait(90).tap("pause").look().tap("x").win(rest).tap("o")
    tour.pause_and_choose(TITLE_SCREEN).tap("pause").look().tap("down", "down", "o", "o", "down")
    return tour.tap("o", "o").look().tap("o", "x", "x", "down", "o", "x", "down", "o")


def veteran(lingers=False):
    """A boss's reward, then records, the full guide and the credits."""
    boss = LEVELS[9]
    tour = Tour(save_text(boss, [level for level in LEVELS if level is not boss]), lingers)
    tour.tap("o").win(boss.solution).tap("o", *["right"] * 20).look().tap(*["right"] * 15, "x")
    tour.tap("down", "down", "o").look().tap("down").look().tap(*["right"] * 4).look()
    tour.tap(*["right"] * 4, "x", "x", "down", "down", "o").look()
    return tour.hold("down", 1 + 390 * lingers).look(0)


def improver(lingers=False):
    """A hint that goes back, and a record beaten by a fifth par, which earns a boat."""
    level = LEVELS[2]
    save = save_text(level, LEVELS[3:7] + [level], "RRRRRRRRRDDDDDLLLLDD*--")
    save = save.replace(f'"{level.name}"={{"hauls"=', f'"{level.name}"={{"hauls"=1')
    tour = Tour(save, lingers).tap("o").pause_and_choose(HINT).look()
    return tour.pause_and_choose(RESTART).win(level.solution)


TOURS = (beginner, veteran, improver)


def command(tour, language, folder, *options, cart=CART):
    Path(folder, "curious-fishing.store").write_text(tour.save)
    return ["run", cart, "--headless", "--lang", language, "--save-dir", folder,
            *tour.arguments(), *options]


def pictures(language):
    with tempfile.TemporaryDirectory(prefix="sprat-tour-") as folder:
        shot = Path(folder, "shot.png")
        for tour in (make(lingers=True) for make in TOURS):
            for frame in tour.views:
                words = command(tour, language, folder, "--frames", frame, "--screenshot", shot)
                subprocess.run([SPRAT, *map(str, words)], check=True)
                yield Image.open(shot).convert("RGB")


def write_sheet(language, folder):
    shots = list(pictures(language))
    rows = -(-len(shots) // SHEET_COLUMNS)
    sheet = Image.new("RGB", (SHEET_COLUMNS * 130, rows * 130), "white")
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place % SHEET_COLUMNS * 130 + 1, place // SHEET_COLUMNS * 130 + 1))
    sheet = sheet.resize((sheet.width * 2, sheet.height * 2), Image.NEAREST)
    sheet.save(folder / f"{language}.png")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for code in sys.argv[2:] or LANGUAGES:
        write_sheet(code, Path(sys.argv[1]))

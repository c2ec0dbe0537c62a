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
from fishing import CART, HINT, TITLE_SCREEN, Player, read_levels, save_text  # noqa: E402
from support import SPRAT  # noqa: E402

LANGUAGES = "en fr it de es pt-BR ru ja zh-CN zh-TW ko ar".split()
LEVELS = read_levels()
FIRST = LEVELS[0]
SETTLE_FRAMES, CARD_FRAMES, REVEAL_FRAMES, SHEET_COLUMNS = 30, 30, 50, 6


class Tour(Player):
    """Only a tour for pictures lingers while screens settle and credits roll."""

    def __init__(self, save, lingers):
        super().__init__()
        self.save, self.lingers, self.views = save, lingers, []

    def look(self, frames=SETTLE_FRAMES):
        self.views.append(self.wait(frames * self.lingers).frame - 1)
        return self

    def land_last_catch(self):
        return self.tap("o", "o", "o").wait(CARD_FRAMES).look()


def at_last_haul(level, solved):
    return save_text(level, solved, level.solution[:-1])


def beginner(lingers=False):
    """Empty and locked things, every level's name, the prompts, and the console's own menu."""
    tour = Tour(save_text(settings='"music"=99'), lingers).look()
    tour.tap("down", "o", *["right"] * len(LEVELS), "down", "left").look().tap("x")
    tour.tap("down", "o").look().tap("down").look().tap("x", "x")
    tour.tap("down", "o", "down", "down", *["o"] * 5, "down", *["o"] * 5, "down", *["o"] * 6)
    first_haul, rest = FIRST.solution.split("*", 1)
    tour.look().tap("x", "up", "up", "up", "o").play(first_haul).wait(CARD_FRAMES).look(60)
    tour.play("*").wait(90).tap("pause").look().tap("x").play(rest).tap("o").wait(CARD_FRAMES)
    tour.look(60).tap("o").pause_and_choose(TITLE_SCREEN).tap("pause").look()
    tour.tap("down", "down", "o", "o", "down")
    return tour.tap("o", "o").look().tap("o", "x", "x", "down", "o", "x", "down", "o")


def veteran(lingers=False):
    """A boss's reward, then records, the full guide and the credits."""
    boss = LEVELS[9]
    save = at_last_haul(boss, [level for level in LEVELS if level is not boss])
    tour = Tour(save.replace('"Lay-by/2"', '"Lay-by"'), lingers).land_last_catch()
    tour.tap("o").wait(REVEAL_FRAMES).look().tap("o", *["right"] * 20).look()
    tour.tap(*["right"] * 16, "x", "down", "down", "o").look().tap("down").look()
    tour.tap(*["right"] * 4).look().tap(*["right"] * 5, "x", "x", "down", "down", "o").look()
    return tour.hold("down", 1 + 200 * lingers).look(0)


def improver(lingers=False):
    """A lost level, a hint that goes back, and a guided par that is a record and earns a boat."""
    level = LEVELS[3]
    save = save_text(level, LEVELS[:5], "RRRRRRRRDDR*")
    save = save.replace(f'"{level.save_key}"={{"hauls"=', f'"{level.save_key}"={{"hauls"=1')
    tour = Tour(save, lingers).tap("o").wait(20).look().pause_and_choose(HINT).wait(8).look()
    tour.tap("o").look().tap("o").look().solve(level).tap("o").wait(CARD_FRAMES).look(90)
    return tour.tap("o").wait(REVEAL_FRAMES).look()


def straggler(lingers=False):
    """A lesson's offer to undo a wasted haul."""
    return Tour(save_text(LEVELS[1], attempt="RRDDDDDDD*"), lingers).tap("o").wait(20).look(160)


def challenger(lingers=False):
    """The sixth level of a chapter, which opens its boss, and that boss's entrance."""
    tour = Tour(at_last_haul(LEVELS[5], LEVELS[:5]), lingers).land_last_catch()
    return tour.tap("o").look().tap("down", "o").wait(120).look()


def champion(lingers=False):
    """The ending and the cast."""
    tour = Tour(at_last_haul(LEVELS[29], LEVELS[:29]), lingers).tap("o", "o", "o")
    for _ in range(3):
        tour.wait(CARD_FRAMES + 5).look(200).tap("o")
    return tour.look().tap(*["o"] * 9).look()


TOURS = (beginner, veteran, improver, straggler, challenger, champion)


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
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for code in sys.argv[2:] or LANGUAGES:
        write_sheet(code, Path(sys.argv[1]))

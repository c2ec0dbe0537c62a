#!/usr/bin/env python3
"""Measures Sprat against other people's PICO-8 files, which are not part of the project.

docs/pico8.md says where the files come from. Each check runs when its option is given.
"""

import argparse
import csv
import math
import os
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SPRAT = Path(os.environ.get("SPRAT_BUILD", ROOT / "build")) / "sprat"
FRAMES = 600


def presses():
    """O and X often enough to leave any title, and a walk. It is the same for every cart."""
    generator = random.Random(8)
    holds = []
    for frame in range(61, FRAMES, 30):
        holds.append(f"{frame}-{frame + 5}:{'ox'[frame // 30 % 2]}")
        if frame > 180:
            way = generator.choice(["left", "right", "right", "up", "down"])
            holds.append(f"{frame + 8}-{frame + 27}:{way}")
    return ",".join(holds)


def run(cart, *options):
    return subprocess.run([SPRAT, "run", cart, "--headless", *map(str, options)],
                          capture_output=True, encoding="utf-8", errors="replace", check=False)


def listed(listing, files):
    """The path and role of each file in a list of repo, commit, path and role."""
    with open(listing, encoding="utf-8") as rows:
        return [(files / row["repo"].replace("/", "+") / row["path"], row["role"])
                for row in csv.DictReader(rows, delimiter="\t")]


def check_carts(listing, files, pictures):
    carts = [path for path, role in listed(listing, files) if role != "include"]

    def play(number):
        shot = ["--screenshot", pictures / f"{number:03}.png"] if pictures else []
        return run(carts[number], "--frames", FRAMES, "--press", presses(), *shot)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = [done for done in pool.map(play, range(len(carts))) if done.returncode]
    for done in failures:
        print(done.stderr.partition("\n")[0] or f"{done.args[2]}: status {done.returncode}")
    yield (f"Carts that run {FRAMES} frames", len(carts) - len(failures), len(carts),
           len(carts) - len(carts) // 60)


def count_same(name, got, expected):
    for number, line in enumerate(expected):
        if got[number:number + 1] != [line]:
            print(f"{name}: expected {line!r}, got {got[number:number + 1]}")
    return sum(a == b for a, b in zip(got, expected))


def check_captured(goldens):
    same = total = 0
    sections = re.split(r"^\[(\w+)\]$", goldens.read_text("utf-8"), flags=re.MULTILINE)[1:]
    for name, text in zip(sections[::2], sections[1::2]):
        printed = run(goldens.with_name(f"{name}.p8"), "--frames", 60).stdout.splitlines()
        # Some sections are sorted, so lines are paired by their labels.
        by_label = {line.partition("=")[0]: line for line in printed}
        expected = [line for line in text.splitlines() if line.startswith("CONF")]
        same += count_same(name, [by_label.get(line.partition("=")[0]) for line in expected],
                           expected)
        total += len(expected)
    return "Lines captured from PICO-8", same, total, 280


def check_conformance(listing, files):
    paths = {path.name: path for path, _ in listed(listing, files)}
    yield check_captured(paths["goldens.txt"])
    expected = paths["const.p8.printh"].read_text("utf-8").split("\n")[:-1]
    got = run(paths["const.p8"]).stdout.split("\n")
    yield "shrinko8's values", count_same("const.p8", got, expected), len(expected), len(expected)
    done = run(paths["test.p8"])
    got = (done.stdout + done.stderr * bool(done.returncode)).splitlines()
    yield "shrinko8's syntax cart", count_same("test.p8", got, ["DONE"]), 1, 1


def options_of(case):
    """A case may name its own in a comment, as in `-- run with --frames 200`."""
    named = re.search(r"-- run with((?: --\w+ [\w:,-]+)+)", case.read_text("utf-8"))
    return named[1].split() if named else ["--frames", 60]


def check_cases(folder):
    carts = [path.with_suffix(".p8") for path in sorted(folder.glob("*.out"))]
    same = sum(count_same(cart.name, [run(cart, *options_of(cart)).stdout],
                          [cart.with_suffix(".out").read_text("utf-8")]) for cart in carts)
    yield "Small cases", same, len(carts), len(carts)


def check_imports(listing, files):
    """An imported cart must show what its source does, though it is in another folder."""
    carts = [path for path, role in listed(listing, files) if role != "include"]
    with tempfile.TemporaryDirectory(prefix="sprat-outside-") as name:
        def survives(number):
            copy, first, second = (Path(name) / f"{number}{end}"
                                   for end in (".cart", "a.png", "b.png"))
            subprocess.run([SPRAT, "import", carts[number], "-o", copy], capture_output=True,
                           check=False)
            for cart, picture in ((carts[number], first), (copy, second)):
                run(cart, "--frames", 1, "--screenshot", picture)
            if second.exists() and first.read_bytes() == second.read_bytes():
                return True
            print(f"{carts[number]}: differs once imported")
            return False

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            same = sum(pool.map(survives, range(len(carts))))
    yield "Carts that start alike once imported", same, len(carts), len(carts) - len(carts) // 60


def check_sounds(scorer):
    text = subprocess.run([sys.executable, scorer, SPRAT], stdout=subprocess.PIPE, text=True,
                          check=False).stdout
    print(text, end="")
    same, total = map(int, re.findall(r"^(\d+) of (\d+)", text, flags=re.MULTILINE)[-1])
    yield "Sounds that match PICO-8's exports", same, total, math.ceil(0.95 * total)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=Path, help="holds each listed file as OWNER+NAME/PATH")
    parser.add_argument("--carts", type=Path, help="a .tsv of carts: repo, commit, path, role")
    parser.add_argument("--conformance", type=Path, help="a .tsv of the two suites' files")
    parser.add_argument("--cases", type=Path, help="a folder of NAME.p8 with NAME.out")
    parser.add_argument("--sounds", type=Path,
                        help="a Python program that takes sprat's path and ends with 'N of M'")
    parser.add_argument("--pictures", type=Path, help="a folder for each cart's last frame")
    given = parser.parse_args()
    if (given.carts or given.conformance) and not given.files:
        parser.error("--carts and --conformance need --files")
    rows = []
    if given.carts:
        rows += check_carts(given.carts, given.files, given.pictures)
        rows += check_imports(given.carts, given.files)
    if given.conformance:
        rows += check_conformance(given.conformance, given.files)
    if given.cases:
        rows += check_cases(given.cases)
    if given.sounds:
        rows += check_sounds(given.sounds)
    if not rows:
        parser.error("name the files of at least one check")
    print(f"\n{'':40}{'Sprat':>12}{'target':>8}")
    for title, score, total, target in rows:
        print(f"{title:40}{f'{score:g} of {total}':>12}{target:8}" + "  short" * (score < target))
    return any(score < target for _, score, _, target in rows)


if __name__ == "__main__":
    sys.exit(main())

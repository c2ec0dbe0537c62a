#!/usr/bin/env python3
"""How CPU time and peak memory grow with ten times the input, and how soon a limit refuses.

Time and memory are taken beyond those of the same job on a tiny input, so the usual size is made
large enough to measure. Each refusal runs with 1 GiB of address space and 5 s of CPU time.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from support import SPRAT

GROWTH_TARGET = 15  # 10 is linear; the rest allows for sorting and caches
ROUNDS = 3
RUN = ["run", "a.cart", "--headless", "--frames", "1"]
CART = "sprat cart 1\nid: a\n"


def lines(count, line):
    return "".join(line.replace("@", str(i)) + "\n" for i in range(count))


def song(count, bpm=600):
    rows = "C-4 | E-4 saw 9\n.\n" * 8
    return f"sprat song 1\nbpm: {bpm}\n" + lines(count, "pattern p@\n" + rows)


def code(count):
    return "__lua__\n" + lines(count, "function f@(a) a += @ return a end")


# Name: the usual size, the command, and the files for a size.
JOBS = {
    "code": (5000, RUN, lambda n: {"a.cart": CART + code(n)}),
    "PICO-8 code": (2000, RUN, lambda n: {"a.cart": CART + "dialect: pico8\n" + code(n)}),
    "included files": (400, ["pack", "a.cart", "-o", "b.cart"], lambda n: {
        "a.cart": CART + "include: *.lua\n", **{f"m{i}.lua": "return 1\n" for i in range(n)}}),
    "modules": (400, RUN, lambda n: {
        "a.cart": CART + "__lua__\n" + lines(n, "require('m@')") + lines(n, "__file m@.lua__")}),
    "named sounds": (400, RUN, lambda n: {
        "a.cart": CART + lines(n, "__file s@.sfx__\nsprat sound 1\nC-4\nE-4")}),
    "song, checked": (400, ["check", "a.song"], lambda n: {"a.song": song(n)}),
    "song, as WAV": (40, ["render", "a.song", "-o", "a.wav"], lambda n: {"a.song": song(n)}),
    "song, as MIDI": (400, ["render", "a.song", "-o", "a.mid"], lambda n: {"a.song": song(n)}),
    "string table": (5000, RUN, lambda n: {
        "a.cart": CART + "include: a.csv\n__lua__\nprint(text.get('k0'))\n",
        "a.csv": "key,en,fr\n" + lines(n, "k@,Fish @,Poisson @")}),
    "next in next": (20000, RUN, lambda n: {
        "a.cart": CART + f"__lua__\nt = {{}} for i = 1, {n} do t['k' .. i] = i end\n"
                         "for key in next, t do next(t, key) next(t) end\n"}),
    "map, as data": (2000, RUN, lambda n: {
        "a.cart": CART + "include: a.txt\n__lua__\n"
                         "for row in files.lines('a.txt') do split(row, '') end\n",
        "a.txt": lines(n, "01" * 64)}),
}

# Name: the command, the files (a number is that many zeros), and what the message must hold.
LIMITS = {
    "cart size": (RUN, {"a.cart": 65 << 20}, "64 MiB"),
    "with includes": (RUN, {"a.cart": CART + "include: *.bin\n", "a.bin": 40 << 20,
                            "b.bin": 40 << 20}, "64 MiB"),
    "files": (RUN, {"a.cart": CART + lines(4097, "__file f@.txt__")}, "4096"),
    "map rows": (RUN, {"a.cart": CART + "__map__\n" + lines(2560, "01" * 128)}, "256 rows"),
    "Lua heap": (RUN, {"a.cart": CART + "__lua__\nt = {} for i = 1, 1e9 do t[i] = i end\n"},
                 "not enough memory"),
    "dialect": (RUN, {"a.cart": CART + "dialect: pico8\n" + code(120000)}, "4 MiB"),
    "one frame": ([*RUN, "--timeout", "1"], {"a.cart": CART + "__lua__\nwhile true do end\n"},
                  "limit of 1 s"),
    "save data": (RUN, {"a.cart": CART + "__lua__\nstore.save('a', ('x'):rep(2 << 20))\n"},
                  "1 MiB"),
    "two hours": (["render", "a.song", "-o", "a.wav"],
                  {"a.song": song(4000, bpm=60)}, "2 hours"),
    "WAV size": (["render", "a.song", "-o", "a.wav", "--rate", "384000", "--bits", "32"],
                 {"a.song": song(4000)}, "4 GiB"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


def measure(command, files, status=0):
    """Returns the least milliseconds of CPU, the peak MiB and the message."""
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(bytes(content) if isinstance(content, int)
                                           else content.encode())
        times = []
        for _ in range(ROUNDS):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            done = subprocess.run(["time", "-qf", "%M", SPRAT, *command], cwd=folder, text=True,
                                  capture_output=True, preexec_fn=cap if status else None)
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
            if done.returncode != status:
                sys.exit(f"{' '.join(command)} ended with {done.returncode}: {done.stderr}")
    return min(times) * 1000, int(done.stderr.split()[-1]) / 1024, done.stderr


def main():
    failed = False
    print(f"{'':16}{'size':>7}{'ms':>7}{'x10':>7}{'growth':>7}{'MiB':>7}{'x10':>7}{'growth':>7}")
    for name, (size, command, make_files) in JOBS.items():
        runs = [measure(command, make_files(count)) for count in (1, size, 10 * size)]
        row, over = f"{name:16}{size:7}", False
        # Below these, a difference is noise.
        for part, least in ((0, 2), (1, 0.5)):
            usual, large = (max(run[part] - runs[0][part], least) for run in runs[1:])
            row += f"{usual:7.1f}{large:7.1f}{large / usual:7.1f}"
            over |= large / usual > GROWTH_TARGET
        print(row + "  over" * over)
    print(f"\n{'Refused':16}{'ms':>7}{'MiB':>7}")
    for name, (command, files, words) in LIMITS.items():
        ms, mib, message = measure(command, files, status=1)
        print(f"{name:16}{ms:7.0f}{mib:7.0f}" + f"  unnamed: {message}" * (words not in message))
        failed |= words not in message
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

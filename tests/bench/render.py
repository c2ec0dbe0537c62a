#!/usr/bin/env python3
"""Times `sprat render` against xmp, and checks that its memory does not grow with a song.

Both play the same seeded score to a 16-bit stereo WAV at 44,100 Hz: four channels that never
rest, with a new note on every other row and an effect on half of the cells. xmp plays it as a
ProTracker module, with its default settings. A second song gives that score
every feature of version 2. Each time is the least of several interleaved runs.
The target is for CPU time, which other work on the machine disturbs least.
"""

import math
import os
import random
import struct
import subprocess
import sys
import tempfile
import time
import wave
from pathlib import Path

SPRAT = Path(os.environ.get("SPRAT_BUILD", Path(__file__).resolve().parents[2] / "build")) / "sprat"
NARROW = SPRAT.parent / "tests" / "sprat_narrow"  # as it runs on a CPU without AVX2
ROUNDS = 25
PATTERNS, ROWS = 8, 64
PLACES = 24  # of 7.68 s each
SPEED_TARGET, EVERYTHING_TARGET = 2, 1
GROWTH_TARGET = 1.1

WAVES = ["saw", "square", "organ", "noise"]
NOTES = "C- C# D- D# E- F- F# G- G# A- A# B-".split()
# As a song writes each, and as a module does.
EFFECTS = {"vibrato": 0x464, "tremolo": 0x766, "arpeggio": 0x047, "slide": 0x310}

NEW_NAMES = ["chirp", "reed", "tine", "hiss"]
NEW_INSTRUMENTS = """instrument chirp
pitch_steps: 12 7 0
volume_steps: 15 loop 12 8
wave_steps: metal saw
echo_rows: 3
instrument reed
wave: pulse
width_sweep: 0.2
pwm_depth: 0.1
tremolo_depth: 4
instrument tine
fm_depth: 2
fm_ratio: 3
fm_sustain: 0.2
instrument hiss
wave: chip-noise
arpeggio: 12"""
TIMINGS = ["delay:1/3", "retrigger:3", "cut:0.75", *[""] * 9]
KNOBS = ["pan:-0.5,4", "pan:0.5", "cutoff:900,4", "cutoff", "width:0.1,2", *[""] * 15]


def make_score():
    """Patterns of rows of cells, each a note from 0 to 35 or None, a volume and an effect."""
    dice = random.Random(1)

    def cell(row):
        effect = dice.choice([*EFFECTS, *[None] * len(EFFECTS)])
        return dice.randrange(36) if row % 2 == 0 else None, dice.randrange(8, 16), effect

    return [[[cell(row) for _ in WAVES] for row in range(ROWS)] for _ in range(PATTERNS)]


def note_name(note):
    return "." if note is None else NOTES[note % 12] + str(3 + note // 12)


def song_text(score, places):
    order = " ".join(f"p{place % PATTERNS}" for place in range(places))
    lines = ["sprat song 1", "bpm: 125", "channel_pan: -0.5 0.5 0.5 -0.5", f"order: {order}"]
    for number, pattern in enumerate(score):
        lines.append(f"pattern p{number}")
        for row in pattern:
            lines.append(" | ".join(
                f"{note_name(note)} {name} {volume} {effect or ''}"
                for name, (note, volume, effect) in zip(WAVES, row)))
    return "\n".join(lines) + "\n"


def everything_text(score, places):
    """The same notes with steps, pulse width, FM, chip noise, echoes, ramps, three effects to a
    cell, and an ending."""
    dice = random.Random(3)
    order = " ".join(f"p{place % PATTERNS}" for place in range(places))
    lines = ["sprat song 2", "bpm: 125", "metre: 4/4", f"order: {order}",
             f"loop_after: {places - 1}", "gain_db: -3", NEW_INSTRUMENTS]
    for number, pattern in enumerate(score):
        lines.append(f"pattern p{number}")
        for index, row in enumerate(pattern):
            if index % 32 == 0:
                lines.append(f"tempo {125 if index else 120 + number} over 32")
            lines.append(" | ".join(
                f"{note_name(note)} {name} {volume} {effect or ''} {dice.choice(TIMINGS)} "
                f"{dice.choice(KNOBS)} {'hold' if effect == 'arpeggio' else ''}"
                for name, (note, volume, effect) in zip(NEW_NAMES, row)))
    return "\n".join(lines) + "\n"


def module_bytes(score, places):
    dice = random.Random(2)
    # Long loops are the kindest to xmp, which does some work at each loop's end.
    cycles = [[4 * i - 64 for i in range(32)], [60] * 16 + [-60] * 16,
              [round(40 * math.sin(i * math.tau / 32) + 25 * math.sin(i * math.tau / 16))
               for i in range(32)]]
    samples = [cycle * 256 for cycle in cycles] + [[dice.randrange(-64, 64) for _ in range(8192)]]
    data = bytes(20)
    for number in range(31):
        words = len(samples[number]) // 2 if number < len(samples) else 0
        data += struct.pack(">22xHBBHH", words, 0, 64, 0, words or 1)
    data += bytes([places, 127]) + bytes(p % PATTERNS for p in range(places)).ljust(128, b"\0")
    data += b"M.K."
    for row in (row for pattern in score for row in pattern):
        for number, (note, volume, effect) in enumerate(row, 1):
            period = 0 if note is None else round(856 / 2 ** (note / 12))
            data += struct.pack(">HH", period, (0 if note is None else number << 12)
                                | EFFECTS.get(effect, 0xC00 + 4 * volume))
    return data + b"".join(struct.pack(f"{len(sample)}b", *sample) for sample in samples)


def time_run(command):
    """Returns the seconds by the clock, and of CPU."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                             stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime


def peak_kib(command, folder):
    """Through GNU time, since a child of this script starts out counted as big as Python."""
    gnu_time = "gtime" if sys.platform == "darwin" else "time"
    time_run([gnu_time, "-f", "%M", "-o", folder / "memory", *command])
    return int((folder / "memory").read_text())


def length_seconds(path):
    with wave.open(str(path)) as file:
        assert file.getparams()[:3] == (2, 2, 44100)
        return file.getnframes() / 44100


def main():
    score = make_score()
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as scratch:
        folder = Path(scratch)
        song, module = folder / "busy.song", folder / "busy.mod"
        song.write_text(song_text(score, PLACES))
        module.write_bytes(module_bytes(score, PLACES))
        everything = folder / "everything.song"
        everything.write_text(everything_text(score, PLACES))
        commands = {"sprat": [SPRAT, "render", song, "-o", folder / "sprat.wav"],
                    "narrow": [NARROW, "render", song, "-o", folder / "narrow.wav"],
                    "everything": [SPRAT, "render", everything, "-o", folder / "everything.wav"],
                    "xmp": ["xmp", "--norc", "--nocmd", "-q", "-o", folder / "xmp.wav", module]}
        runs = {name: [] for name in commands}
        for _ in range(ROUNDS):
            for name, command in commands.items():
                (folder / f"{name}.wav").unlink(missing_ok=True)
                runs[name].append(time_run(command))
        lengths = {name: length_seconds(folder / f"{name}.wav") for name in commands}
        short_kib = peak_kib(commands["sprat"], folder)
        song.write_text(song_text(score, 10 * PLACES))
        long_kib = peak_kib(commands["sprat"], folder)

    speeds = {}
    for name in commands:
        clock, cpu = map(min, zip(*runs[name]))
        speeds[name] = lengths[name] / clock, lengths[name] / cpu
        print(f"{name:11}{lengths[name]:6.1f} s of sound in {clock * 1000:4.0f} ms, "
              f"with {cpu * 1000:4.0f} ms of CPU")
    speed, cpu_speed = (ours / theirs for ours, theirs in zip(speeds["sprat"], speeds["xmp"]))
    growth = long_kib / short_kib
    print(f"speed over xmp's by CPU time: {cpu_speed:.2f} (target: {SPEED_TARGET} or more); "
          f"by the clock, {speed:.2f}")
    everything_speed = speeds["everything"][1] / speeds["xmp"][1]
    print(f"the same with everything: {everything_speed:.2f} (target: {EVERYTHING_TARGET} or more)")
    print(f"memory for ten times the length: {growth:.2f}, {long_kib} KiB against {short_kib} "
          f"(target: {GROWTH_TARGET} or less)")
    return int(cpu_speed < SPEED_TARGET or everything_speed < EVERYTHING_TARGET
               or growth > GROWTH_TARGET)


if __name__ == "__main__":
    sys.exit(main())

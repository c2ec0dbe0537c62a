#!/usr/bin/env python3
"""How much of the melody and the bass an import keeps, over the files of Debian's openttd-openmsx.

The importer's own idea of them is not used. The melody is each note that is the highest sounding as
it starts, and the bass each that is the lowest. One is kept if the song, exported again, starts the
same pitch within 30 ms of it.
"""

import bisect
import itertools
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from midi_notes import notes_in
from support import SPRAT

FILES = sorted(Path("/usr/share/games/openttd/baseset/openmsx").glob("*.mid"))
NEAR_SECONDS, DRUM_CHANNEL, TARGET = 0.03, 9, 0.95


def pitched_notes(path):
    return [note for note in notes_in(path) if note.channel != DRUM_CHANNEL]


def outer_line(notes, direction):
    held = []
    for start, chord in itertools.groupby(notes, lambda note: note.start):
        chord = list(chord)
        held = [note for note in held if note.end > start + NEAR_SECONDS] + chord
        outermost = max(direction * note.pitch for note in held)
        yield from [note for note in chord if direction * note.pitch == outermost][:1]


def share_kept(line, starts):
    """`starts` is a sorted list of (pitch, seconds)."""
    kept = [bisect.bisect(starts, (note.pitch, note.start - NEAR_SECONDS))
            < bisect.bisect(starts, (note.pitch, note.start + NEAR_SECONDS)) for note in line]
    return sum(kept) / len(kept)


def main():
    shares = []
    with tempfile.TemporaryDirectory(prefix="sprat-bench-") as folder:
        for path in FILES:
            for command in ["import", path, "-o", "a.song"], ["render", "a.song", "-o", "a.mid"]:
                subprocess.run([SPRAT, *command, "--force"], cwd=folder, check=True,
                               capture_output=True)
            written = pitched_notes(path)
            starts = sorted((note.pitch, note.start)
                            for note in pitched_notes(Path(folder, "a.mid")))
            shares.append([share_kept(outer_line(written, way), starts) for way in (1, -1)])
            print(f"{path.stem:26} melody {shares[-1][0]:6.1%}  bass {shares[-1][1]:6.1%}")
    for name, each in zip(("melody", "bass"), zip(*shares)):
        print(f"{name} over {len(each)} files: median {statistics.median(each):.1%}, "
              f"least {min(each):.1%} (target: a median over {TARGET:.0%})")
    return int(min(map(statistics.median, zip(*shares))) <= TARGET)


if __name__ == "__main__":
    sys.exit(main())

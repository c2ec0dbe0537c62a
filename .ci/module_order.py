"""Checks that each folder of the console includes only what its place in the order allows."""

import re
import sys
from pathlib import Path

# A folder may include those before it. docs/architecture.md gives the reasons.
ORDER = """
    core/base core/gfx core/dialect core/text
    core/audio/dsp core/audio/song core/audio/recording core/audio/synth core/audio/numbered
    core/audio/mixer core/cart core/decode core/tilemap core/machine core/script core/replay
    core/menu core/session os convert disk export run shelf
    studio/edits studio/project studio/ui studio/studio.h studio/playback studio/shell
    studio/pixels studio/code studio/sound studio/mixer studio/editors.c sdl apps ports
""".split()
# What a folder must not see, although it stands earlier. An exported game has none of these.
HIDDEN = {"run": ["export"], "studio": ["run"], "sdl": ["export", "shelf", "studio"]}

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
SYSTEM_HEADERS = re.compile(r"(unistd|fcntl|dirent|time|pthread|threads|signal|strings|fnmatch|pwd"
                            r"|getopt|dlfcn|windows|io|sys/\w+)\.h")
# Standard C can reach files too, but on Windows not by a name outside ASCII.
SYSTEM_CALLS = re.compile(r'^[^"/]*(?<![\w.>])'
                          r'(fopen|remove|rename|tmpfile|getenv|realpath|system)\(')


def place(path: str) -> int | None:
    for index, folder in enumerate(ORDER):
        if path == folder or path.startswith(folder + "/"):
            return index
    return None


def fault(source: str, header: str) -> str | None:
    target = source.split("/")[0]
    if header.startswith(("../", "core/")):
        return "write the path from console/core/ for the core, and from console/ for the rest"
    if header.startswith("SDL") and target not in ("sdl", "apps", "ports"):
        return "only sdl/ and apps/ use SDL"
    if SYSTEM_HEADERS.fullmatch(header) and target not in ("os", "ports"):
        return "only os/ uses the system's headers"
    if header.split("/")[0] in HIDDEN.get(target, []):
        return f"{target}/ must link without it"
    other = place("core/" + header) if place(header) is None else place(header)
    if other is not None and other > place(source):
        return f"{ORDER[other]} stands above {ORDER[place(source)]}"
    return None


def check(console: Path) -> list[str]:
    faults = []
    for path in sorted(console.rglob("*.[ch]")):
        source = path.relative_to(console).as_posix()
        if place(source) is None:
            faults.append(f"{path}: its folder has no place in the order")
            continue
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if (include := INCLUDE.match(line)) and (cause := fault(source, include[1])):
                faults.append(f"{path}:{number}: includes {include[1]}; {cause}")
            if (call := SYSTEM_CALLS.match(line)) and not source.startswith(("os/", "ports/")):
                faults.append(f"{path}:{number}: calls {call[1]}(); os/ has one for every system")
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(check(Path(sys.argv[1]))) or 0)

"""make_icon.py IN.svg OUT.ico: Sprat's icon for Windows, from its pixel art of 16 by 16.

The pictures are not compressed, so that an export can paint a cart's label over them.
"""

import re
import struct
import sys
from pathlib import Path

ART_SIZE = 16
SIZES = 16, 32, 48, 128


def upright_edges(outline: str) -> list[tuple[int, int, int]]:
    """The x, top and bottom of each."""
    edges = []
    x = y = start_y = 0
    for command, first, second in re.findall(r"([MhHvVz])(-?\d*) ?(\d*)", outline):
        if command == "M":
            x, y, start_y = int(first), int(second), int(second)
        elif command in "hH":
            x = int(first) + x * (command == "h")
        else:
            end = start_y if command == "z" else int(first) + y * (command == "v")
            edges.append((x, min(y, end), max(y, end)))
            y = end
    return edges


def paint(svg: str) -> dict[tuple[int, int], bytes]:
    pixels = {}
    for colour, outline in re.findall(r'fill="#(\w{6})" d="([^"]*)"', svg):
        edges = upright_edges(outline)
        for x in range(ART_SIZE):
            for y in range(ART_SIZE):
                if sum(at <= x and top <= y < bottom for at, top, bottom in edges) % 2:
                    pixels[x, y] = bytes.fromhex(colour)[::-1] + b"\xff"
    return pixels


def bitmap(pixels: dict[tuple[int, int], bytes], size: int) -> bytes:
    header = struct.pack("<IiiHH24x", 40, size, 2 * size, 1, 32)
    colours = b"".join(pixels.get((x * ART_SIZE // size, y * ART_SIZE // size), bytes(4))
                       for y in reversed(range(size)) for x in range(size))
    empty_mask = bytes((size + 31) // 32 * 4 * size)
    return header + colours + empty_mask


def icon(svg: str) -> bytes:
    pictures = [bitmap(paint(svg), size) for size in SIZES]
    directory = struct.pack("<HHH", 0, 1, len(SIZES))
    offset = len(directory) + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures):
        directory += struct.pack("<BBxxHHII", size, size, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures)


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(icon(Path(sys.argv[1]).read_text("utf-8")))

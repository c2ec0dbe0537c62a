"""Writes PICO-8 carts for the tests, as text and as pictures."""

import io

import numpy
from PIL import Image
from support import SpratTest

HEADER = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n"
OLD_COMMON = b"\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_"


class Pico8Test(SpratTest):
    def p8(self, code, sections="", name="test.p8"):
        """Writes a cart whose code starts on line 4."""
        return self.write(name, f"{HEADER}__lua__\n{code}\n{sections}")

    def run_lua(self, code, *arguments, sections="", status=0):
        self.p8(code, sections)
        return self.sprat("run", "test.p8", "--headless", *arguments, status=status)

    def assert_values(self, cases, setup=""):
        """Each key is a list of expressions, and its value what tostr() makes of them."""
        code = (f"{setup}\nfunction show(...) local t,s=pack(...),''\n"
                "for i=1,t.n do s..=(i>1 and ' ' or '')..tostr(t[i]) end printh(s) end\n"
                + "".join(f"show({expression})\n" for expression in cases))
        self.assertEqual(dict(zip(cases, self.printed(code), strict=True)), cases)


def sfx(notes, speed=16, loop=(0, 0), filters=0):
    """A line of __sfx__. A note is its key, waveform, volume and effect."""
    digits = "".join("{:02x}{:x}{:x}{:x}".format(*note) for note in notes)
    return f"{filters:02x}{speed:02x}{loop[0]:02x}{loop[1]:02x}{digits:0<160}\n"


def longest_run(code, at, reach, most):
    """The length and distance of the longest earlier copy of what starts at `at`."""
    def length(distance):
        return next((n for n in range(most) if code[at + n:at + n + 1]
                     != code[at + n - distance:at + n - distance + 1]), most)
    return max(((length(distance), distance) for distance in range(1, min(at, reach) + 1)),
               default=(0, 0))


def pack_old(code):
    out, at = bytearray(), 0
    while at < len(code):
        length, distance = longest_run(code, at, 3000, 17)
        if length >= 3:
            out += bytes([60 + distance // 16, distance % 16 + 16 * (length - 2)])
        else:
            length = 1
            out += bytes([OLD_COMMON.index(code[at]) + 1] if code[at] in OLD_COMMON
                         else [0, code[at]])
        at += length
    return b":c:\0" + len(code).to_bytes(2, "big") + b"\0\0" + out


def pack_pxa(code, plain_bytes=5):
    bits, recent = [], list(range(256))

    def put(*fields):
        bits.extend(value >> i & 1 for value, count in fields for i in range(count))

    put((0b010, 3), (0, 10), *((byte, 8) for byte in code[:plain_bytes]), (0, 8))
    at = plain_bytes
    while at < len(code):
        length, distance = longest_run(code, at, 2000, 40)
        if length >= 3:
            put(*([(0b110, 3), (distance - 1, 5)] if distance <= 32
                  else [(0b010, 3), (distance - 1, 10)] if distance <= 64
                  else [(0, 2), (distance - 1, 15)]))
            put(*[(7, 3)] * ((length - 3) // 7), ((length - 3) % 7, 3))
        else:
            length, place = 1, recent.index(code[at])
            width = (place + 16).bit_length() - 1
            put(*[(1, 1)] * (width - 3), (0, 1), (place + 16 - (1 << width), width))
            recent.insert(0, recent.pop(place))
        at += length
    packed = numpy.packbits(bits, bitorder="little").tobytes()
    return b"\0pxa" + len(code).to_bytes(2, "big") + (len(packed) + 8).to_bytes(2, "big") + packed


def picture(stored_code, rom=b"", version=43):
    """A .p8.png whose label is all colour 8."""
    image = (rom.ljust(0x4300, b"\0") + stored_code).ljust(0x8000, b"\0") + bytes([version])
    data = numpy.frombuffer(image.ljust(160 * 205, b"\0"), "u1").reshape(205, 160, 1)
    pixels = numpy.array([0xfc, 0x00, 0x4c, 0xfc], "u1") | data >> numpy.array([4, 2, 0, 6]) & 3
    out = io.BytesIO()
    Image.fromarray(pixels.astype("u1")).save(out, "PNG")
    return out.getvalue()

"""Writes precise_tables.h, given mpmath: python3 precise_tables.py > precise_tables.h"""

from mpmath import mp, mpf

mp.prec = 1500


def parts(value, *fraction_bits):
    """Doubles that add up to the value. Each but the last ends that many bits after the point."""
    found = []
    for bits in fraction_bits:
        found.append(mp.nint((value - sum(found)) * 2 ** bits) / 2 ** bits)
    return found + [value - sum(found)]


def pair(value):
    return [mpf(float(value)), value - float(value)]


def row(numbers):
    return "{" + ", ".join(float(number).hex() if number else "0" for number in numbers) + "}"


def table(comment, declaration, items, per_line=1):
    print(f"\n/* {comment} */\nstatic const {declaration}[] = {{")
    for start in range(0, len(items), per_line):
        print("    " + ", ".join(items[start:start + per_line]) + ",")
    print("};")


def log_row(step):
    inverse = mp.nint(512 / (1 + mpf(step) / 128)) / 512
    return row([inverse, *parts(-mp.log(inverse), 42)])


print("/* Written by precise_tables.py, for precise_maths.c alone. */")
print("#pragma once\n\n/* clang-format off */")
for name, value in [("HALF_PI", mp.pi / 2), ("LOG2_E", 1 / mp.log(2)), ("LOG10_E", 1 / mp.log(10))]:
    print(f"static const Pair {name} = {row(pair(value))};")
print("\n/* In parts, of which all but the last are short enough to multiply exactly. */")
for name, numbers in [("LN2_PARTS", parts(mp.log(2), 42)),
                      ("EXP_STEP_PARTS", parts(mp.log(2) / 128, 42)),
                      ("ANGLE_STEP_PARTS", parts(mp.pi / 64, 34, 64, 94))]:
    print(f"static const double {name}[] = {row(numbers)};")
table("Roughly 1 / (1 + i/128), and minus its logarithm in two parts.", "LogStep LOG_STEPS",
      [log_row(i) for i in range(128)])
table("2 ^ (i/128)", "Pair POWERS", [row(pair(2 ** (mpf(i) / 128))) for i in range(128)])
table("sin(i pi/64)", "Pair SINES", [row(pair(mp.sinpi(mpf(i) / 64))) for i in range(64)])
table("atan(i/64)", "Pair ANGLES", [row(pair(mp.atan(mpf(i) / 64))) for i in range(65)])
table("1 / 2pi, in words from 64 bits before the point.", "uint32_t TURNS_PER_RADIAN",
      [f"0x{int(mpf(2) ** (32 * i - 32) / (2 * mp.pi)) % 2 ** 32:08x}" for i in range(40)], 8)
print("/* clang-format on */")

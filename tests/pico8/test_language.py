"""PICO-8's syntax and numbers, and what native carts take from them."""

import random
import unittest

from p8 import Pico8Test
from support import SpratTest

ONE = 1 << 16


def wrap(bits):
    return (bits + (1 << 31)) % (1 << 32) - (1 << 31)


def divide(a, b):
    size = min(abs(a) * ONE // abs(b) if b else 1 << 31, (1 << 31) - 1)
    return -size if (a < 0) != (b < 0) else size


def shift(bits, left):
    return bits % (1 << 32) << min(left, 32) if left >= 0 else bits % (1 << 32) >> -left


def rotate(bits, left):
    return shift(bits, left % 32) | shift(bits, left % 32 - 32)


# The operators on 32-bit integers, with none of the translator's short cuts.
BINARY = {
    "+": lambda a, b: a + b, "-": lambda a, b: a - b, "*": lambda a, b: a * b >> 16,
    "/": divide, "\\": lambda a, b: divide(a, b) & -ONE, "%": lambda a, b: a % abs(b) if b else 0,
    "&": lambda a, b: a & b, "|": lambda a, b: a | b, "^^": lambda a, b: a ^ b,
    "<<": lambda a, b: shift(a, b >> 16), ">>>": lambda a, b: shift(a, -(b >> 16)),
    ">>": lambda a, b: a >> (b >> 16) if b >= 0 else shift(a, -(b >> 16)),
    "<<>": lambda a, b: rotate(a, b >> 16), ">><": lambda a, b: rotate(a, -(b >> 16)),
}
UNARY = {"-": lambda a: -a, "~": lambda a: ~a}


def in_hex(bits):
    return f"0x{bits >> 16 & 0xffff:04x}.{bits & 0xffff:04x}"


def random_number(rng):
    return wrap(rng.choice([
        rng.getrandbits(32), rng.randint(-9, 17) * ONE, rng.randint(-ONE * 9, ONE * 9),
        rng.getrandbits(16) << 16, 1 << rng.randrange(32), (1 << 31) - 1, -8 * ONE - 1, -1, 0]))


def random_expression(rng, names, depth):
    if depth == 0 or rng.random() < 0.1:
        if rng.random() < 0.6:
            return rng.choice(list(names.items()))
        bits = random_number(rng)
        return in_hex(bits), bits
    a, x = random_expression(rng, names, depth - 1)
    if rng.random() < 0.1:
        sign = rng.choice(list(UNARY))
        return f"{sign}({a})", wrap(UNARY[sign](x))
    b, y = random_expression(rng, names, rng.randrange(depth))
    sign = rng.choice(list(BINARY) + list("+-**%&\\"))
    return f"({a}){sign}({b})", wrap(BINARY[sign](x, y))


class Numbers(Pico8Test):
    def check_random_expressions(self, seed, heading=""):
        rng, code, expected = random.Random(seed), heading, {}
        for block in range(150):
            # The translator knows more of a local, or a loop's counter, than of a global.
            names = {name: random_number(rng) for name in "gsl"} | {"i": rng.randint(-3, 9) * ONE}
            text, names["k"] = random_expression(rng, {"g": names["g"]}, 1)
            code += (f"g={in_hex(names['g'])} s='{in_hex(names['s'])}' "
                     f"for i={names['i'] >> 16},9,99 do local l,k={in_hex(names['l'])},{text}\n")
            names["s+0"] = names.pop("s")
            for _ in range(20):
                text, bits = random_expression(rng, names, 3)
                code += f"v={text} printh(tostr(v,1)..(v=={in_hex(bits)} and '' or ' off'))\n"
                expected[f"{block}.{len(expected)}: {text}"] = in_hex(bits)
            code += "end\n"
        for (name, value), got in zip(expected.items(), self.printed(code), strict=True):
            self.assertEqual(got, value, name)

    def test_random_expressions_are_exact(self):
        self.check_random_expressions(1)

    def test_they_are_exact_where_a_metamethod_might_apply(self):
        self.check_random_expressions(2, "-- __add __sub __mul __mod __unm __and __shl __idiv\n")

    def test_numerals_and_their_text(self):
        self.assert_values({
            "0b101.1, 0x.8, .5, 5., 65537, 32768": "5.5 0.5 0.5 5 1 -32768",
            "1/3, 0x.0006, -0x.0006, 0x.ffff, 6/2": "0.3333 0 -0 1 3",
            "1..2, 'a'..1.5*2, 2^10, 9^.5, 2^-2, 2^15": "12 a3 1024 3 0.25 -32768",
            "tostring(1/4), '0b11'+1, -'2', '7'\\2": "0.25 4 -2 3",
            "tonum'1e3', tonum' -0x9000\\n', tonum('ff',1), tonum('1114112',2)":
                "1000 28672 255 17",
            "select('#',tonum'1x'), tonum('x',4), tostr(split'0.1,x'[1],1)": "0 0 0x0000.1999",
            "abs(0x8000), ceil(32767.5), max('0.5',0), mid(3,1,2), flr(-.5)":
                "32768 -32768 0.5 2 -1",
            "sin(.25), cos(.5), atan2(0,1), sqrt(-1), sqrt(16)": "-1 -1 0.75 0 4",
        })

    def test_a_string_argument_wraps_as_a_numeral_does(self):
        self.assertEqual(self.printed("pset(0,0,'0x1224499aaff779') pset('0b1',0,'0b11')\n"
                                      "printh(pget(0,0)..pget(1,0))"), ["93"])

    def test_operators_reach_metamethods_with_their_operands_whole(self):
        setup = ("m={} for name in all(split'add,mul,div,idiv,mod,unm,and,xor,shl,peek') do\n"
                 "m['__'..name]=function(a,b) return name..tostr(a)..tostr(b) end end\n"
                 "v=setmetatable({},m) x=32767 -- __add __mul __mod __unm __and __xor __shl __div")
        self.assert_values({
            "v+(x+1), 2*v, v%4, v<<1": "add[table]-32768 mul2[table] mod[table]4 shl[table]1",
            "v/2, v^^1, x+1, -v": "div[table]2 xor[table]1 -32768 unm[table][table]",
        }, setup)

    def test_loops_take_any_step(self):
        self.assertEqual(self.printed(
            "n=0 z=0 for i=1,5,z do n+=1 end for i=1,1,z do n+=10 end\n"
            "for i=1,0,0 do n+=100 if(n>300) break\nend for i='1','2' do n+=1000 end\n"
            "for i=32766,32767 do n+=.5 end printh(n)"), ["2311"])


class Syntax(Pico8Test):
    def test_each_form_means_what_it_does_in_pico8(self):
        for code, expected in {
            "if (false) x=1 y=2\nprinth(y)": "[nil]",
            "if (false) x=1 else if (1) x=2 else x=3\nprinth(x)": "2",
            "if (false) or (1) x=4 // note\nprinth(x)": "4",
            "if 1 do x=5 elseif 2 do end printh(x)": "5",
            "function f() if (1) return\nx=6 end printh(f() or x)": "[nil]",
            "x=0 while(x<7) x+=1\nprinth(x)": "7",
            "if (1) x=printh\n(x)(8)": "8",
            "print=printh if (1) ?9\n": "9",
            "x=1y=2if(x)x=x..y\nprinth(x)": "12",
            "x=2 x*=1+2 x^=2 x\\=5 x..='a' printh(x)": "7a",
            "n=0 t={{1}} function f() n+=1 return n end t[f()][1]+=5 printh(t[1][1]..n)": "61",
            "x=1 do local x+=1 printh(x) end": "2",
            "poke(0,1,2) printh(@0 ..' '..%0 ..' '..tostr($0,1))": "1 513 0x0000.0201",
            "★=1 あ={い=2} function あ:う(え) return self.い+え end printh(あ:う(★)..あ['い'])": "32",
            "printh(⬅️..➡️..🅾️..❎..#'⬆️'..tostr(▒,1))": "014510x5a5a.8000",
            "printh(ord('\\^\\#\\\\-',1)..ord'\\|'..#[[\\^]]..ord'𝘢')": "64265",
            "do ::a:: do goto a x=1 ::a:: end end printh(x)": "[nil]",
            "--[[ a [[ b ]] c ]] printh([[d[[e]]f]])": "d[[e]]f",
            "--[[ a [[ b ]] printh('c') -- ]]": "c",
            "s='lamp' printh(s[1]..s[-1]..tostr(s[5]))": "lp[nil]",
            "_sprat_div=3 local _sprat_text=4 printh(_sprat_div/_sprat_text..'')": "0.75",
            "local p=printh do local _ENV={} p(flr(1.5)) end": "1",
            "local function _init() printh(1) end": "1",
            "_ENV=setmetatable({},{__index=_ENV}) function _init() printh(2) end": "2",
        }.items():
            with self.subTest(code):
                self.assertEqual(self.printed(code), [expected])

    def test_a_break_in_an_inner_loop_is_no_way_out_of_an_endless_one(self):
        for inner in ("for i=1,2 do break end", "repeat break until x"):
            self.run_lua(f"function _init() while true do {inner} end end", "--frames", 3,
                         "--timeout", 5)

    def test_errors_name_the_original_line_and_names(self):
        for code, expected in {
            "x=[[\n\n]] if x then\n\n": "test.p8:6: 'end' expected (to close 'if' at line 6)",
            "if x then\ny=1\nuntil": "test.p8:6: 'end' expected (to close 'if' at line 4)",
            "x=1\ny='a": "test.p8:5: unfinished string",
            "x=1\nif (x)\ny=1": "test.p8:6: 'then' expected near 'y'",
            "\ngoto ★": "test.p8:5: no visible label '★'",
            "x=1+\n2*\n\n`": "test.p8:7: unexpected symbol near '`'",
            "a={}\n\na.b.c+=1": "test.p8:6: attempt to index a nil value (field 'b')",
            "x=1\ny=x*\nz": "test.p8:5: attempt to perform arithmetic on a nil value (global 'z')",
            "function f()\nreturn 1/x end\nf()": "test.p8:5: in f()\n  test.p8:6: at the top level",
            "x=" + "(" * 500 + "1": "test.p8:4: this is nested more than 190 deep",
            "x=y" + "+y" * 5000: "test.p8:4: this expression is more than 2000 steps long",
        }.items():
            with self.subTest(code[:40]):
                self.assertIn(expected, self.error(code))

    def test_tokens_are_counted_as_pico8_counts_them(self):
        self.p8("local a,b=-1,t.x[2]-3 -- ★\nif (a) f'x'")
        self.assertIn("tokens: 15 of 8192\ncharacters: 38 of", self.sprat("info", "test.p8").stdout)
        self.p8("x=1 " * 2731)
        self.assertIn("8193 tokens", self.sprat("check", "test.p8").stderr)

    def test_names_that_pico8_leaves_free_are_nil(self):
        self.assert_values({"store or audio or text or files or pointer or string or table or math "
                            "or error or require or _G": "[nil]"})


class Native(SpratTest):
    def test_compound_assignment_keeps_luas_numbers(self):
        self.assertEqual(self.printed("""
            local x <const> = 1 << 40
            local n, t = 0, {{v = 7}}
            local function one() n += 1 return 1 end
            t[one()].v //= 2   t[1].v *= 1 + 1   n ..= "" .. -2 ^ 2
            y = x  y += 0x10  y >>= 4  y |= 2  y %= 1e3
            printh(table.concat({t[1].v, n, y, tostring(1 != 2), 5 ~ 1, ("a"):rep(2)}, " "))
        """), ["6 1-4.0 739.0 true 4 aa"])

    def test_the_rest_of_the_dialect_stays_out(self):
        for code in ("x += 1\nif (x) y = 1", "x += 1\n?x", "x += 1\ny = 3 \\ 2", "x += 1\ny = @0"):
            with self.subTest(code):
                self.assertIn("test.cart:4:", self.error(code))

    def test_errors_keep_their_lines_and_standard_code_keeps_luas_words(self):
        self.assertIn("test.cart:6: attempt to perform arithmetic on a nil value (global 'y')",
                      self.error("x = 1 x += [[\n1]]\n--[[\n]] y += 1"))
        self.assertIn("near <eof>", self.error("if x then"))

    def test_a_module_may_use_it_too(self):
        self.write("m.lua", "local n = 1\nn += 1\nreturn n != 1 and n")
        self.assertEqual(self.printed("printh(require('m'))", header="include: m.lua\n"), ["2"])


if __name__ == "__main__":
    unittest.main()

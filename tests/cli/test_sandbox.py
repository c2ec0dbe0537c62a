"""What a cart can reach, how its errors read, and that nothing it does hangs the console."""

import shutil
import subprocess
import unittest

from support import ROOT, SpratTest

LOOP = "while true do end"


class Errors(SpratTest):
    def test_an_error_has_its_file_line_and_calls(self):
        self.write("sea/fish.lua", "local fish = {}\nfunction fish.swim(f)\n  return f.a.b\nend\n"
                   "return fish")
        errors = self.error("local fish = require('sea.fish')\nfunction _update()\n"
                            "  fish.swim({})\nend", header="include: sea/fish.lua\n")
        self.assertEqual(errors.splitlines(), [
            "sea/fish.lua:3: attempt to index a nil value (field 'a')",
            "  sea/fish.lua:3: in swim()",
            "  test.cart:6: in _update()"])

    def test_lines_count_the_same_with_any_line_end(self):
        for end in ("\n", "\r\n", "\r"):
            self.write("a.cart", end.join(["sprat cart 1", "", "__lua__", "", "", "error('x')"]))
            self.assertIn("a.cart:6: x", self.sprat("a.cart", "--headless", status=1).stderr)

    def test_a_long_path_is_named_whole(self):
        name = "deep" * 30
        self.write(f"{name}/m.lua", "\nerror('x')")
        self.assertRegex(self.error(f"require('{name}.m')", header=f"include: {name}/m.lua\n"),
                         f"^{name}/m.lua:2: x")

    def test_an_error_in_a_coroutine_keeps_its_calls(self):
        errors = self.error("local function dive()\nerror('x')\nend\n"
                            "assert(coresume(cocreate(function() dive() end)))")
        self.assertRegex(errors, r"^test.cart:4: x\n  test.cart:4: in dive\(\)")

    def test_an_error_that_is_not_text_has_a_line(self):
        self.assertRegex(self.error("\nerror({})"), "^test.cart:4: ")

    def test_modules_that_require_each_other_are_named(self):
        self.write("a.lua", "require('b')")
        self.write("b.lua", "require('a')")
        self.assertRegex(self.error("require('a')", header="include: *.lua\n"), "^b.lua:1: .*'a'")


class Reach(SpratTest):
    def test_nothing_leads_to_the_host(self):
        names = "io os debug package loadfile dofile string.dump".split()
        self.assertEqual(self.printed(" ".join(f"printh(type({name}))" for name in names)),
                         ["nil"] * len(names))
        for name in ("os", "io", "debug"):
            self.assertIn(name, self.error(f"require('{name}')"))

    def test_calls_that_write_files_elsewhere_write_none(self):
        self.run_lua("printh('x', 'out.txt') extcmd('screen') extcmd('folder')")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["test.cart"])
        self.assertIn("cannot be an id", self.error("cartdata('../x')"))

    def test_a_compiled_module_is_refused(self):
        self.write("m.lua", b"\x1bLuaT\0")
        self.assertIn("binary", self.error("require('m')", header="include: m.lua\n"))


class Runaways(SpratTest):
    def test_each_endless_frame_is_stopped_at_its_line(self):
        for code in [
            LOOP,
            "::again:: goto again",
            "local function f() return f() end f()",
            f"function _draw() {LOOP} end",
            f"while true do pcall(function() {LOOP} end) end",
            f"xpcall(function() {LOOP} end, function() {LOOP} end)",
            f"xpcall(error, function() {LOOP} end)",
            f"while true do coresume(cocreate(function() {LOOP} end)) end",
            f"coroutine.wrap(function() coroutine.wrap(function() {LOOP} end)() end)()",
            f"local x <close> = setmetatable({{}}, {{__close = function() {LOOP} end}}) {LOOP}",
            f"table.sort({{1, 2}}, function() {LOOP} end)",
            "string.match(('a'):rep(40), ('a*'):rep(40) .. 'b')",
            "string.gsub(('a'):rep(1e6), '.-b', '')",
            "string.find(('a'):rep(2e7), ('a'):rep(1e7) .. 'b', 1, true)",
            "local t = {1} for x in all(t) do add(t, x + 1) deli(t, 1) add(t, x) end",
        ]:
            with self.subTest(code):
                self.assertRegex(self.error(code, "--timeout", 0.1),
                                 "^test.cart:3: (one frame passed the limit of 0.1 s|too many)")

    def test_code_that_takes_for_ever_to_compile_is_stopped(self):
        code = "if a then " + "elseif a then " * 250000 + "end"
        self.assertIn("limit of 0.1 s", self.error(code, "--timeout", 0.1))
        self.write("slow.lua", code)
        self.assertIn("limit of 0.1 s", self.error("pcall(require, 'slow') printh('went on')",
                                                   "--timeout", 0.1, header="include: slow.lua\n"))

    def test_a_collection_that_takes_for_ever_ends_the_run(self):
        self.assertIn("stuck inside Lua", self.error("""
            local chain, keys = setmetatable({}, {__mode = "k"}), {}
            for i = 1, 300000 do
              local j = math.random(i)
              keys[i] = keys[j]
              keys[j] = {}
              if i % 10000 == 0 then flip() end
            end
            for i = 2, #keys do
              chain[keys[i - 1]] = keys[i]
              if i % 20000 == 0 then flip() end
            end
            first, keys = keys[1], nil
            collectgarbage()""", "--timeout", 0.5))

    def test_too_much_code_to_translate_is_refused(self):
        comment = "--" + "." * (4 << 20) + "\n"
        self.assertEqual(self.printed(comment + "printh(1)"), ["1"])
        self.assertRegex(self.error(comment + "a += 1"), "^test.cart:4: .*past 4 MiB")
        self.assertIn("limit of 4 MiB", self.error(comment, header="dialect: pico8\n"))

    def test_an_error_that_takes_for_ever_to_show_is_stopped(self):
        code = f"error(setmetatable({{}}, {{__tostring = function() {LOOP} end}}))"
        self.assertRegex(self.error(code, "--timeout", 0.1), "^test.cart:3: .*cannot be shown")

    def test_loops_inside_the_library_are_bounded(self):
        huge = "setmetatable({}, {__len = function() return math.maxinteger - 1 end})"
        for code in ["table.move({}, 1, 1e15, 2)", f"table.insert({huge}, 1, 0)",
                     f"table.remove({huge}, 1)", f"table.sort({huge})",
                     "table.unpack({}, 1, 1e9)", "unpack({}, 1, 1e9)", "string.rep('x', 1e12)",
                     "table.concat(setmetatable({}, {__index = type}), '', 1, 1e15)"]:
            with self.subTest(code):
                self.assertRegex(self.error(code, "--timeout", 1), "^test.cart:3: ")
        self.assertEqual(self.printed("printh(#string.rep('', 1e18))"), ["0"])

    def test_recursion_is_named(self):
        for code in ["local function f() f() end f()",
                     "x = setmetatable({}, {__index = function(t, k) return t[k] end}).x",
                     "local function f() string.gsub('a', 'a', f) end f()",
                     "local function f() foreach({1}, f) end f()",
                     "local last for i = 1, 30000 do local inner = last "
                     "last = coroutine.create(function() local x <close> = setmetatable({}, "
                     "{__close = function() assert(coroutine.close(inner)) end}) "
                     "coroutine.yield() end) coroutine.resume(last) end "
                     "assert(coroutine.close(last))",
                     "local function f() coroutine.wrap(f)() end f()"]:
            with self.subTest(code):
                errors = self.error(code)
                self.assertRegex(errors, "^test.cart:3: .*stack overflow")
                self.assertLess(errors.count("\n"), 60)

    def test_allocation_stops_at_the_limit(self):
        for code in ["local s = 'x' while true do s = s .. s end",
                     "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1 << 20) end"]:
            with self.subTest(code):
                self.assertRegex(self.error(code), "^test.cart:3: not enough memory.*256 MiB")

    def test_a_finaliser_is_refused(self):
        self.assertIn("__gc", self.error("setmetatable({}, {__gc = print})"))

    def test_a_slow_frame_within_the_limit_is_left_alone(self):
        self.run_lua("function _update60() for _ = 1, 1e6 do end end", "--frames", 100,
                     "--timeout", 0.25)


class Repeatable(SpratTest):
    def test_two_processes_agree_on_all_that_lua_leaves_open(self):
        code = """
            local t, order = {}, {}
            for i = 1, 50 do t["k" .. i], t[{}], t[function() end], t[i + 0.5] = i, i, i, i end
            t[print], t[cls], t[true] = 1, 2, 3
            for key, value in pairs(t) do printh(tostring(key) .. value) end
            for i = 1, 500 do order[i] = {i % 3, i} end
            table.sort(order, function(a, b) return a[1] < b[1] end)
            for item in all(order) do printh(item[2]) end
            printh(next(t) .. math.random(1e9) .. rnd() .. ("%s"):format(t))"""
        self.assertEqual(self.printed(code), self.printed(code))

    def test_the_seed_decides_both_generators(self):
        code = "printh(rnd()) printh(math.random())"
        zero, one = self.printed(code, "--seed", 0), self.printed(code, "--seed", 1)
        self.assertEqual(self.printed(code), zero)
        self.assertFalse(set(zero) & set(one))


class Library(SpratTest):
    def test_what_the_sandbox_replaces_behaves_like_stock_lua(self):
        program = ROOT / "tests/api/like_stock_lua.lua"
        stock = subprocess.run([shutil.which("lua5.4") or "lua", program], check=True,
                               capture_output=True, text=True).stdout.splitlines()
        ours = self.printed(program.read_text(), "--timeout", 120)
        self.assertGreater(len(stock), 20000)
        self.assertEqual([pair for pair in zip(ours, stock) if pair[0] != pair[1]][:5], [])
        self.assertEqual(len(ours), len(stock))


class Shortcuts(SpratTest):
    def test_a_direct_call_does_what_one_through_pcall_does(self):
        self.assertEqual(self.printed("""
            local values = {0, -0.0, 1, 7, 127, 127.999999, 0.1, -1e-9, -1, -2.5, 4103.3, 0x6001,
                            32767.99999, 32768, 65540, 1e18, 0/0, 1/0, "3", false}
            local function call(f, direct, ...)
              memset(0, 0x5a, 0x5f00) memset(0x6000, 0x31, 0x2000) reset() camera(-1, -1)
              memset(0xfff0, 0, 16) poke(0x5f34, 1) srand(1)
              local results = direct and {true, f(...)} or {pcall(f, ...)}
              return tostring(results[2]) .. (math.type(results[2]) or "")
                .. chr(peek(0xfff0, 16)) .. chr(peek(0, 0x200)) .. chr(peek(0x5f00, 0x2100))
            end
            local arities = {pset = 3, pget = 2, sget = 2, mget = 2, poke = 2, poke4 = 2, flr = 1}
            local same = 0
            for name, count in pairs(arities) do
              for seed = 1, 200 do
                srand(seed)
                local given = {rnd(values), rnd(values), rnd(values)}
                if call(_G[name], true, unpack(given, 1, count))
                  == call(_G[name], false, unpack(given, 1, count)) then same = same + 1 end
              end
            end
            printh(same)"""), ["1400"])


if __name__ == "__main__":
    unittest.main()

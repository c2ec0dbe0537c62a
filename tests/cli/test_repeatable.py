"""What Lua leaves to addresses, the collector or the C library is the same in every run."""

import math
import unittest

from support import SpratTest

HOLES = """
    local sum, keys = 0, {}
    for i = 1, 9 do keys[i] = %s end
    for _ = 1, 300 do
      local t = {}
      for _ = 1, 60 do
        local choice = math.random(4)
        if choice <= 2 then t[keys[math.random(9)]] = choice == 1 or nil
        elseif choice == 3 then t[#t + 1] = 1
        else t[math.random(6)] = nil end
        assert((#t == 0 or t[#t]) and not t[#t + 1])
        sum = sum * 31 + #t
      end
    end
    printh(sum)"""


class EveryProcess(SpratTest):
    def agreed(self, code, *arguments):
        """The lines that several processes all print."""
        runs = {tuple(self.printed(code, *arguments)) for _ in range(5)}
        self.assertEqual(len(runs), 1, runs)
        return list(runs.pop())

    def test_the_length_of_a_table_with_holes(self):
        for key in ["'f' .. i", "{}", "function() return i end", "cocreate(cls)",
                    "({cls, spr, map, pal, sin, cos, sfx, rnd, flr})[i]"]:
            with self.subTest(key):
                self.assertEqual(len(self.agreed(HOLES % key)), 1)

    def test_a_list_that_has_objects_for_keys_too_keeps_its_length(self):
        self.assertEqual(self.printed("""
            local t = {}
            for i = 1, 1000 do local item = {} t[#t + 1], t[item] = item, i end
            printh(#t)
            for i = 1000, 38, -1 do t[i] = nil end
            printh(#t)
            for i = 0, 62 do t[1 << i], t[(1 << i) + 36], t[(1 << i) - 1] = 1, 1, 1 end
            t[math.maxinteger] = 1
            printh(t[#t] and not t[#t + 1])
            printh(#{1, nil, 3})"""), ["1000", "37", "true", "3"])

    def test_the_function_named_in_an_error(self):
        self.assertRegex(self.agreed("for i = 1, 20 do _G['f' .. i] = string.rep end\n"
                                     "printh(select(2, pcall(f1)))")[0], "^bad argument #1 to")

    def test_built_in_functions_come_in_the_order_of_their_names(self):
        names = self.printed("""
            local names = {[spr] = "spr", [cls] = "cls", [math.sin] = "math.sin", [sin] = "sin",
                           [audio.volume] = "audio.volume", [ipairs({})] = "iterator",
                           [type] = "type", [{}] = "table", [true] = "true", [math] = "math",
                           [pairs] = "pairs", [string.rep] = "string.rep"}
            for _, name in pairs(names) do printh(name) end""")
        self.assertEqual(names, "true audio.volume cls iterator math.sin pairs sin spr string.rep "
                                "type math table".split())

    def test_a_built_in_function_is_shown_by_its_name(self):
        shown = self.printed("for f in all({spr, pairs, math.floor}) do printh(tostring(f)) end")
        self.assertEqual(shown, ["function: spr", "function: pairs", "function: math.floor"])

    def test_a_mode_that_is_set_late(self):
        for setting in ["meta.__mode = 'v'", "rawset(meta, '__mo' .. ('de'):lower(), 'v')"]:
            with self.subTest(setting):
                counts = self.agreed("""
                    local meta = {}
                    local weak, n = setmetatable({}, meta), 0
                    %s
                    function _update60()
                      for _ = 1, 20 do n += 1 weak[n] = {("x"):rep(500)} end
                      local count = 0
                      for _ in pairs(weak) do count += 1 end
                      printh(count)
                    end""" % setting, "--frames", 125)
                self.assertEqual(counts, [str(20 * (frame % 60 + (frame >= 60)))
                                          for frame in range(1, 126)])

    def test_the_memory_in_use(self):
        self.agreed("local t = {} for i = 1, 50000 do t['k' .. i % 900] = i % 3 > 0 and {} or nil "
                    "end printh(collectgarbage('count'))")


class EveryMachine(SpratTest):
    def test_nan_has_no_sign(self):
        self.assertEqual(set(self.printed("""
            for _, x in ipairs({0 / 0, -(0 / 0), math.huge - math.huge, math.sqrt(-1)}) do
              printh(tostring(x)) printh(x .. "") printh(table.concat({x}))
              for _, form in ipairs({"%s", "%f", "%g", "%a"}) do printh(form:format(x)) end
              assert(string.pack(">d", x) == "\\x7f\\xf8\\0\\0\\0\\0\\0\\0")
            end""")), {"nan"})

    def test_packed_sizes_are_those_of_a_64_bit_machine(self):
        self.assertEqual(self.printed("""
            for _, form in ipairs({"l", "L", "T", "!bXT", "!4bl", "i3l"}) do
              printh(string.packsize(form))
            end
            printh(#string.pack("s", "ab") .. " " .. #string.pack("s2", "ab"))
            printh(table.concat({string.unpack("lTs", string.pack("lTs", -5, 1 << 40, "x"))}, " "))
            """), ["8", "8", "8", "8", "12", "11", "10 4", "-5 1099511627776 x 26"])

    def test_each_function_of_math_is_the_one_it_names(self):
        calls = {f"math.{name}(0.3)": getattr(math, name)(0.3) for name in
                 "sin cos tan asin acos atan sinh cosh tanh exp log log10".split()}
        calls.update({"math.atan(1, -2)": math.atan2(1, -2), "math.atan2(1, -2)": math.atan2(1, -2),
                      "math.log(8, 2)": 3, "math.log(1000, 10)": 3, "math.log(81, 3)": 4,
                      "math.pow(3, 0.7)": 3 ** 0.7, "3 ^ 0.7": 3 ** 0.7, "('3') ^ 0.7": 3 ** 0.7})
        found = self.printed("\n".join(f"printh(('%a'):format({call}))" for call in calls))
        for (call, wanted), text in zip(calls.items(), found, strict=True):
            self.assertAlmostEqual(float.fromhex(text), wanted, 14, call)

    def test_the_operator_and_the_function_give_the_same_powers(self):
        self.run_lua("for _ = 1, 20000 do local a, b = rnd(100), rnd(8) - 4 "
                     "assert(a ^ b == math.pow(a, b)) end")


class WeakTables(SpratTest):
    def assert_costs_little(self, code, mib):
        plain = self.peak_mib("run", self.cart(""), "--headless")
        self.assertLess(self.peak_mib("run", self.cart(code), "--headless"), plain + mib)

    def test_other_garbage_is_collected_as_usual(self):
        self.assert_costs_little("""
            local weak, line = setmetatable({}, {__mode = "k"}), ("x"):rep(1000)
            for _ = 1, 1000 do
              local lines = {}
              for i = 1, 200 do lines[i] = line .. i end
              assert(#table.concat(lines) > 200000)
            end""", 10)

    def test_a_cache_is_cleared_within_a_frame(self):
        for value in ["{('x'):rep(200000)}", "{table.unpack(row)}", "copy(row)"]:
            with self.subTest(value):
                self.assert_costs_little("""
                    local cache, row = setmetatable({}, {__mode = "v"}), {}
                    for i = 1, 8000 do row[i] = i end
                    local function copy(t) return table.move(t, 1, #t, 1, {}) end
                    for i = 1, 1000 do cache[i] = %s end""" % value, 48)

    def test_entries_go_at_the_same_points_whatever_the_collector_is_doing(self):
        code = """
            %s
            local weak, held = setmetatable({}, {__mode = "k"}), {}
            weak[held] = true
            for i = 1, 600 do
              weak[{}] = ("x"):rep(100000)
              local count = 0
              for _ in next, weak do count += 1 end
              printh(count)
            end
            assert(weak[held])"""
        counts = self.printed(code % "")
        self.assertLess(max(map(int, counts)), 300)
        self.assertEqual(self.printed(code % "collectgarbage('stop')"), counts)

    def test_a_walk_that_was_left_keeps_no_key_alive(self):
        self.assertEqual(self.printed("""
            local weak, held = setmetatable({}, {__mode = "k"}), {}
            for i = 1, 100 do held[i] = {} weak[held[i]] = i end
            next(weak, held[50])
            held = {held[10], held[90]}
            collectgarbage()
            printh(select(2, next(weak, held[1])))
            for _, i in next, weak do printh(i) end"""), ["90", "10", "90"])


class Walks(SpratTest):
    def test_items_added_to_a_list_are_reached(self):
        for dialect in ["", "dialect: pico8\n"]:
            for walk in ["pairs(jobs)", "next, jobs"]:
                for fields, rest in [("", []), ("name = 'farm'", ["farm"])]:
                    with self.subTest(dialect + walk + fields):
                        self.assertEqual(self.printed("""
                            local jobs = {"plough", "sow", %s}
                            for _, job in %s do
                              printh(job)
                              add(jobs, ({plough = "water", water = "reap"})[job])
                            end""" % (fields, walk), header=dialect),
                            ["plough", "sow", "water", "reap"] + rest)

    def test_keys_added_to_a_sparse_table_are_not(self):
        for walk in ["pairs(cells)", "next, cells"]:
            self.assertEqual(self.printed(
                "local cells = {[5] = 1, [9] = 1, [20] = 1}\n"
                f"for k in {walk} do printh(k) if k > 5 then cells[k + 1] = 1 end end"),
                ["5", "9", "20"])

    def test_any_call_of_an_iterator_agrees_with_a_plain_model(self):
        self.run_lua("""
            local order = {}
            for i = 1, 30 do add(order, i) end
            for _, key in ipairs({-3, 0, 0.5}) do add(order, key) end
            for i = 10, 39 do add(order, "k" .. i) end
            add(order, false) add(order, true) add(order, cls)
            for _ = 1, 20 do add(order, {}) end
            local function check(step, t, place)
              local key, value = step(t, order[place])
              repeat place += 1 until place > #order or t[order[place]]
              assert(key == order[place] and value == t[order[place]])
              return place <= #order and place or 0
            end
            for _ = 1, 300 do
              local t, other, share = {}, {1, 2, k20 = 3}, rnd(1.3) - 0.3
              for i = 1, math.random(0, 30) do t[i] = i end
              for _, key in ipairs(order) do t[key] = t[key] or rnd() < share or nil end
              for _ = 1, 3 do
                local step, place = pairs(t), 0
                for _ = 1, 150 do
                  place = check(step, t, place)
                  if rnd() < 0.3 then
                    check(rnd({step, next}), rnd({t, other}), math.random(0, #order))
                  end
                  if rnd() < 0.1 then check(next, t, 0) end
                  if rnd() < 0.1 then t[order[math.random(#order)]] = nil end
                end
                rnd({rawset, function(_, key) t[key] = 1 end})(t, order[math.random(#order)], 1)
                add(t, #t < 30 and 1 or nil)
                check(next, t, 0)
              end
            end""")

    def test_next_sorts_a_table_once_however_it_is_called(self):
        # Each sort makes a list, and so uses up a serial number.
        for body in ["next(t, key)", "next(t)", "next(t, 'k7')", "t[next(t)] = nil"]:
            with self.subTest(body):
                first, last = self.printed(f"""
                    local t = {{}}
                    for i = 1, 5000 do t["k" .. i] = i end
                    printh(tostring({{}}):match("%d+"))
                    for key in next, t do {body} end
                    printh(tostring({{}}):match("%d+"))""")
                self.assertEqual(int(last) - int(first), 2)


if __name__ == "__main__":
    unittest.main()

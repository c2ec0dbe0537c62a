"""An attempt keeps few positions, and behaves as if it kept them all."""

import unittest

from fishing import GameTest

START = """
local Attempt = require("curious-fishing.attempt")
local levels = require("curious-fishing.campaign").levels
local rules = require("curious-fishing.rules")
local state = require("curious-fishing.state")
local PRESSES = split("U,D,L,R,U,D,L,R,-,-,=")

local function open(level, log)
  local attempt = Attempt.new(level, log)
  repeat until attempt:resume(100)
  return attempt
end
"""

AGAINST_A_LIST = """
local function alike(a, b)
  if a == b or type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key in pairs(b) do if a[key] == nil then return false end end
  for key, value in pairs(a) do if not alike(value, b[key]) then return false end end
  return true
end

for _, number in ipairs({ 3, 17, 26, 33 }) do
  local level = levels[number]
  local attempt = open(level, "")
  local list, begins_a_haul = { state.new(level) }, { true }
  local function compare(other)
    local start = max(1, #list - 1)
    while not begins_a_haul[start] do start = start - 1 end
    assert(other.place == #list and alike(other.now, list[#list]))
    assert(other:haul_start_before(other.place) == start)
  end
  while #list < 900 do
    local place, press, after = flr(rnd(#list)) + 1, rnd(PRESSES), state.copy(list[#list])
    if rnd(400) < 1 or state.is_won(after) then
      if attempt:return_to(place) then
        add(list, list[place])
        begins_a_haul[#list] = true
      end
    elseif rnd(8) < 1 then
      assert(attempt:undo() == (#list > 1))
      list[max(2, #list)] = nil
    elseif rules.play(after, press) then
      begins_a_haul[#list + 1] = after.hauls > list[#list].hauls
      add(list, attempt:press(press) and after)
    end
    assert(alike(attempt.now, list[#list]))
  end
  local log = attempt:log(2000)
  printh(log)
  assert(attempt:log(#log) == log and attempt:log(#log - 1) == nil)
  compare(open(level, log))
  while #list > 1 do
    local place = max(1, #list - rnd({ 1, 1, 2, 9 }))
    attempt:undo(place < #list - 1 and place or nil)
    for _ = place + 1, #list do deli(list) end
    compare(attempt)
  end
  assert(attempt:log(0) == "" and not attempt:undo())
end
"""


class Attempts(GameTest):
    def test_presses_returns_and_undo_give_what_a_list_of_all_positions_does(self):
        logs = self.run_modules(START + AGAINST_A_LIST, None).stdout.split()
        self.assertEqual(len(logs), 4)
        self.assertGreater(sum(log.count("(") for log in logs), 4)
        self.assertGreater(max(len(run) for log in logs for run in log.split("(")), 300)

    def test_a_press_takes_a_few_bytes(self):
        done = self.run_modules(START + """
            local log = ("D-"):rep(10000)
            collectgarbage()
            local before, attempt = collectgarbage("count"), open(levels[1], log)
            collectgarbage()
            printh(flr((collectgarbage("count") - before) * 1024 / attempt.place))""", None)
        self.assertIn(int(done.stdout), range(1, 12))


if __name__ == "__main__":
    unittest.main()

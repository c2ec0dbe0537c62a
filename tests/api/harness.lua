-- The checks that tests/api/test_*.lua use. tests/cli/test_api.py runs each file as a cart.
local harness = {}

--- Runs `body` on a cleared screen and reset registers. A failure ends the cart with its stack.
function harness.case(name, body)
  reset()
  cls()
  body()
  printh("ok " .. name)
end

function harness.equal(actual, expected)
  if actual ~= expected then
    error(string.format("expected %s, got %s", tostring(expected), tostring(actual)), 2)
  end
end

--- Checks that `body` raises an error whose message holds the plain text `part`.
function harness.raises(part, body, ...)
  local ok, message = pcall(body, ...)
  if ok or not string.find(tostring(message), part, 1, true) then
    error(string.format("expected an error with '%s', got %s", part, tostring(message)), 2)
  end
end

return harness

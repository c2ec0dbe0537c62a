-- .ci/lint adds the names of Sprat's API, from `sprat api --stubs`.
std = "lua54"
max_line_length = 100
globals = { "_init", "_update", "_update60", "_draw" }
-- The second is PICO-8 code, which luacheck cannot read.
exclude_files = { "**/.sprat/", "tests/frozen/v1-pico8/" }

-- The levels in their order. A name is that of a map, of three songs and of a row of strings.

---@class TumbleLevel
---@field name string
---@field fish string[] two common kinds, and then the rare one
---@field is_dark boolean? whether the firefly's light shows

---@type TumbleLevel[]
return {
  { name = "jungle", fish = { "perch", "catfish", "koi" } },
  { name = "cave", fish = { "ghost", "eel", "angler" }, is_dark = true },
  { name = "factory", fish = { "sprat", "boiler", "pike" }, is_dark = true },
}

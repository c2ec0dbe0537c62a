---A number that looks random but is always the same for one place, so scenery needs no storage.
---@param x integer
---@param y integer
---@param limit integer
---@return integer value from 0 up to, but not including, the limit
local function noise(x, y, limit)
  local mixed = (x * 374761393 + y * 668265263 + 1442695041) & 0xffffffff
  mixed = ((mixed ~ mixed >> 13) * 1274126177) & 0xffffffff
  return (mixed ~ mixed >> 16) % limit
end

return noise

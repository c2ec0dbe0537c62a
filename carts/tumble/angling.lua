-- The rules of fishing: wait out the nibbles, strike at the bite, and then stop a swinging
-- marker in the green, once for each tug that the fish has in it.

---@class TumbleCast
---@field stage "waiting"|"biting"|"reeling"|"caught"|"early"|"lost"
---@field frames integer in this stage
---@field bite_at integer
---@field fish string
---@field is_rare boolean
---@field cm integer
---@field tugs integer still to win
---@field slips integer still to spare
---@field green number the middle of the green part of the bar, from 0 to 1
---@field green_reach number

---@class TumbleAngling
local angling = {}

angling.FLIGHT_FRAMES, angling.BITE_FRAMES = 24, 45
local RARE_CHANCE, RARE_CHANCE_WHEN_LAST = 0.12, 0.5
local USUAL_CM = {
  perch = 22, catfish = 48, koi = 60, ghost = 12, eel = 70, angler = 34, sprat = 11, boiler = 30,
  pike = 85,
}

---The pond favours what the book lacks, so that filling it is never a chore.
---@param level TumbleLevel
---@param caught table<string, any>
---@return string
local function choose_fish(level, caught)
  local first, second, rare = unpack(level.fish)
  local is_last = caught[first] and caught[second] and not caught[rare]
  if rnd() < (is_last and RARE_CHANCE_WHEN_LAST or RARE_CHANCE) then return rare end
  if caught[first] and not caught[second] then return second end
  if caught[second] and not caught[first] then return first end
  return rnd({ first, second })
end

---@param level TumbleLevel
---@param caught table<string, any> by the names of the fish
---@return TumbleCast
function angling.cast(level, caught)
  local fish = choose_fish(level, caught)
  local is_rare = fish == level.fish[3]
  return {
    stage = "waiting", frames = 0, bite_at = 110 + flr(rnd(130)), fish = fish, is_rare = is_rare,
    cm = flr(USUAL_CM[fish] * (0.7 + rnd(0.3) + rnd(0.3))), tugs = is_rare and 4 or 2, slips = 2,
    green = 0.6, green_reach = is_rare and 0.13 or 0.17,
  }
end

---@param cast TumbleCast
---@return number from 0 to 1
function angling.marker(cast)
  local swing = cast.frames / (cast.is_rare and 52 or 66) % 2
  return min(swing, 2 - swing)
end

---@param cast TumbleCast
---@param stage string
---@return string
local function enter(cast, stage)
  cast.stage, cast.frames = stage, 0
  return stage
end

---@param cast TumbleCast
---@return string
local function tug(cast)
  if abs(angling.marker(cast) - cast.green) > cast.green_reach then
    cast.slips = cast.slips - 1
    return cast.slips < 0 and enter(cast, "lost") or "slip"
  end
  cast.tugs = cast.tugs - 1
  cast.green = cast.green > 0.5 and 0.2 + rnd(0.15) or 0.65 + rnd(0.15)
  return cast.tugs == 0 and enter(cast, "caught") or "tug"
end

---@param cast TumbleCast
---@param is_pressed boolean
---@return string? what happened: a new stage, or plop, nibble, tug or slip
function angling.step(cast, is_pressed)
  cast.frames = cast.frames + 1
  if cast.stage == "waiting" then
    if cast.frames == cast.bite_at then return enter(cast, "biting") end
    if cast.frames == angling.FLIGHT_FRAMES then return "plop" end
    if cast.frames < angling.FLIGHT_FRAMES then return nil end
    if is_pressed then return enter(cast, "early") end
    if cast.frames > 60 and (cast.bite_at - cast.frames) % 48 == 0 then return "nibble" end
  elseif cast.stage == "biting" then
    if is_pressed then return enter(cast, "reeling") end
    if cast.frames > angling.BITE_FRAMES then return enter(cast, "lost") end
  elseif cast.stage == "reeling" and is_pressed then
    return tug(cast)
  end
  return nil
end

return angling

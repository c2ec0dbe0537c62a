-- Groups. Each is a jar: as full as it is loud, murky when muffled, and haloed by its reverb.

local controls = require("jukebox.controls")
local paint = require("jukebox.paint")

local STEPS = 10
---The last step has none, which opens the filter.
local CUTOFFS_HZ = { 250, 350, 500, 700, 1000, 1500, 2200, 3300, 5000, 8000 }
local GLIDE_SECONDS, ROOM_SECONDS = 0.2, 3
local EFFECT_INTERVAL_FRAMES = 90
local EFFECTS = { "grab_fish", "collect_fish", "crab_snip", "break_debris" }
local LEFT, SPACING, SHELF = 13, 21, 39

-- "sea" exists because sounds/surf.sfx names it.
local NAMES = { "music", "sfx", "ui", "sea", "master" }
local COLOURS = { { 14, 8, 2 }, { 10, 9, 4 }, { 10, 11, 3 }, { 7, 12, 1 }, { 7, 6, 5 } }

local groups, frame = {}, 0
---@type Control, Control, Control, Control, Control
local chosen, volume, lowpass, reverb, state

local function apply(group)
  audio.volume(group.name, group.volume / STEPS, GLIDE_SECONDS)
  audio.lowpass(group.name, CUTOFFS_HZ[group.lowpass + 1], GLIDE_SECONDS)
  audio.reverb(group.name, group.reverb / STEPS, GLIDE_SECONDS, ROOM_SECONDS)
  if group.paused then
    audio.pause(group.name)
  else
    audio.resume(group.name)
  end
end

local function show_chosen()
  local group = groups[chosen.value]
  volume.value, lowpass.value, reverb.value = group.volume, group.lowpass, group.reverb
  state.value = group.paused and 2 or 1
end

local function change_chosen()
  local group = groups[chosen.value]
  group.volume, group.lowpass, group.reverb = volume.value, lowpass.value, reverb.value
  group.paused = state.value == 2
  apply(group)
  if group.name == "ui" then
    sfx("menu_select", { group = "ui" })
  end
end

local function restore_all()
  for place, name in ipairs(NAMES) do
    groups[place] = { name = name, volume = STEPS, lowpass = STEPS, reverb = 0, age = place * 40 }
    apply(groups[place])
  end
  show_chosen()
end

local function volume_code()
  return string.format("audio.volume(group, %g)", volume.value / STEPS)
end

local function lowpass_code()
  return string.format("audio.lowpass(group, %s)", CUTOFFS_HZ[lowpass.value + 1])
end

local function reverb_code()
  return string.format("audio.reverb(group, %g)", reverb.value / STEPS)
end

chosen = controls.choice(
  { label = "group", help = "a sound's file can add one", code = "group: sea" },
  NAMES, show_chosen)
volume = controls.slider(
  { label = "volume", help = "it glides, without steps", code = volume_code },
  STEPS, STEPS, change_chosen)
lowpass = controls.slider(
  { label = "low-pass", help = "left is under water", code = lowpass_code },
  STEPS, STEPS, change_chosen)
reverb = controls.slider(
  { label = "reverb", help = "right is a sea cave", code = reverb_code },
  STEPS, 0, change_chosen)
state = controls.choice(
  { label = "state", help = "it resumes where it was", code = "audio.pause(group)" },
  { "playing", "paused" }, change_chosen)

---@class jukebox.pages.groups: Page
local page = {
  title = "groups",
  about = "mix whole kinds of sound",
  controls = { chosen, volume, lowpass, reverb, state },
  leave = restore_all,
}

function page.enter()
  frame = 0
  restore_all()
  music("music_boss")
  sfx("surf")
end

local function is_running(group)
  return not (group.paused or groups[#groups].paused)
end

function page.update()
  frame = frame + 1
  if frame % EFFECT_INTERVAL_FRAMES == 0 and is_running(groups[2]) then
    sfx(EFFECTS[frame // EFFECT_INTERVAL_FRAMES % #EFFECTS + 1])
  end
  for _, group in ipairs(groups) do
    group.age = group.age + (is_running(group) and 1 or 0)
  end
end

function page.point(x)
  if pointer.pressed() then
    chosen.value = math.max(1, math.min((x - LEFT + SPACING // 2) // SPACING + 1, #NAMES))
    show_chosen()
  end
end

local function draw_jar(group, x, colours, is_chosen)
  local top, depth = SHELF - 26, group.volume * 2
  fillp(0x5a5a + 0.5)
  local halo = (group.reverb + 1) // 2
  rrectfill(x - 6 - halo, top - halo, 13 + 2 * halo, 26 + halo, 3 + halo, colours[2])
  fillp()
  rrectfill(x - 6, top, 13, 26, 3, 0)
  local murk = (STEPS - group.lowpass) * depth // STEPS
  rrectfill(x - 5, SHELF - 1 - depth, 11, depth, 0, colours[2])
  rrectfill(x - 5, SHELF - 1 - murk, 11, murk, 0, colours[3])
  if depth > 0 then
    line(x - 5, SHELF - 1 - depth, x + 5, SHELF - 1 - depth, colours[1])
    for bubble = 1, 4 do
      local height = (group.age // (3 + bubble) + bubble * 7) % depth
      pset(x - 4 + bubble * 5 % 9, SHELF - 2 - height, 7)
    end
  end
  rrect(x - 6, top, 13, 26, 3, is_chosen and 7 or 13)
  rectfill(x - 3, top - 2, x + 3, top - 1, 4)
  if group.paused then
    rrectfill(x - 4, top + 9, 9, 9, 1, 0)
    rectfill(x - 2, top + 11, x - 1, top + 15, 7)
    rectfill(x + 1, top + 11, x + 2, top + 15, 7)
  end
  if is_chosen then
    spr(paint.POINTER, x - 3, top - 9 + flr(time() * 2) % 2)
  end
end

function page.draw()
  paint.backdrop({ 0, 1, 1 })
  paint.shelf(SHELF)
  for place, group in ipairs(groups) do
    local x, is_chosen = LEFT + (place - 1) * SPACING, place == chosen.value
    draw_jar(group, x, COLOURS[place], is_chosen)
    paint.plaque(group.name, x, is_chosen)
  end
end

return page

-- A level: hands presses to the attempt, and what comes of them to the stage and the helper.

local Attempt = require("curious-fishing.attempt")
local Helper = require("curious-fishing.helper")
local Hud = require("curious-fishing.view.hud")
local Menu = require("curious-fishing.view.menu")
local Stage = require("curious-fishing.view.stage")
local Terrain = require("curious-fishing.view.terrain")
local app = require("curious-fishing.app")
local board = require("curious-fishing.view.board")
local boss = require("curious-fishing.view.boss")
local coach = require("curious-fishing.view.coach")
local effects = require("curious-fishing.view.effects")
local grid = require("curious-fishing.grid")
local help = require("curious-fishing.view.help")
local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local particles = require("curious-fishing.view.particles")
local progress = require("curious-fishing.progress")
local results = require("curious-fishing.view.results")
local route = require("curious-fishing.route")
local sound = require("curious-fishing.sound")
local sprites = require("curious-fishing.view.sprites")
local state = require("curious-fishing.state")
local steering = require("curious-fishing.steering")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")
local victory = require("curious-fishing.victory")

---@class fishing.screens.play
local play = {}

local NOTICE_SECONDS, STUCK_SECONDS = 2.5, 25
local HINT_PLACE = 2 -- in the pause menu
local RESUMED_STEPS_A_FRAME = 800
local UNDO_HAUL_BUTTON = { icon = sprites.UNDO_HAUL, x = 82, y = 11, unmirrored = true }
local UNDO_BUTTON = { icon = sprites.UNDO, x = 94, y = 11, unmirrored = true }
local HINT_BUTTON = { icon = sprites.HINT, x = 106, y = 11, unmirrored = true }
local MENU_BUTTON = { icon = sprites.MENU, x = 118, y = 11, unmirrored = true }
local HEADING = ui.field(7, 114, "centre")
local HAULS, PAR = ui.field(10, 62, "start"), ui.field(72, 46, "end")
local CHOICES = ui.field(18, 92, "centre")
local NOTICE = { colour = 7, outline = 0, height = ui.ROW, valign = "middle", moving = true }

---@type Level, Attempt, Stage, Terrain, Hud, Helper
local level, attempt, stage, terrain, hud, helper
---@type Victory?, Menu?
local win, pause_menu
---@type integer?, number? the frame of a boss's entrance; when the level was said to be lost
local entrance, lost_since
local notice = { words = "", since = 0 }
local is_ready, is_saved, is_reading_hint = false, true, false
local hauled_at, knows_of_hints, has_strayed = 0, false, false

---@param words string
local function announce(words)
  notice = { words = words, since = time() }
end

---@param before State
---@param went_back boolean
local function after_change(before, went_back)
  helper:note_change(before, went_back)
  is_saved, lost_since = false, helper.is_lost and lost_since or nil
  hauled_at = attempt.now.hauls > before.hauls and time() or hauled_at
  if state.is_won(attempt.now) then
    win = victory.claim(attempt.now)
    app.offer({})
  end
end

---Once a frame, since a drag makes many presses in one.
local function save()
  if not is_saved then
    local log = state.is_won(attempt.now) and "" or attempt:log(progress.LOG_BYTES_MAX)
    progress.keep_log(level, log)
    is_saved = true
  end
end

---@param move Press
---@return boolean accepted
local function press(move)
  local before = attempt.now
  local beats = attempt:press(move)
  if beats then
    stage:add(beats)
    after_change(before, false)
  else
    sfx("invalid_move")
    if grid.STEP[move] and state.line_left(before) == 0 then
      hud:note_running_out()
    end
  end
  return beats ~= nil
end

---@param method fun(attempt: Attempt, place: integer?): boolean `undo` or `return_to`
---@param place integer?
local function go_back(method, place)
  local before = attempt.now
  if method(attempt, place) then
    sfx(method == Attempt.undo and "undo" or "level_restart")
    stage:cut_to(attempt.now)
    after_change(before, true)
  else
    sfx("invalid_move")
  end
end

local function undo_haul()
  go_back(Attempt.undo, attempt:haul_start_before(attempt.place))
end

local function restart()
  go_back(Attempt.return_to, 1)
end

local function give_hint()
  -- A notice that is still up would cover the words or the route.
  announce("")
  helper:ask()
  is_reading_hint, knows_of_hints = helper.stage < Helper.ROUTE, true
  sfx("hint")
end

---An entry for the game's pause menu or the console's.
---@param label string
---@param action function?
---@return MenuItem
local function item(label, action, ...)
  local arguments = { ... }
  local function choose()
    pause_menu = nil
    steering.reset()
    if action then
      action(table.unpack(arguments))
    end
  end
  return { label = label, choose = choose }
end

---With keys or a pad, nothing else on the screen says that there are hints.
---@return boolean
local function is_hint_offered()
  return not (knows_of_hints or input.pointing or lost_since) and time() - hauled_at > STUCK_SECONDS
end

local function open_pause_menu()
  pause_menu = Menu.new({
    item("resume"),
    item("hint", give_hint),
    item("undo_haul", undo_haul),
    item("restart", restart),
    item("levels", app.go, "select", level),
    item("settings", app.go, "settings", level, true),
    item("title_screen", app.go, "title"),
  }, 125, CHOICES, 104, ui.PITCH)
  pause_menu.selected, knows_of_hints = is_hint_offered() and HINT_PLACE or 1, true
  sfx("menu_select")
end

---A long attempt takes some frames to replay, while the wipe passes.
local function resume()
  is_ready = attempt:resume(RESUMED_STEPS_A_FRAME)
  if is_ready then
    if state.is_won(attempt.now) then
      attempt:undo()
    end
    app.offer({
      item("hint", give_hint),
      item("undo_haul", undo_haul),
      item("restart", restart),
      item("levels", app.go, "select", level),
    })
  end
  stage:cut_to(attempt.now)
end

---@param chosen Level
---@param returning boolean? from the settings
function play.enter(chosen, returning)
  level, attempt = chosen, Attempt.new(chosen, progress.log(chosen))
  helper, hud = Helper.new(attempt), Hud.new(level)
  stage = Stage.new(attempt.now, function(creature)
    hud:note_landing(creature)
  end)
  local ground = Terrain.ground_of(level)
  terrain = Terrain.new(ground, grid.COLUMNS, Stage.TOP, level.number, level.props)
  win, pause_menu, lost_since, is_reading_hint = nil, nil, nil, false
  hauled_at, has_strayed = time(), false
  entrance = level.boss and not returning and progress.log(level) == "" and 0 or nil
  steering.reset()
  particles.reset(Stage.TOP)
  announce(entrance and "" or text.get("numbered", language.level_title(level)))
  resume()
  progress.note_visit(level)
  sound.music_for(level)
  sfx("level_start")
end

---@return number x of the centre of the boss's first place
---@return number y
local function boss_centre()
  for _, creature in ipairs(level.creatures) do
    if creature.size == 2 then
      local x, y = Stage.corner(creature.tile)
      return x + 8, y + 8
    end
  end
  error("the level has no boss")
end

---Any press ends it, and is not wasted.
local function update_entrance()
  entrance = entrance < boss.ENTRANCE_FRAMES and not input.anything() and entrance + 1 or nil
  stage.shake = max(stage.shake, entrance and boss.update_entrance(entrance, boss_centre()) or 0)
end

local function read_hint()
  if helper.advice and help.more_chosen() then
    give_hint()
  elseif input.anything() and not input.tapped(input.O) then
    is_reading_hint = false
    -- Whoever stops waiting for a hint does not want it to act later.
    helper.stage = helper.advice and helper.stage or 0
    steering.reset()
  end
end

local function take_input()
  local is_offered = lost_since ~= nil and not state.catch(attempt.now)
  local by_haul = ui.is_held(is_offered and help.UNDO_BUTTON or UNDO_HAUL_BUTTON)
  local is_due, is_held = steering.wants_undo(by_haul or not is_offered and ui.is_held(UNDO_BUTTON))
  if is_due then
    local haul_start = attempt:haul_start_before(attempt.place)
    go_back(Attempt.undo, (by_haul or is_offered) and haul_start or nil)
    if attempt.place == haul_start then
      steering.rest_undo()
    end
  elseif not is_offered and ui.clicked(MENU_BUTTON) then
    open_pause_menu()
  elseif not is_offered and ui.clicked(HINT_BUTTON) then
    give_hint()
  elseif not is_held then
    steering.steer(attempt, press)
  end
end

local function consult_helper()
  local refuge = helper:update()
  if refuge then
    local stage_asked = helper.stage
    go_back(Attempt.return_to, refuge)
    helper.stage = stage_asked
    announce(text.get("rewound"))
  end
  if helper.stage == Helper.ROUTE and helper.advice then
    progress.set_guided(level, true)
  end
  is_reading_hint = is_reading_hint and helper.stage > 0
  -- It waits until the mistake has been seen to happen.
  local has_sunk_in = stage:is_at_rest() and effects.are_over() and not state.catch(attempt.now)
  has_strayed = helper.is_over_par and (has_strayed or has_sunk_in)
  if helper.is_lost and not lost_since and has_sunk_in and helper.stage == 0 then
    lost_since = time()
    sfx("stuck")
  end
end

function play.update()
  local pausing = input.claim_pause()
  if entrance then
    update_entrance()
  end
  if not is_ready then
    resume()
  elseif win then
    victory.update(win, stage, not hud:is_leaping())
  elseif pause_menu and (pausing or input.cancelled()) then
    pause_menu = nil
    steering.reset()
  elseif pause_menu then
    pause_menu:update()
  elseif pausing then
    open_pause_menu()
  elseif is_reading_hint then
    read_hint()
  else
    take_input()
  end
  if is_ready then
    consult_helper()
  end
  save()
  stage:update()
  particles.update()
  local breather = rnd(100) < 2 and rnd(stage.shown.creatures)
  if breather then
    local x, y = Stage.corner(breather.tile)
    particles.bubbles(x + 2, y, 1)
  end
end

local function draw_notice()
  local age = time() - notice.since
  if age < NOTICE_SECONDS and notice.words ~= "" then
    local width = text.extent(notice.words) + 10
    local x = 128 - flr(min(1, min(age, NOTICE_SECONDS - age) * 5) * (width - 2))
    local y = is_reading_hint and 108 or 23
    ui.panel(x, y, width + 2, 17)
    text.print(notice.words, x + 4, y + 3, NOTICE)
  end
end

local function draw_guidance()
  local now, tile = attempt.now, steering.pointed_tile()
  local proposed = tile and not is_reading_hint and not state.catch(now) and route.find(now, tile)
  if proposed then
    board.draw_route(proposed, 12)
  end
  help.draw_marks(helper, now)
  local is_thinking = helper.stage == Helper.ROUTE and not helper.advice
  if is_reading_hint then
    help.draw_words(helper, now)
  elseif lost_since and not state.catch(now) then
    return help.draw_lost(time() - lost_since)
  elseif input.pointing then
    ui.panel(UNDO_HAUL_BUTTON.x - 3, 9, 51, 11)
    foreach({ UNDO_HAUL_BUTTON, UNDO_BUTTON, HINT_BUTTON, MENU_BUTTON }, ui.button)
  elseif is_hint_offered() then
    coach.offer_hint()
  elseif level.teaches and has_strayed and helper.stage == 0 then
    coach.offer_undo()
  end
  if is_thinking and sprites.frame() == 0 then
    sprites.outlined(sprites.HINT, HINT_BUTTON.x, HINT_BUTTON.y)
  elseif helper.stage == 0 and stage:is_at_rest() then
    coach.draw_lesson(now)
  end
  draw_notice()
end

local function draw_pause_menu()
  ui.dim(0, 0, 128, 128)
  ui.panel(4, 1, 120, 126)
  ui.write(HEADING, 4, 7, "numbered", language.level_title(level))
  ui.write(HAULS, 18, 12, "hauls", attempt.now.hauls)
  ui.write(PAR, 18, 12, "par", level.par)
  line(10, 32, 117, 32, theme.SHALLOWS)
  assert(pause_menu):draw()
end

function play.draw()
  theme.use(level.chapter)
  board.draw(stage, terrain, entrance ~= nil)
  hud:draw(stage.shown, lost_since ~= nil, entrance ~= nil)
  if entrance then
    boss.draw_entrance(level.boss, entrance, boss_centre())
  elseif pause_menu then
    draw_pause_menu()
  elseif not win then
    draw_guidance()
  elseif win.card.frame then
    results.draw(win.card)
  end
end

return play

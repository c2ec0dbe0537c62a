-- A level: hands presses to the attempt, and what comes of them to the stage.

local Attempt = require("curious-fishing.attempt")
local Hint = require("curious-fishing.hint")
local Hud = require("curious-fishing.view.hud")
local Menu = require("curious-fishing.view.menu")
local Stage = require("curious-fishing.view.stage")
local Terrain = require("curious-fishing.view.terrain")
local app = require("curious-fishing.app")
local board = require("curious-fishing.view.board")
local campaign = require("curious-fishing.campaign")
local coach = require("curious-fishing.view.coach")
local grid = require("curious-fishing.grid")
local input = require("curious-fishing.input")
local language = require("curious-fishing.language")
local particles = require("curious-fishing.view.particles")
local progress = require("curious-fishing.progress")
local results = require("curious-fishing.view.results")
local route = require("curious-fishing.route")
local rules = require("curious-fishing.rules")
local sound = require("curious-fishing.sound")
local sprites = require("curious-fishing.view.sprites")
local state = require("curious-fishing.state")
local theme = require("curious-fishing.view.theme")
local ui = require("curious-fishing.view.ui")

---@class fishing.screens.play
local play = {}

local ARROWS = { [input.LEFT] = "L", [input.RIGHT] = "R", [input.UP] = "U", [input.DOWN] = "D" }
local NOTICE_SECONDS = 2.5
local RESUMED_STEPS_A_FRAME = 800
local UNDO_BUTTON = { icon = sprites.UNDO, x = 94, y = 11, unmirrored = true }
local HINT_BUTTON = { icon = sprites.HINT, x = 106, y = 11, unmirrored = true }
local MENU_BUTTON = { icon = sprites.MENU, x = 118, y = 11, unmirrored = true }
local HEADING = ui.field(7, 114, "centre")
local HAULS, PAR = ui.field(10, 62, "start"), ui.field(72, 46, "end")
local CHOICES = ui.field(18, 92, "centre")
local NOTICE = { colour = 7, outline = 0, height = ui.ROW, valign = "middle", moving = true }

---@type Level, Attempt, Stage, Terrain, Hud, Hint
local level, attempt, stage, terrain, hud, hint
---@type Advice?, Results?, Menu?
local advice, card, pause_menu
local notice = { words = "", since = 0 }
local is_ready, is_saved = false, true
-- A button still held from a menu, or from the haul that has just ended, must not act again.
local o_is_spent, x_is_spent, dragging = false, false, false

---@param words string
local function announce(words)
  notice = { words = words, since = time() }
end

local function record_win()
  local won, record = attempt.now, progress.record(level)
  local improved = record ~= nil and (won.hauls < record.hauls or won.moves < record.moves)
  local boats = campaign.boats_open()
  card = { won = won, improved = improved }
  progress.note_win(won)
  app.offer({})
  if level.boss and not record then
    card.reward = "new_angler"
  elseif campaign.boats_open() > boats then
    card.reward = "new_boat"
  end
end

---@param hauls_before integer
local function after_change(hauls_before)
  local now = attempt.now
  advice = advice and now.hauls <= hauls_before and hint:advise(now) or nil
  is_saved = false
  if state.is_won(now) then
    record_win()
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
    after_change(before.hauls)
  else
    sfx("invalid_move")
    if grid.STEP[move] and state.line_left(before) == 0 then
      hud:note_running_out()
    end
  end
  return beats ~= nil
end

---@param moved boolean whether the attempt did go back
---@param effect string
local function show_going_back(moved, effect)
  sfx(moved and effect or "invalid_move")
  if moved then
    stage:cut_to(attempt.now)
    after_change(attempt.now.hauls)
  end
end

local function give_hint()
  if attempt:return_to(attempt.landmark) then
    show_going_back(true, "level_restart")
    announce(text.get("rewound"))
  end
  advice = hint:advise(attempt.now)
end

local function restart()
  show_going_back(attempt:return_to(1), "level_restart")
end

---An entry for the game's pause menu or the console's.
---@param label string
---@param action function?
---@return MenuItem
local function item(label, action, ...)
  local arguments = { ... }
  local function choose()
    pause_menu, o_is_spent = nil, true
    if action then
      action(table.unpack(arguments))
    end
  end
  return { label = label, choose = choose }
end

local function open_pause_menu()
  pause_menu = Menu.new({
    item("resume"),
    item("hint", give_hint),
    item("restart", restart),
    item("levels", app.go, "select", level),
    item("settings", app.go, "settings", level, true),
    item("title_screen", app.go, "title"),
  }, 121, CHOICES, 104, ui.ROW)
  sfx("menu_select")
end

---@return Tile?
local function pointed_tile()
  local x, y = pointer.position()
  return x and y and input.pointing and y >= Stage.TOP and grid.tile(x // 8, (y - Stage.TOP) // 8)
    or nil
end

local function steer_by_pointer()
  local tile, now = pointed_tile(), attempt.now
  dragging = dragging and pointer.down()
  if pointer.pressed() then
    dragging = tile ~= nil and not state.catch(now)
    if state.catch(now) then
      press("*")
    elseif not route.follow(attempt, tile or level.home, press) then
      sfx("invalid_move")
    end
  elseif dragging and tile and pointer.moved() and not state.catch(now) then
    route.follow(attempt, tile, press)
  end
end

local function steer_by_buttons()
  for button, direction in pairs(ARROWS) do
    if btnp(button) and not card then
      press(rules.arrow(attempt.now, direction))
    end
  end
  if btnp(input.O) and not o_is_spent and not card then
    o_is_spent = state.catch(attempt.now) ~= nil
    press("-")
  end
end

---@param following Level? none for the list of levels
local function leave_after_win(following)
  sfx("menu_select")
  if campaign.is_finale(level) then
    app.go("about", level, true)
  else
    app.go(following and "play" or "select", following or level)
  end
end

---@param won Results
local function celebrate(won)
  local urged = input.tapped(input.O) or pointer.pressed()
  if won.since and results.levels_chosen() then
    leave_after_win(nil)
  elseif won.since and urged then
    leave_after_win(campaign.after(level))
  elseif not won.since and (urged or stage:is_at_rest()) then
    stage:cut_to(won.won)
    won.since = time()
    sfx("level_win")
    for x = 16, 112, 24 do
      particles.burst(x, 44, { 7, 10, 11, 12, 14 }, 14, 2.4)
    end
  end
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
      item("restart", restart),
      item("levels", app.go, "select", level),
    })
  end
  stage:cut_to(attempt.now)
end

---@param chosen Level
function play.enter(chosen)
  level, hint = chosen, Hint.new(chosen)
  attempt = Attempt.new(level, progress.log(level), function(s)
    return hint:advise(s)
  end)
  hud = Hud.new(level)
  stage = Stage.new(attempt.now, function(creature)
    hud:note_landing(creature)
  end)
  local ground = Terrain.ground_of(level)
  terrain = Terrain.new(ground, grid.COLUMNS, Stage.TOP, level.number, level.props)
  advice, card, pause_menu, o_is_spent, dragging = nil, nil, nil, true, false
  x_is_spent = true
  particles.reset(Stage.TOP)
  announce(text.get("numbered", language.level_title(level)))
  resume()
  progress.note_visit(level)
  sound.music(level.boss and "music_boss" or "music_game" .. 2 - level.number % 2)
  sfx("level_start")
end

function play.update()
  local pausing = input.claim_pause()
  o_is_spent = o_is_spent and btn(input.O) and not input.tapped(input.O)
  x_is_spent = x_is_spent and btn(input.X) and not input.tapped(input.X)
  if not is_ready then
    resume()
  elseif card then
    celebrate(card)
  elseif pause_menu and (pausing or input.cancelled()) then
    pause_menu, x_is_spent = nil, true
  elseif pause_menu then
    pause_menu:update()
  elseif pausing or ui.clicked(MENU_BUTTON) then
    open_pause_menu()
  elseif ui.clicked(HINT_BUTTON) then
    give_hint()
  elseif (btnp(input.X) and not x_is_spent) or pointer.pressed(2) or ui.clicked(UNDO_BUTTON) then
    show_going_back(attempt:undo(), "undo")
  else
    steer_by_pointer()
    steer_by_buttons()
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

local function draw_guidance()
  local now, tile = attempt.now, pointed_tile()
  local proposed = tile and not state.catch(now) and route.find(now, tile)
  if proposed then
    board.draw_route(proposed, 12)
  end
  if advice then
    board.draw_route(advice.line, 10)
    coach.draw_press(now, advice.press)
  elseif stage:is_at_rest() then
    coach.draw_lesson(now)
  end
  if input.pointing then
    ui.panel(UNDO_BUTTON.x - 3, 9, 39, 11)
    foreach({ UNDO_BUTTON, HINT_BUTTON, MENU_BUTTON }, ui.button)
  end
  local age = time() - notice.since
  if age < NOTICE_SECONDS then
    local width = text.extent(notice.words) + 10
    local x = 128 - flr(min(1, min(age, NOTICE_SECONDS - age) * 5) * (width - 2))
    ui.panel(x, 23, width + 2, 17)
    text.print(notice.words, x + 4, 26, NOTICE)
  end
end

function play.draw()
  theme.use(level.chapter)
  board.draw(stage, terrain)
  hud:draw(stage.shown)
  if pause_menu then
    ui.dim(0, 8, 128, 120)
    ui.panel(4, 13, 120, 112)
    ui.write(HEADING, 17, 7, "numbered", language.level_title(level))
    ui.write(HAULS, 31, 12, "hauls", attempt.now.hauls)
    ui.write(PAR, 31, 12, "par", level.par)
    line(10, 45, 117, 45, theme.SHALLOWS)
    pause_menu:draw()
  elseif not card then
    draw_guidance()
  elseif card.since then
    results.draw(card)
  end
end

return play

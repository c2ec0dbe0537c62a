-- Every word that is printed. The font draws lower-case letters as capitals.

local strings = {
  play = "play",
  continue = "continue",
  levels = "levels",
  aquarium = "aquarium",
  settings = "settings",
  about = "about",

  chapters = { "the shallows", "stinging reef", "the inky deep", "the currents" },
  numbered_level = "%d. %s",
  par = "par %d",
  best = "best %d hauls, %d moves",
  unsolved = "not solved yet",
  boss_locked = "solve %d more to open",

  resume = "resume",
  hint = "hint",
  restart = "restart",
  restart_level = "restart level",
  title_screen = "title screen",
  tally = "hauls %d   par %d",
  reel = "reel",
  undo = "undo",
  rewound = "back on course",

  hauls = "hauls",
  moves = "moves",
  par_met = "par!",
  new_best = "new best!",
  new_angler = "a new angler joins you",
  new_boat = "a new boat colour",
  next = "next",

  music = "music",
  effects = "effects",
  angler = "angler",
  boat = "boat",
  back = "back",
  anglers = { "old salt", "marina", "ship's cat", "penguin", "octopus" },
  boats = { "cherry", "lime", "sunflower", "candyfloss", "driftwood", "pearl" },
  beat_boss = "win level %d to unlock",
  earn_pars = "meet %d more pars to unlock",
  earn_one_par = "meet 1 more par to unlock",

  feed = "feed",
  guide = "guide",
  empty_tank = "solve levels to fill the tank",
  page = "%d/%d",
  caught = "caught: %d",
  met = "levels met in: %d",
  unknown_kind = { "? ? ?", "something is still down there. keep fishing." },

  ---A name and a note for each kind in the field guide.
  kinds = {
    fish = { "fish", "goes wherever the line goes, but slips off at the first bit of debris." },
    crab = {
      "crab",
      "smashes debris and cuts stingers. snips loose anything hauled over its head.",
    },
    jellyfish = {
      "jellyfish",
      "has never been anywhere. only crabs and sponges survive what hangs below it.",
    },
    patrol = {
      "patrol fish",
      "swims a tile whenever the hook goes out. turns at your line, and eats small fish.",
    },
    squid = { "squid", "inks every tile it is hauled out of. no hook can find a way through." },
    sponge = { "sponge", "counts for nothing, and quietly drinks any ink that it sits beside." },
    ["big fish"] = {
      "big fish",
      "the one that got away, mostly by not fitting. needs a lane two tiles wide.",
    },
    ["big crab"] = {
      "king crab",
      "rules the reef by walking through it. both claws are worth avoiding.",
    },
    ["big squid"] = {
      "giant squid",
      "leaves a trail so wide that it can wall itself in. blames the angler.",
    },
  },

  ---Each is a heading and a paragraph.
  credits = {
    { "curious fishing", "a puzzle about hooks, lines and thinking." },
    {
      "design",
      "an independent game, after the design that connor halford published for curious fishing.",
    },
    { "made anew", "the code, art, levels and music are the sprat project's own." },
    { "font and palette", "from pico-8, released as cc0 by lexaloffle." },
  },
  cast = "the cast",
  thanks = "thank you for playing",
  score = "%d of %d solved, %d at par",
}

---Names live in levels.txt, where they also identify the levels; this is how they are shown.
---@param level Level
---@return string
function strings.level_title(level)
  return strings.numbered_level:format(level.number, level.name:lower())
end

return strings

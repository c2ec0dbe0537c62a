local harness = require("harness")
local case, equal, raises = harness.case, harness.equal, harness.raises

case("a song is reported from the call that starts it", function()
  equal(audio.song(), nil)
  equal(audio.position(), nil)
  music("theme")
  equal(audio.song(), "theme")
  equal(table.concat({ audio.position() }, " "), "0 verse 1")
  audio.stop("music")
  equal(audio.song(), nil)
end)

case("a sound started twice in a frame has one handle until it is stopped", function()
  local first = sfx("splash")
  equal(sfx("splash"), first)
  equal(audio.playing(first), true)
  audio.stop(first)
  equal(audio.playing(first), false)
  equal(audio.playing(sfx("splash")), true)
  equal(audio.playing(nil), false)
end)

case("a group remembers its volume, within 0 and 1", function()
  audio.group("voices")
  equal(audio.volume("voices"), 1)
  equal(audio.volume("voices", 0.3, 2), 0.3)
  equal(audio.volume("voices", 7), 1)
end)

case("a wrong name is met with the right one", function()
  music("theme")
  raises("splash", sfx, "splosh")
  raises("music", audio.volume, "musik", 1)
  raises("volume", sfx, "splash", { volme = 1 })
  raises("drums", audio.layer, "drum", 1)
end)

case("a wrong value names its option", function()
  raises("'pan' is a string", sfx, "splash", { pan = "left" })
  raises("'pitch' is nan", sfx, "splash", { pitch = 0 / 0 })
  raises("both x and y", sfx, "splash", { x = 1 })
  raises("1 to 4", audio.layer, 5, 1)
end)

case("limits are named", function()
  for _ = 1, 1000 do
    audio.volume("sfx", 0.5)
  end
  raises("limit of 16 groups", function()
    for i = 1, 16 do
      audio.group("group" .. i)
    end
  end)
  raises("limit of 512 changes", function()
    for _ = 1, 512 do
      audio.stop("ui")
    end
  end)
end)

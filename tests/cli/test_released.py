"""The first release's game, frozen with its songs and sounds, looks and sounds as it did then."""

import hashlib
import struct
import unittest

from support import FROZEN, SpratTest

GAME = FROZEN / "v1-curious-fishing.cart"
# Each effect of the mixer in turn, which the game itself does not use.
MIXER_TOUR = """
    local steps = {
      function() music("music_game1") audio.reverb("sfx", 0.8, 0, 4) sfx("level_win") end,
      function() audio.lowpass("music", 600, 0.5) sfx("crab_snip", {pan = -0.7, pitch = 5}) end,
      function() audio.reverb("music", 0.5) music("music_boss", {fade = 0.8}) end,
      function() audio.lowpass("music", 20000, 1) sfx("squid_ink", {x = 120, y = 9}) end,
      function() audio.volume("music", 0.2, 0.5) end,
    }
    local frame = 0
    function _update60()
      if frame % 60 == 0 and steps[frame // 60 + 1] then steps[frame // 60 + 1]() end
      frame = frame + 1
    end"""


def samples_hash(path):
    """Of a WAV's samples alone, so that its tags may change."""
    data, place = path.read_bytes(), 12
    while True:
        name, size = struct.unpack_from("<4sI", data, place)
        if name == b"data":
            return hashlib.sha256(data[place + 8:place + 8 + size]).hexdigest()[:16]
        place += 8 + size + size % 2


def frozen_hashes(folder):
    lines = (FROZEN / "v1-samples.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if line.startswith(folder + "/")]
    return {name.removeprefix(folder + "/"): digest for name, digest in rows}


class Released(SpratTest):
    def assert_unchanged(self, folder):
        found = {path.name: samples_hash(path) for path in (self.folder / folder).glob("*.wav")}
        self.assertTrue(found)
        self.assertEqual(found, frozen_hashes(folder))

    def test_every_song_and_sound_has_the_same_samples(self):
        self.sprat("render", GAME, "--all", "--bits", 32, "-o", "export")
        self.assert_unchanged("export")

    def test_numbered_sounds_have_the_same_samples(self):
        self.sprat("render", FROZEN / "v1.p8", "--all", "--bits", 32, "-o", "numbered")
        self.assert_unchanged("numbered")

    def test_a_play_through_thirty_levels_has_the_same_pictures_and_sound(self):
        (self.folder / "play").mkdir()
        self.sprat(GAME, "--headless", "--replay", FROZEN / "v1-curious-fishing.replay",
                   "--wav", "play/game.wav")
        self.assert_unchanged("play")

    def test_the_mixer_has_the_same_samples(self):
        (self.folder / "mixer").mkdir()
        code = GAME.read_text("utf-8").replace("\n__gfx__\n", f"\n{MIXER_TOUR}\n__gfx__\n", 1)
        self.sprat(self.write("tour.cart", code), "--headless", "--frames", 420,
                   "--wav", "mixer/tour.wav")
        self.assert_unchanged("mixer")


if __name__ == "__main__":
    unittest.main()

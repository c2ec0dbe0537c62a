"""What the game plays, as the mixer renders it."""

import unittest
import wave

import numpy

from fishing import RESTART, SETTINGS, GameTest, Player, opening, read_levels
from support import ROOT
from tour import challenger, improver

LEVELS = read_levels()
RATE = 44100
# Prints each effect that the mixer accepts, and each change of song.
EAVESDROP = """
local play, update, asked, song = sfx, _update60, {}, nil
function sfx(name) asked[name] = asked[name] or play(name) end
function _update60()
  for name, handle in pairs(asked) do
    if audio.playing(handle) then printh(("sfx %s %.3f"):format(name, time())) end
  end
  asked = {}
  update()
  if audio.song() ~= song then song = audio.song() printh("music " .. song) end
end
"""


def loudness(samples):
    return numpy.sqrt(numpy.mean(samples ** 2))


class Sound(GameTest):
    def heard(self, kind, player):
        done = self.run_game(player, self.copy_game(code=EAVESDROP))
        return [line.split()[1:] for line in done.stdout.splitlines() if line.startswith(kind)]

    def record(self, player, frames, music=10, effects=0):
        self.start_from(settings=f'"music"={music}, "effects"={effects}')
        self.run_game(player.wait(frames - player.frame), options=["--wav", "run.wav"])
        return self.left_channel("run.wav")

    def left_channel(self, name):
        with wave.open(str(self.folder / name)) as sound:
            return numpy.frombuffer(sound.readframes(-1), "<i2")[::2].astype(float)

    def song_within(self, played, name):
        """The exported song, placed where it best matches a recording."""
        self.sprat("render", ROOT / "music" / f"{name}.song", "-o", f"{name}.wav")
        song, size = self.left_channel(f"{name}.wav")[:len(played)], 2 * len(played)
        match = numpy.fft.irfft(numpy.fft.rfft(played, size) * numpy.fft.rfft(song, size).conj())
        return numpy.pad(song, (match.argmax(), 0))

    def test_the_first_song_fades_in_and_songs_crossfade_over_1_2_seconds(self):
        played = self.record(Player().wait(179).tap("o"), 360)
        menu, level = (self.song_within(played, name) for name in ("music_menu", "music_game1"))

        def gains(start_s, end_s):
            part = slice(int(start_s * RATE), int(end_s * RATE))
            return numpy.linalg.lstsq(numpy.c_[menu[part], level[part]], played[part], None)[0]

        self.assertLess(gains(0, 0.3)[0], 0.45)
        numpy.testing.assert_allclose(gains(1.25, 2.9), (1, 0), atol=0.01)
        numpy.testing.assert_allclose(gains(3.55, 3.65), (0.707, 0.707), atol=0.05)
        self.assertGreater(gains(4.0, 4.1)[0], 0.05)
        numpy.testing.assert_allclose(gains(4.25, 5.9), (0, 1), atol=0.01)

    def test_the_menu_song_runs_unbroken_through_all_menus_but_about(self):
        def tour():
            buttons = "down o x down o down x x down o x".split()
            return Player().wait(60).tap(*buttons)

        untouched = self.record(Player(), 150)
        self.assertGreater(loudness(untouched), 100)
        numpy.testing.assert_array_equal(self.record(tour(), 150), untouched)
        self.assertEqual(self.heard("music", tour().tap("down", "o", "x").wait(2)),
                         [["music_menu"], ["music_credits"], ["music_menu"]])

    def test_the_pause_menu_leaves_the_music_playing(self):
        paused = opening().wait(60).tap("pause").wait(30).tap("x").pause_and_choose(SETTINGS)
        numpy.testing.assert_array_equal(self.record(paused.tap("x"), 180),
                                         self.record(opening(), 180))

    def test_level_songs_alternate_and_bosses_and_the_night_have_their_own(self):
        self.start_from(LEVELS[7], LEVELS[:7] + LEVELS[10:20])
        player = opening()
        for level in LEVELS[7:10]:
            player.solve(level).tap("o", "o")
        self.assertEqual([song[6:] for song, in self.heard("music", player.tap("o", "o"))],
                         ["menu", "game2", "game1", "boss", "night"])

    def test_every_effect_is_used_and_the_reel_has_a_cooldown(self):
        heard = []
        for level in (LEVELS[12], LEVELS[26], LEVELS[25]):
            self.start_from(level)
            player = Player().tap("down", "up", "o", "up", "down", "x", "down")
            player.pause_and_choose(RESTART).solve(level).wait(400)
            sounds = self.heard("sfx", player)
            reels = sorted({float(time) for name, time in sounds if name == "reel_in"})
            self.assertGreater(min(numpy.diff(reels)), 0.198)
            heard += [name for name, _ in sounds]
        for tour in (improver(lingers=True), challenger()):
            self.write(self.save, tour.save)
            heard += [name for name, _ in self.heard("sfx", tour.wait(120))]
        self.assertEqual(set(heard), {path.stem for path in (ROOT / "sfx").glob("*.sfx")})

    def test_each_volume_runs_from_silence_at_0_to_full_at_10(self):
        def level_of(**volumes):
            return loudness(self.record(Player().wait(30).tap("down"), 60, **volumes))

        self.assertEqual(level_of(music=0), 0)
        self.assertAlmostEqual(level_of(music=5) / level_of(music=10), 0.5, delta=0.01)
        self.assertAlmostEqual(level_of(music=0, effects=5) / level_of(music=0, effects=10), 0.5,
                               delta=0.01)
        self.run_game(Player().tap("up", "up", "o", "left", "down", *["right"] * 4))
        self.assertEqual([self.saved("settings")[name] for name in ("music", "effects")], [0, 10])


if __name__ == "__main__":
    unittest.main()

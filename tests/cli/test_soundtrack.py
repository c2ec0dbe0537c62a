"""The fishing game's songs and effects, measured as they are exported."""

import re
import unittest

import numpy as np

from meters import Clip
from support import ROOT, SpratTest

SONG_SECONDS = {
    "music_menu": 114, "music_game1": 63, "music_game2": 70, "music_boss": 66, "music_credits": 84,
    "music_night": 96}
GOOD_NEWS = [
    "collect_fish", "cut_stingers", "grab_fish", "hook_move", "level_restart", "level_start",
    "level_win", "menu_move", "menu_select", "reel_in", "sponge_absorb", "undo", "hint", "stuck",
    "new_record", "unlock"]
BAD_NEWS = ["crab_snip", "drop_fish", "invalid_move", "kill_fish", "squid_ink"]
EFFECTS = [*GOOD_NEWS, *BAD_NEWS, "break_debris", "boss_near", "boss_roar", "boss_thrash"]
CONSTANT = ["hook_move", "reel_in", "undo"]
LONG_EFFECT_SECONDS = {"level_restart": 0.4, "level_win": 1, "hint": 0.4, "stuck": 0.5,
                       "new_record": 1, "unlock": 1, "boss_near": 1.2, "boss_roar": 0.84}
TUNES_HZ = (400, 1100)
C_MAJOR = {0, 2, 4, 5, 7, 9, 11}
SOURCES = sorted([*ROOT.glob("music/music_*.song"), *ROOT.glob("sfx/*.sfx")])


def share_between(clip, low_hz, high_hz):
    power = np.abs(np.fft.rfft(clip.samples.mean(axis=1))) ** 2
    hz = np.fft.rfftfreq(len(clip.samples), 1 / clip.rate)
    return power[(hz >= low_hz) & (hz < high_hz)].sum() / power.sum()


def notes_of(song):
    return re.findall(r"\b[A-G][-#b]\d(?= [a-z])", (ROOT / "music" / f"{song}.song").read_text())


class SoundtrackTest(SpratTest):
    def render(self, pattern, *options):
        """Exports the files that match, and returns each result by its name."""
        folder = self.folder / f"export{len(list(self.folder.iterdir()))}"
        self.sprat("render", *sorted(ROOT.glob(pattern)), "-o", folder, "--rate", 22050, *options)
        return {path.stem: Clip.read(path) for path in folder.glob("*.wav")}

    def test_check_finds_no_stray_note_or_clash(self):
        self.assertEqual({path.stem for path in SOURCES}, {*SONG_SECONDS, *EFFECTS})
        self.assertEqual(self.sprat("check", *SOURCES).stderr, "")

    def test_songs_have_their_lengths_and_loop_without_a_click_or_a_gap(self):
        songs = self.render("music/music_*.song", "--loop")
        for name, seconds in SONG_SECONDS.items():
            with self.subTest(name):
                song = songs[name]
                self.assertAlmostEqual(song.seconds, seconds, delta=1)
                seam = Clip(np.roll(song.samples, song.rate, axis=0), song.rate)
                steps = np.abs(np.diff(seam.samples, axis=0)).max(axis=1)
                self.assertLessEqual(steps[song.rate - 1], steps[song.rate - 500:][:499].max())
                self.assertGreater(min(seam.cut(0.75, 1).level, seam.cut(1, 1.25).level), -60)

    def test_songs_are_equally_loud_and_only_rare_effects_stand_above_them(self):
        songs, effects = self.render("music/music_*.song"), self.render("sfx/*.sfx")
        loudness = [songs[name].lufs() for name in SONG_SECONDS]
        self.assertLess(max(loudness) - min(loudness), 2)
        song_peak = max(song.peak for song in songs.values())
        for name in EFFECTS:
            with self.subTest(name):
                above = effects[name].loudest_lufs(0.1) - min(loudness)
                low, high = (-4, 0) if name in CONSTANT else (2, 4) if name == "stuck" else (6, 12)
                self.assertTrue(low < above <= high, above)
                self.assertLess(effects[name].peak + song_peak, 1, "together they need a limiter")

    def test_the_constant_effects_keep_out_of_the_octaves_of_the_tunes(self):
        for name, effect in self.render("sfx/*.sfx").items():
            if name.split(".")[0] in CONSTANT:
                self.assertLess(share_between(effect, *TUNES_HZ), 0.05, name)

    def test_the_boss_has_the_brightest_song_and_the_most_notes(self):
        songs = self.render("music/music_*.song")
        treble = {name: share_between(song, 2000, song.rate) for name, song in songs.items()}
        pace = {name: len(notes_of(name)) / seconds for name, seconds in SONG_SECONDS.items()}
        for figures in (treble, pace):
            self.assertGreater(figures.pop("music_boss"), 1.5 * max(figures.values()))

    def test_every_song_borrows_notes_from_outside_its_key(self):
        for name in SONG_SECONDS:
            black_keys = {note[:2] for note in notes_of(name) if note[1] != "-"}
            self.assertGreaterEqual(len(black_keys), 4, name)

    def test_effects_are_short_and_end_at_silence(self):
        effects = self.render("sfx/*.sfx")
        for name in EFFECTS:
            with self.subTest(name):
                effect = effects[name]
                if name in LONG_EFFECT_SECONDS:
                    self.assertAlmostEqual(effect.seconds, LONG_EFFECT_SECONDS[name], places=3)
                else:
                    self.assertTrue(0.1 <= round(effect.seconds, 3) <= 0.2, effect.seconds)
                self.assertLess(np.abs(effect.samples[[0, -1]]).max(), 0.005)

    def test_good_news_is_in_c_major_and_bad_news_is_not(self):
        effects = self.render("sfx/*.sfx")
        for name in GOOD_NEWS + BAD_NEWS:
            with self.subTest(name):
                note = round(effects[name].strongest_note())
                self.assertEqual(note % 12 in C_MAJOR, name in GOOD_NEWS, note)

    def test_the_menu_s_layers_come_and_go_in_turn_round_a_climb_of_two_octaves(self):
        stems = self.render("music/music_menu.song", "--stems", "--loop")
        spans = [stems[f"music_menu.{channel}"].audible_span() for channel in (4, 3, 2, 1)]
        for (outer_start, outer_end), (inner_start, inner_end) in zip(spans, spans[1:]):
            self.assertGreater(inner_start, outer_start + 4)
            self.assertLess(inner_end, outer_end - 2)
        lead = stems["music_menu.1"]
        notes = [round(lead.cut(at, at + 0.5).strongest_note()) for at in range(57, 88)]
        self.assertEqual((notes[0], max(notes), notes[-1]), (60, 84, 60))

    def test_a_long_note_of_game1_is_steady_and_then_trembles(self):
        lead = self.render("music/music_game1.song", "--stems")["music_game1.1"]
        steady, trembling = (
            np.ptp([lead.cut(at, at + 0.025).level for at in np.arange(start, start + 0.3, 0.025)])
            for start in (22.2, 22.84))
        self.assertLess(steady, 2)
        self.assertGreater(trembling, 5)

    def test_the_bass_of_game2_is_louder_than_its_lead(self):
        stems = self.render("music/music_game2.song", "--stems")
        self.assertGreater(stems["music_game2.3"].lufs(), stems["music_game2.1"].lufs())


if __name__ == "__main__":
    unittest.main()

"""Songs and sounds as people type them, and what `sprat check` says of them."""

import re
import unittest

from listening import SoundTest
from support import FROZEN

ROW = re.compile(r"(?m)^(?:[A-G][-#]\d|\.|off|---).*$")


def in_rows(change):
    return lambda text: ROW.sub(lambda row: change(row[0]), text)


SPELLINGS = {
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "blank lines and indents": lambda text: text.replace("\n", " \n\n  "),
    "a title comment": lambda text: "-- My tune\n" + text,
    "tabs": lambda text: re.sub(" +", "\t", text),
    "upper case": str.upper,
    "lower case": str.lower,
    "no hyphens": in_rows(lambda row: re.sub(r"([A-G])-(\d)", r"\1\2", row)),
    "flats and sharps": in_rows(lambda row: row.replace("E-", "Fb").replace("C-4", "B#3")),
    "ragged columns": in_rows(lambda row: re.sub(r" *\| *", "|", row) + " |"),
    "trackers' dots": in_rows(lambda row: re.sub(r"(?<!\S)\.(?!\S)", "...", row)),
    "spaced values": lambda text: text.replace(",", ", ").replace(": ", " : "),
}


class Reading(SoundTest):
    def test_every_spelling_sounds_like_the_clean_file(self):
        for clean in FROZEN / "v1.song", FROZEN / "v1.sfx":
            self.assertEqual(self.sprat("check", clean).stderr, "")
            expected = self.render(clean)
            for name, respell in SPELLINGS.items():
                with self.subTest(file=clean.name, spelling=name):
                    typed = self.write("typed" + clean.suffix, respell(clean.read_text()))
                    self.assert_near(self.render(typed), expected, 0)

    def test_a_mistake_gets_its_line_its_cause_and_the_choices(self):
        for text, line, message in (
                ("A-4; H-4", 3, "'H-4' in channel 1 is not a note; write one like A-4"),
                ("A-4 | A-9", 2, "A-9 in channel 2 is out of range; use C-0 to G-9"),
                ("A-4 sin", 2, "no instrument 'sin'.*sine"),
                ("A-4 kazoo", 2, "sine, organ, noise, triangle"),
                ("A-4 15", 2, "'15' in channel 1 stands where the instrument belongs"),
                ("A-4 sine 16", 2, "'16'; use a whole number from 0 to 15"),
                ("A-4 sine 9 wobble", 2, "no effect 'wobble'.*tremolo, vibrato, slide"),
                ("A-4 sine 9 tremolo:6,99", 2, "depth of tremolo .* use 0 to 15"),
                ("A-4 sine 9 slide drop", 2, "both slide and drop"),
                ("A-4\tC-5", 2, r"a second note, C-5; put '\|' between"),
                ("A-4 saw C-5", 2, "a second note"),
                ("A-4 saw 9 C-5 saw 9", 2, "a second note"),
                ("# my tune; A-4", 2, "a comment begins with --"),
                (". | . | . | . | A-4", 2, "more than 4 channels"),
                ("bpm: fast; A-4", 2, "bpm is 'fast'; use a number from 10 to 1000"),
                ("swing: 0,3; A-4", 2, "swing is '0,3'"),
                ("bpm 90; A-4", 2, "write 'bpm: VALUE'"),
                ("bpm: 90; bpm: 91; A-4", 3, "already set, on line 2"),
                ("key: C happy; A-4", 2, "unknown scale.*dorian"),
                ("order: vers; pattern verse; A-4", 2, "'vers', which is not a pattern.*verse"),
                ("loop_to: 2; A-4", 2, "use 1 to 1, or 'none'"),
                ("pattern a; pattern b; A-4", 2, "no rows"),
                ("pattern a; A-4; pattern A; A-4", 4, "already a pattern 'A', on line 2"),
                ("A-4; cue late", 3, "no row follows this cue"),
                ("instrument a; filter: notch; pattern b; A-4", 3, "lowpass, highpass"),
                ("instrument a; wave: drawn; pattern b; A-4", 2, "cycle: "),
                ("instrument saw; pattern b; A-4", 2, "the name 'saw' is taken")):
            with self.subTest(text):
                self.song(text)
                done = self.sprat("render", "test.song", "-o", "out.wav", status=1)
                self.assertRegex(done.stderr, rf"^test\.song:{line}: .*{message}.*\n$")

    def test_a_name_may_be_used_in_another_letter_case(self):
        self.assert_near(
            self.render(self.song("order: B a; instrument Own; wave: saw;"
                                  "pattern A; A-4 own; pattern b; C-4 OWN; E-4 Saw")),
            self.render(self.song("C-4 saw; E-4; A-4")), 1e-6)

    def test_each_limit_takes_its_count_and_refuses_one_more(self):
        def repeated(text, count):
            return "".join(text.replace("@", str(i)) for i in range(count))

        for limit, head, item, tail in ((4096, "", "pattern p@; .;", ""),
                                        (8192, "order:", " a", "; pattern a; ."),
                                        (128, "", "instrument i@;", "pattern a; ."),
                                        (1024, "", "cue c@; .; cue c0; .;", "")):
            self.sprat("check", self.song(head + repeated(item, limit) + tail))
            song = self.song(head + repeated(item, limit + 1) + tail)
            self.assertIn(f"the limit is {limit}", self.sprat("check", song, status=1).stderr)

    def test_a_newer_version_is_refused_by_name(self):
        done = self.sprat("check", self.write("new.song", "sprat song 3\nA-4\n"), status=1)
        self.assertRegex(done.stderr, r"new\.song:1: .*song format 3")


class Checks(SoundTest):
    def warnings(self, path):
        return re.findall(r"(\w+\.\w+:\d+): warning: ([^;]*)", self.sprat("check", path).stderr)

    def test_a_note_outside_the_key_is_named_once(self):
        song = self.song("key: D minor; order: a a; pattern a; Bb3; B-3; D-4 . . arpeggio:4")
        self.assertEqual(self.warnings(song), [
            ("test.song:6", "B-3 in channel 1 is outside the key of D minor"),
            ("test.song:7", "F#4 of the arpeggio in channel 1 is outside the key of D minor")])

    def test_a_drum_is_in_no_key_but_a_lasting_tone_that_falls_is(self):
        for decay_ms, count in (220, 0), (2000, 1):
            song = self.song(f"key: C major; instrument boom; decay_ms: {decay_ms}; sustain: 0; "
                             "pitch_sweep_semitones: 30; pattern a; C#2 boom")
            self.assertEqual(len(self.warnings(song)), count)

    def test_sounds_inherit_the_carts_key_unless_exempt(self):
        for name, text in (("sour", "C#4"), ("hiss", "C#4 noise"), ("own", "key: D major; C#4"),
                           ("meant", "dissonant: yes; row_ms: 900; C#4 | D-4")):
            self.sfx(text, name)
        self.assertEqual(self.warnings(self.cart("", "key: C major\ninclude: *.sfx\n")),
                         [("sour.sfx:2", "C#4 in channel 1 is outside the key of C major")])

    def test_a_semitone_clash_counts_only_when_held(self):
        song = self.song("E-4 | F-4; . | G-4; . | F-4; .; . | F-4 noise; .; .")
        self.assertEqual(self.warnings(song), [
            ("test.song:4", "E-4 in channel 1 and F-4 in channel 2 clash, held a semitone apart")])

    def test_many_warnings_of_one_kind_are_summed_up(self):
        song = self.song("key: C major; bpm: 60; rows_per_beat: 1;" + "C#4 | D-4; F#4 | G-4;" * 20)
        said = self.sprat("check", song).stderr.splitlines()
        self.assertEqual(len(said), 12)
        self.assertIn("it has 40 notes outside the key, of which the first 5", said[-2])
        self.assertIn("it has 40 clashes", said[-1])

    def test_a_no_break_space_is_named(self):
        said = self.sprat("check", self.song("C-4\u00a0saw"), status=1).stderr
        self.assertIn("test.song:2: warning: this line has a no-break space", said)

    def test_a_line_that_reads_otherwise_than_it_looks_is_a_warning(self):
        self.assertEqual(self.warnings(self.song("channel_names: a, b; A-4 . . arpeggio:12")), [])
        song = self.song("channel_names: lead synth, bass; A-4 . . arpeggio:037")
        self.assertEqual(self.warnings(song), [
            ("test.song:2", "'lead synth' names a channel with each word"),
            ("test.song:3", "arpeggio:037 is one step of 37 semitones")])

    def test_a_scale_may_go_by_its_other_name(self):
        for name, usual in ("ionian", "major"), ("Aeolian", "minor"), ("natural minor", "minor"):
            song = self.song(f"key: C {name}; C#4")
            self.assertIn(f"key of C {usual}", self.warnings(song)[0][1])

    def test_an_unknown_setting_is_a_warning_with_the_likely_one(self):
        self.assertRegex(self.sprat("check", self.song("bmp: 90; A-4")).stderr,
                         r"test\.song:2: warning: .*'bmp'.*bpm")


class InstrumentFiles(SoundTest):
    def test_check_reads_them(self):
        self.assertIn(": ok", self.sprat("check", FROZEN / "v1.instrument").stdout)
        self.write("a.INSTRUMENT", "sprat instrument 1\r\nwave: saww\r\n")
        self.assertRegex(self.sprat("check", "a.INSTRUMENT", status=1).stderr,
                         "a.INSTRUMENT:2: .*saw")


if __name__ == "__main__":
    unittest.main()

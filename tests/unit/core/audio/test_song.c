#include <glob.h>
#include <string.h>

#include "audio/song/file.h"
#include "base/maths.h"
#include "base/memory.h"
#include "os/file.h"
#include "unit.h"

static const char ODD_SONG[] = "\xef\xbb\xbf-- a title\r\nSPRAT song 1\r\n\r\n"
                               "BPM :\t96.50   -- brisk\r\nmood: blue\r\n"
                               "pattern: a\r\n-- the tune\r\ndb4  SAW 9|...   -- sour\r\ne4\r\n"
                               "swing: .1\r\ninstrument Bell\r\n  sustain: 0\r\n\r\n-- the end";

static Song *parse(Span text, bool is_sound) {
    Report report = {0};
    Song *song = song_parse(text, where_file("test"), is_sound, &report);
    assert_string_equal(buffer_text(&report.errors), "");
    report_free(&report);
    return song;
}

static void assert_writes(const Song *song, Span original, const char *expected) {
    Buffer text = {0};
    song_write(song, original, &text);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

/* Written with no original, two songs give the same text only if they are the same. */
static void assert_reads_as(Span text, const Song *song) {
    Buffer expected = {0};
    song_write(song, span_of(""), &expected);
    Song *read = parse(text, song->is_sound);
    assert_writes(read, span_of(""), buffer_text(&expected));
    song_free(read);
    buffer_free(&expected);
}

static Buffer read_file(const char *path) {
    Buffer text = {0};
    assert_true(file_read(path, SONG_FILE_SIZE_MAX, &text, &(Report){0}));
    return text;
}

static Song *parse_file(const char *path) {
    Buffer text = read_file(path);
    Song *song = parse(buffer_span(&text), span_ends_with(span_of(path), ".sfx"));
    buffer_free(&text);
    return song;
}

TEST(saving_an_untouched_song_changes_no_bytes) {
    Song *song = parse(span_of(ODD_SONG), false);
    assert_writes(song, span_of(ODD_SONG), ODD_SONG);
    song_free(song);

    const char *const patterns[] = {"tests/frozen/*.song", "tests/frozen/*.sfx", "music/*.song",
                                    "sfx/*.sfx"};
    glob_t found;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        assert_int_equal(glob(patterns[i], i ? GLOB_APPEND : 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Buffer text = read_file(found.gl_pathv[i]), fresh = {0};
        song = parse_file(found.gl_pathv[i]);
        assert_writes(song, buffer_span(&text), buffer_text(&text));
        song_write(song, span_of(""), &fresh);
        assert_reads_as(buffer_span(&fresh), song);
        song_free(song);
        buffer_free(&text);
        buffer_free(&fresh);
    }
    globfree(&found);
}

TEST(an_edit_keeps_comments_unknown_keys_and_line_ends) {
    Song *song = parse(span_of(ODD_SONG), false);
    song->bpm = 100;
    song->mix.gain_db = -3;
    song->patterns[0].rows[0].cells[0].note = NOTE_A4;
    song->patterns[0].row_count = 1;
    assert_writes(song, span_of(ODD_SONG),
                  "\xef\xbb\xbf-- a title\r\nSPRAT song 1\r\n\r\n"
                  "bpm: 100   -- brisk\r\ngain_db: -3\r\nmood: blue\r\n"
                  "pattern: a\r\n-- the tune\r\nA-4 saw 9   -- sour\r\n"
                  "swing: .1\r\ninstrument Bell\r\n  sustain: 0\r\n\r\n-- the end");
    song_free(song);
}

TEST(the_frozen_song_reads_whole) {
    Song *song = parse_file("tests/frozen/v1.song");
    assert_true(song->bpm == 125 && song->swing == 0.2 && song->arpeggio_hz == 30);
    assert_true(song->beats_per_bar == 3 && song->key.root == 9 && song->loop_to == 2);
    assert_true(song->channel_gain_db[3] == -6 && song->channel_pan[0] == -0.3);
    assert_true(song->mix.gain_db == -2 && song->mix.recording_gain_db == 0);
    assert_true(song->mix.release_ms == 300 && song->instruments[0].release_ms == 120);
    assert_string_equal(song->channel_names[3], "drums");
    assert_string_equal(song->mix.group, "music");
    assert_string_equal(song->cues[song->patterns[1].rows[0].cue - 1], "chime");
    assert_int_equal(song_row_count(song, 0), 12);
    assert_int_equal(song->instruments[1].cycle.count, 6);
    const Cell *cell = &song->patterns[1].rows[2].cells[1];
    assert_true(cell->note == 64 && cell->instrument == WAVE_PULSE && cell->volume == 5);
    assert_true(effect_equal(cell->effects, &(CellEffect){EFFECT_ARPEGGIO, 2, {3, 7}}));
    song_free(song);
}

TEST(the_frozen_sound_reads_whole) {
    Song *song = parse_file("tests/frozen/v1.sfx");
    const MixSettings *mix = &song->mix;
    assert_true(song->row_ms == 30 && song->loop_to == 2 && song_variant_count(song) == 2);
    assert_true(mix->gain_db == -3 && mix->random_semitones == 1.5 && mix->random_gain_db == 2);
    assert_true(mix->release_ms == 80 && mix->cooldown_ms == 50 && mix->copies == 2);
    assert_true(mix->priority == 7 && mix->variants == VARIANTS_AT_RANDOM);
    assert_string_equal(mix->group, "ui");
    song_free(song);
}

TEST(an_instruments_file_reads_and_writes_back) {
    Buffer text = read_file("tests/frozen/v1.instrument"), written = {0};
    Instrument instrument;
    Report report = {0};
    assert_true(
        instrument_parse(buffer_span(&text), "kit/thin lead.instrument", &instrument, &report));
    assert_string_equal(instrument.name, "thin_lead");
    assert_true(instrument.width == 0.125 && steps_value(&instrument.volume_steps, 3) == 12);
    instrument_write(&instrument, &written);
    assert_string_equal(buffer_text(&written), buffer_text(&text));
    assert_false(instrument_parse(span_of("sprat instrument 1\nC-4"), "a", &instrument, &report));
    report_free(&report);
    buffer_free(&written);
    buffer_free(&text);
}

TEST(a_grid_that_version_1_gave_the_whole_song_stays_the_songs) {
    const char *text = "sprat song 1\npattern a\nrows_per_beat: 3\nC-4\npattern b\nD-4\n";
    Song *song = parse(span_of(text), false);
    assert_true(song->rows_per_beat == 3 && !song->patterns[0].rows_per_beat);
    assert_writes(song, span_of(text), text);
    song->patterns[1].rows_per_beat = 6;
    Buffer written = {0};
    song_write(song, span_of(text), &written);
    assert_true(span_starts_with(buffer_span(&written), "sprat song 2\n"));
    assert_reads_as(buffer_span(&written), song);
    buffer_free(&written);
    song_free(song);
}

static void edit(Song *song, uint64_t *random) {
    Pattern *pattern = &song->patterns[maths_random(random) % song->pattern_count];
    size_t at = maths_random(random) % pattern->row_count;
    Row row = pattern->rows[at];
    switch (maths_random(random) % 6) {
    case 0:
        pattern->rows[at].cells[at % SONG_CHANNELS].note = (uint8_t)(NOTE_A4 + at);
        break;
    case 1:
        *ARRAY_PUSH(pattern->rows, pattern->row_count) = row;
        break;
    case 2:
        pattern->rows[at] = pattern->rows[0];
        pattern->rows[0] = row;
        break;
    case 3:
        pattern->row_count -= pattern->row_count > 2;
        break;
    case 4:
        pattern->rows[at].cue = row.cue ? 0 : song_add_cue(song, span_of("new"));
        break;
    default:
        song->mix.release_ms = (double)at;
    }
}

TEST(any_edits_read_back_as_they_were_made) {
    Buffer original = read_file("tests/frozen/v1.song");
    for (uint64_t seed = 0; seed < 200; seed++) {
        uint64_t random = seed;
        Song *song = parse(buffer_span(&original), false);
        for (int i = 0; i < 6; i++)
            edit(song, &random);
        Buffer text = {0};
        song_write(song, buffer_span(&original), &text);
        assert_reads_as(buffer_span(&text), song);
        assert_non_null(strstr(buffer_text(&text), "-- the intro plays once"));
        buffer_free(&text);
        song_free(song);
    }
    buffer_free(&original);
}

TEST(a_damaged_song_is_refused_with_a_line_or_saved_unchanged) {
    Buffer text = read_file("tests/frozen/v1.song");
    uint64_t random = 1;
    int refused = 0;
    for (int i = 0; i < 500; i++) {
        static const char marks[] = " \n|:,.-#9x";
        char *byte = text.data + maths_random(&random) % text.size, old = *byte;
        *byte = marks[maths_random(&random) % strlen(marks)];
        Report report = {0};
        Song *song = song_parse(buffer_span(&text), where_file("test"), false, &report);
        if (song)
            assert_writes(song, buffer_span(&text), buffer_text(&text));
        else
            assert_in_range(buffer_text(&report.errors)[strlen("test:")], '1', '9');
        refused += !song;
        song_free(song);
        report_free(&report);
        *byte = old;
    }
    assert_in_range(refused, 50, 450);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_an_untouched_song_changes_no_bytes),
        cmocka_unit_test(an_edit_keeps_comments_unknown_keys_and_line_ends),
        cmocka_unit_test(the_frozen_song_reads_whole),
        cmocka_unit_test(the_frozen_sound_reads_whole),
        cmocka_unit_test(an_instruments_file_reads_and_writes_back),
        cmocka_unit_test(a_grid_that_version_1_gave_the_whole_song_stays_the_songs),
        cmocka_unit_test(any_edits_read_back_as_they_were_made),
        cmocka_unit_test(a_damaged_song_is_refused_with_a_line_or_saved_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Random edits of whole notes, held to what the synth's own walk then plays. */
#include <stdlib.h>

#include "audio/song/file.h"
#include "audio/song/walk.h"
#include "studio/driver.h"

enum { PATTERN_ROWS = 8, PLACES = 4, ROWS = PLACES * PATTERN_ROWS, ROW_TICKS = 60, ROUNDS = 4000 };

static uint64_t random_state;

static int below(int limit) {
    return (int)(maths_random(&random_state) % (uint64_t)limit);
}

static Song *random_song(void) {
    static const char *const CELLS[] = {".",
                                        ".",
                                        ".",
                                        ".",
                                        "off",
                                        "C-4",
                                        "D-4 saw",
                                        "E-4 . 7",
                                        "F-4 organ 11",
                                        "G-4 . . vibrato hold",
                                        "A-4 . . cut:0.5",
                                        ". . 4",
                                        ". . . pan:0.5",
                                        "B-4 pulse . arpeggio:3,7",
                                        "C-5 . . fade-out"};
    Buffer text = {0};
    Report report = {0};
    buffer_append_text(&text, "sprat song 2\norder: a b c d\nloop_to: 2\n");
    for (int row = 0; row < ROWS; row++) {
        if (row % PATTERN_ROWS == 0)
            buffer_printf(&text, "pattern %c\n", 'a' + row / PATTERN_ROWS);
        buffer_printf(&text, "%s | %s\n", CELLS[below(COUNT_OF(CELLS))],
                      CELLS[below(COUNT_OF(CELLS))]);
    }
    Song *song = song_parse(buffer_span(&text), where_file("a"), false, &report);
    assert_non_null(song);
    buffer_free(&text);
    return song;
}

/* What starts in each row of the first pass. A `note` of 0 is nothing. */
typedef struct Heard {
    PlayedNote starts[ROWS];
} Heard;

static Heard listen(const Song *song) {
    Heard heard = {0};
    NoteWalk walk = note_walk_start(
        sequencer_start_in_crotchets((Take){.song = song, .passes = 1}, 4 * ROW_TICKS), 0);
    for (PlayedNote note; note_walk_next(&walk, &note);)
        heard.starts[note.place * PATTERN_ROWS + note.row] = note;
    return heard;
}

static void assert_plays(PlayedNote note, Carried sound, int64_t start, int64_t end) {
    assert_int_equal(note.note, sound.note);
    assert_int_equal(note.instrument, sound.instrument);
    assert_int_equal(note.volume, sound.volume);
    assert_int_equal(note.start, start);
    assert_int_equal(note.end, end);
}

static Carried sound_of(PlayedNote note) {
    return (Carried){note.note, note.instrument, note.volume};
}

/* Apart from the one that was in row `own`, and those that `covered` reaches. */
static void assert_others_as_before(const Heard *old, const Heard *now, int own, RowSpan covered) {
    int tail = -1;
    for (int row = 0; row < ROWS; row++) {
        PlayedNote note = old->starts[row];
        bool is_covered = row >= covered.first && row < covered.end;
        if (note.note && row != own && is_covered && note.end > covered.end * ROW_TICKS)
            assert_int_equal(now->starts[tail = covered.end].note, note.note);
        if (is_covered || row == tail)
            continue;
        if (!note.note || row == own)
            assert_int_equal(now->starts[row].note, 0);
        else
            assert_plays(now->starts[row], sound_of(note), note.start,
                         row < covered.first && note.end > covered.first * ROW_TICKS
                             ? covered.first * ROW_TICKS
                             : note.end);
    }
}

static int count_pans(const Song *song) {
    int count = 0;
    for (int row = 0; row < ROWS; row++)
        count += cell_effect(song->patterns[row / PATTERN_ROWS].rows[row % PATTERN_ROWS].cells,
                             EFFECT_PAN) != NULL;
    return count;
}

static void edit_and_check(const Score *score) {
    Heard old = listen(score->song);
    int row = below(ROWS), pans = count_pans(score->song), kind = below(5);
    RowSpan rows = {row, int_min(row + 1 + below(12), ROWS)};
    Note note;
    if (kind == 0 || !note_at(score, 0, row, &note)) {
        Carried sound = {50, WAVE_SQUARE, 9};
        assert_true(note_draw(score, 0, rows, sound));
        Heard now = listen(score->song);
        assert_plays(now.starts[row], sound, rows.first * ROW_TICKS, rows.end * ROW_TICKS);
        assert_others_as_before(&old, &now, -1, rows);
        assert_int_equal(count_pans(score->song), pans);
        return;
    }
    PlayedNote was = old.starts[note.first_row];
    Carried sound = sound_of(was);
    RowSpan own = {note.first_row, note.first_row + 1};
    int64_t short_by = note.end_row * ROW_TICKS - was.end;
    if (kind == 1) {
        rows = (RowSpan){0};
        notes_erase(score, 0, own);
    } else if (kind == 2) {
        rows = (RowSpan){note.first_row, note.end_row};
        note_set_volume(score, 0, &note, sound.volume = 2);
    } else if (kind == 3) {
        rows.first = note.first_row;
        assert_true(note_resize(score, 0, &note, rows));
    } else {
        rows.first = below(ROWS - (note.end_row - note.first_row) + 1);
        rows.end = rows.first + note.end_row - note.first_row;
        sound.note += 3;
        assert_true(notes_move(score, 0, own, rows.first - note.first_row, 3, false));
    }
    Heard now = listen(score->song);
    if (kind != 1)
        assert_plays(now.starts[rows.first], sound, rows.first * ROW_TICKS,
                     rows.end * ROW_TICKS - short_by);
    assert_others_as_before(&old, &now, note.first_row, rows);
    if (kind <= 2)
        assert_int_equal(count_pans(score->song), pans);
}

TEST(an_edit_changes_its_own_note_and_no_other) {
    for (int round = 0; round < ROUNDS; round++) {
        random_state = (uint64_t)round;
        Song *song = random_song(), *before = song_copy(song);
        Score score = score_open(song, 0, false);
        edit_and_check(&score);
        for (int row = 0; row < ROWS; row++)
            assert_true(cells_match(
                score_cell(&score, row, 1),
                &before->patterns[row / PATTERN_ROWS].rows[row % PATTERN_ROWS].cells[1]));
        score_close(&score);
        song_free(before);
        song_free(song);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_edit_changes_its_own_note_and_no_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

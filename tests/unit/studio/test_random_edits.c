/* Random keys, commands and gestures in the sound editors. After each, every song must read back as
   itself; and with all of them undone, every file must be as it was. */
#include <stdlib.h>
#include <string.h>

#include "audio/song/file.h"
#include "studio/driver.h"

enum { EVENTS_IN_A_ROUND = 700 };

static const char *const FILES[] = {"v1.song", "v1.sfx"};
static const char CART[] =
    "sprat cart 1\r\nkey: C major -- for all\r\ninclude: s/*.song\r\ninclude: s/v1.sfx\r\n"
    "__file in.sfx__\r\nsprat sound 1\r\nc4 saw\r\n__lua__\r\nx = 1\r\n";

static uint64_t random_state;

static int below(size_t limit) {
    return (int)(maths_random(&random_state) % limit);
}

static bool stays_in_sound_editors(const Action *action) {
    const unsigned sound_editors = IN(SFX) | IN(MUSIC) | IN(INSTRUMENT) | IN(MIXER);
    return !(action->editors & ~sound_editors) || strncmp(action->name, "sound.", 6) == 0 ||
           strncmp(action->name, "edit.", 5) == 0;
}

static void answer_what_is_open(void) {
    static const char *const WORDS[] = {"a",       "verse",      "sine", "12",   "--",        ".",
                                        "a b",     "é",          "x|y",  "",     "tremolo:2", "off",
                                        "pattern", "loop_to: 9", "none", "C saw"};
    if (studio->ui.picker.is_open) {
        for (int steps = below(12); steps; steps--)
            key_down("Down");
    } else {
        type(WORDS[below(sizeof WORDS / sizeof *WORDS)]);
    }
    keys("Enter");
    if (studio->dialog.lay_out && below(2))
        keys("Esc");
}

static int roll_edit_count;

/* Notes are small targets, so half of the drags in the roll start where the last one did. */
static void drag_somewhere(Point from) {
    static Point last;
    from = last = spot_is_in_roll(studio) && below(2) ? last : from;
    Point to = below(2) ? from : (Point){from.x + below(120) - 60, from.y + below(120) - 60};
    unsigned button = below(5) ? MOUSE_LEFT : MOUSE_RIGHT, mods = below(4) ? 0 : 1u << below(3);
    int64_t changes = studio->project->history.change_count;
    mouse(EVENT_PRESS, from.x, from.y, button, mods);
    mouse(EVENT_MOVE, to.x, to.y, 0, mods);
    if (!below(20))
        keys(below(2) ? "Ctrl+Z" : "Ctrl+Delete");
    studio_frame(studio, 0);
    mouse(EVENT_RELEASE, to.x, to.y, button, mods);
    roll_edit_count += spot_is_in_roll(studio) && changes != studio->project->history.change_count;
}

static void do_something(void) {
    static const char *const KEYS[] = {"z",          "m",   "q",     "7",    "1",
                                       "a",          "s",   "Right", "Down", "Down",
                                       "Shift+Down", "Tab", "F10",   "Esc",  "Shift+Right"};
    static const char *const TABS[] = {"tab.sfx", "tab.music", "tab.music", "tab.instrument",
                                       "tab.mixer"};
    const Action *action = studio->keymap.shortcuts[below(studio->keymap.count)].action;
    Point from = {below(STUDIO_WIDTH_MIN), 16 + below(STUDIO_HEIGHT_MIN - 16)};
    int kind = below(100);
    if (studio->ui.picker.is_open || studio->dialog.lay_out)
        answer_what_is_open();
    else if (kind < 3)
        act(TABS[below(5)]);
    else if (kind < 5)
        act("roll.view");
    else if (kind < 25)
        keys(KEYS[below(sizeof KEYS / sizeof *KEYS)]);
    else if (kind < 45)
        drag_somewhere(from);
    else if (kind < 50)
        studio_handle(studio, (Event){.kind = EVENT_WHEEL,
                                      .at = from,
                                      .notches = below(2) ? 1 : -1,
                                      .mods = (unsigned)below(2)});
    else if (kind < 55)
        wait_frames(2);
    else if (stays_in_sound_editors(action))
        act(action->name);
}

static void assert_reads_back(const Document *document) {
    Buffer text = {0}, again = {0};
    Report report = {0};
    document_write(document, &text);
    Song *song = song_parse(buffer_span(&text), where_file(document->name),
                            document->song->is_sound, &report);
    assert_string_equal(buffer_text(&report.errors), "");
    for (size_t p = 0; song && p < song->pattern_count; p++)
        assert_int_equal(song->patterns[p].row_count, document->song->patterns[p].row_count);
    song_write(song, buffer_span(&text), &again);
    assert_string_equal(again.data, text.data);
    song_free(song);
    report_free(&report);
    buffer_free(&text);
    buffer_free(&again);
}

/* An edit that says where it is must not have strayed, or undo and recovery would miss that. */
static void assert_history_has_it_all(void) {
    for (size_t i = 0; i < studio->project->count; i++) {
        const Document *document = studio->project->documents[i];
        for (size_t part = 0; document->song && part < document_part_count(document); part++)
            assert_true(span_equal(document_part(document, part, &(PartScratch){0}),
                                   shared_span(document->committed[part])));
    }
}

static const char *frozen_text(const char *name) {
    char *path = text_printf("%stests/frozen/%s", source_folder, name);
    const char *text = read_text(path);
    free(path);
    return text;
}

static void assert_files_as_at_first(void) {
    assert_string_equal(read_text("g.cart"), CART);
    for (size_t i = 0; i < 2; i++) {
        char *first = span_copy(span_of(frozen_text(FILES[i]))),
             *path = text_printf("s/%s", FILES[i]);
        assert_string_equal(read_text(path), first);
        free(path);
        free(first);
    }
}

static long round_count(long usual) {
    const char *more = getenv("SPRAT_ROUNDS");
    return more ? strtol(more, NULL, 10) : usual;
}

static void edit_save_undo_and_save(const char *path, long seed) {
    random_state = (uint64_t)seed;
    start(path, "music");
    keys(seed % 2 ? "Tab" : "");
    const History *history = &studio->project->history;
    for (int64_t event = 0, checked = 0; event < EVENTS_IN_A_ROUND;
         event++, checked = history->change_count) {
        do_something();
        assert_history_has_it_all();
        if (history->change_count != checked && spot_song(studio) && !spot_is_numbered(studio))
            assert_reads_back(studio->spot.document);
    }
    keys("Esc Esc");
    assert_true(history->done > 2);
    act("file.save");
    assert_false(project_is_unsaved(studio->project));
    Report warnings = {0};
    Project *saved = project_open(path, &warnings);
    assert_non_null(saved);
    project_free(saved);
    report_free(&warnings);
    while (history->done)
        action_run(studio, "edit.undo");
    act("file.save");
}

TEST(random_edits_all_undone_give_back_the_first_bytes) {
    write_text("g.cart", CART);
    write_text("s/v1.song", frozen_text(FILES[0]));
    write_text("s/v1.sfx", frozen_text(FILES[1]));
    for (long round = 0; round < round_count(5); round++) {
        edit_save_undo_and_save("g.cart", round);
        assert_files_as_at_first();
    }
    assert_true(roll_edit_count > 10);
}

TEST(the_same_holds_for_a_p8) {
    static const char P8[] = "pico-8 cartridge\nversion 8\n__lua__\n?1\n__sfx__\n0108000421357\n";
    write_text("g.p8", P8);
    for (long round = 0; round < round_count(2); round++) {
        edit_save_undo_and_save("g.p8", round);
        assert_string_equal(read_text("g.p8"), P8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(random_edits_all_undone_give_back_the_first_bytes),
        STUDIO_TEST(the_same_holds_for_a_p8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What only the studio reads: its preferences, its recovery files and the clipboard. */
#include <assert.h>
#include <string.h>

#include "audio/song/file.h"
#include "base/base64.h"
#include "base/lines.h"
#include "base/memory.h"
#include "fuzz.h"
#include "studio/edits/openmpt_clip.h"
#include "studio/edits/raster.h"
#include "studio/edits/song_clip.h"
#include "studio/project/project_disk.h"
#include "studio/project/recovery_file.h"
#include "studio/shell/preferences.h"

/* Writing the recent files again changes neither them nor any key. */
static bool read_preferences(Span input) {
    Keymap keymaps[2] = {0};
    Recent recent[2] = {0};
    Report report = {0}, again = {0};
    Buffer text = {0};
    Framing framings[2] = {0};
    Preferences first = {&keymaps[0], &recent[0], &framings[0]},
                second = {&keymaps[1], &recent[1], &framings[1]};
    keymap_open(&keymaps[0]);
    keymap_open(&keymaps[1]);
    preferences_parse(input, "studio.txt", first, &report);
    if (preferences_rewrite(input, "studio.txt", first, &text, &again))
        preferences_parse(buffer_span(&text), "studio.txt", second, &again);
    assert(again.error_count <= report.error_count && recent[0].count == recent[1].count);
    assert(framings[0].zoom == framings[1].zoom && framings[0].size.y == framings[1].size.y);
    for (int i = 0; i < recent[0].count; i++)
        assert(strcmp(recent[0].paths[i], recent[1].paths[i]) == 0);
    for (size_t i = 0; i < keymaps[0].count; i++)
        for (int c = 0; c < SHORTCUT_CHORDS; c++)
            assert(strcmp(keymaps[0].shortcuts[i].chords[c].text,
                          keymaps[1].shortcuts[i].chords[c].text) == 0);
    bool accepted = !report.error_count;
    for (int i = 0; i < 2; i++) {
        keymap_close(&keymaps[i]);
        recent_free(&recent[i]);
    }
    report_free(&report);
    report_free(&again);
    buffer_free(&text);
    return accepted;
}

/* Nothing is written to the disk, and the work can be kept and recovered once more. */
static bool read_recovery(Span input) {
    Report report = {0};
    Project *project = recovery_parse(input, "a.recovery", &report);
    if (!judged(project != NULL, &report))
        return false;
    Buffer text = {0};
    recovery_write(project, &text);
    project_free(recovery_parse(buffer_span(&text), "b.recovery", &report));
    expect_no_errors(&report);
    history_undo(&project->history);
    history_redo(&project->history);
    cart_free(project_cart(project, &report));
    report_free(&report);
    buffer_free(&text);
    project_free(project);
    return true;
}

/* Few changes to base64 mean anything, so this takes the values as they are, with ~ for a line end.
 */
static bool read_plain_recovery(Span input) {
    Buffer text = {0}, value = {0};
    buffer_append_text(&text, "sprat recovery 1\n");
    for (Span line, key; input.size;) {
        span_take_until(&input, '\n', &line);
        span_take_until(&line, ':', &key);
        buffer_truncate(&value, 0);
        for (size_t i = 0; i < line.size; i++)
            buffer_append(&value, line.data[i] == '~' ? "\n" : &line.data[i], 1);
        buffer_append_span(&text, key);
        buffer_append_text(&text, ":");
        base64_encode(buffer_span(&value), &text);
        buffer_append_text(&text, "\n");
    }
    bool accepted = read_recovery(buffer_span(&text));
    buffer_free(&value);
    buffer_free(&text);
    return accepted;
}

static bool paste_pixels(Span input, bool is_map) {
    static Raster patch, again;
    if (!raster_read(input, is_map, &patch))
        return false;
    Buffer text = {0};
    raster_write(&patch, is_map, &text);
    bool is_read = raster_read(buffer_span(&text), is_map, &again);
    assert(is_read && memcmp(&patch, &again, sizeof patch) == 0);
    buffer_free(&text);
    return true;
}

/* A paste leaves a song that reads back, and a refusal leaves it as it was. */
static bool paste_rows(Span input, bool is_sound) {
    Span old = span_of(
        is_sound ? "sprat sound 1\nC-4 saw\n.\n"
                 : "sprat song 1\ninstrument lead\nwave: saw\npattern a\n.\nC-4 lead\n.\n.\n");
    Report report = {0};
    Song *song = song_parse(old, where_file("a"), is_sound, &report);
    Buffer translated = {0}, losses = {0};
    Clip clip;
    bool is_foreign = openmpt_is_clip(input);
    openmpt_find_absent_fields(input, (unsigned[SONG_CHANNELS]){0});
    bool accepted =
        judged((!is_foreign ||
                openmpt_translate(input, song, 4, WAVE_SAW, &translated, &losses, &report)) &&
                   clip_read(is_foreign ? buffer_span(&translated) : input, song, &clip, &report),
               &report);
    if (accepted) {
        Paste paste = {.row = 1, .channel = 1, .mixes = is_sound};
        clip_make_room(&clip, song, &paste);
        clip_paste(&clip, song, &paste);
        clip_free(&clip);
    }
    buffer_free(&translated);
    buffer_free(&losses);
    Buffer text = {0};
    song_mend(song);
    if (!song_excess(song)) {
        song_write(song, old, &text);
        song_free(song_parse(buffer_span(&text), where_file("a"), is_sound, &report));
        expect_no_errors(&report);
    }
    if (!accepted)
        expect_same_text(&text, old);
    buffer_free(&text);
    song_free(song);
    return accepted;
}

bool fuzz_studio(Span input) {
    if (span_starts_with(input, "sprat studio"))
        return read_preferences(input);
    if (span_starts_with(input, "sprat recovery"))
        return read_recovery(input);
    if (span_starts_with(input, "project:") || span_starts_with(input, "unnamed:"))
        return read_plain_recovery(input);
    bool is_pasted = paste_rows(input, false);
    return paste_rows(input, true) || is_pasted || paste_pixels(input, false) ||
           paste_pixels(input, true);
}

void make_studio_samples(Corpus *samples) {
    static const char *const SAMPLES[] = {
        "project:tests/frozen/v1.song\nfile:v1.song\ntext:sprat song 1~C-4 saw~\n",
        "unnamed:a.sfx\nfile:a.sfx\ntext:sprat sound 1~row_ms: 20~C-4~\n",
        ("project:tests/frozen/v1.cart\nfile:a.lua\ntext:x = 1\nfile:v1.cart\ntext:sprat cart 1~"
         "include: a.lua~__file b.sfx__~sprat sound 1~C-4~__lua__~x = 2~__gfx__~0123~\n"),
        ("project:tests/frozen/v1.p8\nfile:b.lua\nremoved:\n"
         "file:v1.p8\ntext:pico-8 cartridge~version 42~__lua__~?1~\n"),
        "[gfx]03020123ef[/gfx]",
        "[map]00200200017fff[/map]",
        "C-4 lead 12 vibrato:6,30 | off\n. . 3 | E-5 noise 4 arpeggio:3,7\n",
        "tempo 90\ncue go\nC-4\ntempo 60 over 9\n.\n",
        "ModPlug Tracker  IT\n|C-501v32J37|G#402p10T96\n|===..g01SD3|D-5.....H46\n",
        "ModPlug Tracker MOD\n|A-501...C20|........E93\n|........F03|........7A4\n",
        "instrument bell\nwave: drawn\ncycle: 0 50 -50 10\necho_rows: 3\n\nA-4 bell 9 slide\n.\n",
    };
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++)
        corpus_add(samples, span_of(SAMPLES[i]));
}

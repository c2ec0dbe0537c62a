#include <stdio.h>

#include "cli/command.h"
#include "convert/midi.h"
#include "disk/file.h"
#include "project/cart.h"
#include "project/song_file.h"

enum { ROWS_PER_BEAT = OPTION_ID_FIRST, FORCE };

static const CommandOption OPTIONS[] = {
    {"out", 'o', "OUT", "the .song to write"},
    {"rows-per-beat", ROWS_PER_BEAT, "N", "the grid, from 1 to 48 (the coarsest that fits)"},
    {"force", FORCE, NULL, "replace OUT if it exists"},
    {0},
};

/* A song may have been worked on since it was imported, so only its double is replaced unasked. */
static bool may_replace(const char *out, Span text, Report *report) {
    Buffer old = {0};
    bool ok = !file_exists(out) || file_read(out, SONG_FILE_SIZE_MAX, &old, report);
    if (ok && old.size && !span_equal(buffer_span(&old), text))
        ok = report_error(report, where_file(out),
                          "it exists, and may hold your work; write somewhere else, or replace it "
                          "with --force");
    buffer_free(&old);
    return ok;
}

static void import_midi(const char *path, const char *out, int rows_per_beat, bool force,
                        Report *report) {
    Buffer bytes = {0}, text = {0}, summary = {0};
    Song *song = NULL;
    if (file_is_same(path, out))
        report_error(report, where_file(out), "this is the input; write somewhere else");
    else if (file_read(path, MIDI_FILE_SIZE_MAX, &bytes, report))
        song = midi_import(buffer_span(&bytes), path, rows_per_beat, report);
    if (song) {
        song_write(song, span_of(""), &text);
        song_describe(song, &summary);
    }
    if (text.size > SONG_FILE_SIZE_MAX)
        report_error(report, where_file(path), "the song would pass the limit of %d MiB",
                     SONG_FILE_SIZE_MAX >> 20);
    else if (song && (force || may_replace(out, buffer_span(&text), report)) &&
             file_write(out, buffer_span(&text), report))
        printf("%s: %s\n", out, buffer_text(&summary));
    song_free(song);
    buffer_free(&bytes);
    buffer_free(&text);
    buffer_free(&summary);
}

static int run(Arguments *arguments) {
    const char *out = NULL;
    int64_t rows_per_beat = 0;
    bool force = false;
    for (int id; (id = arguments_next(arguments)) != OPTION_END;) {
        if (id == OPTION_BAD ||
            (id == ROWS_PER_BEAT && !arguments_int(arguments, 1, 48, &rows_per_beat)))
            return EXIT_USAGE;
        out = id == 'o' ? arguments->value : out;
        force |= id == FORCE;
    }
    if (arguments->operand_count != 1)
        return usage_error(arguments, "name one MIDI file");
    if (!out || file_kind(out) != FILE_SONG)
        return usage_error(arguments, "name the song to write, as in -o tune.song");
    Report report = {0};
    import_midi(arguments->operands[0], out, (int)rows_per_beat, force, &report);
    return command_finish(&report, true);
}

const Command COMMAND_IMPORT = {"import", "FILE.mid -o OUT.song",
                                "Make a song from a MIDI file, and say what had to change.",
                                OPTIONS, run};

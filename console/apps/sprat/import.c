#include "apps/sprat/import_midi.h"
#include "audio/numbered/to_song.h"
#include "audio/song/file.h"
#include "cart/p8/p8.h"
#include "decode/checksum.h"
#include "disk/cart_file.h"
#include "disk/overwrite.h"
#include "run/command.h"

enum {
    ROWS_PER_BEAT = OPTION_ID_FIRST,
    SOUND,
    SONG,
    LIST,
    TRACKS,
    DRUMS,
    QUANTISE,
    NO_ARPEGGIOS,
    FORCE
};

static const CommandOption OPTIONS[] = {
    {"out", 'o', "OUT", "the .cart, .song or .sfx to write"},
    {"sound", SOUND, "N", "make a .sfx of the cart's numbered sound"},
    {"song", SONG, "N", "make a .song of the cart's music from that pattern"},
    {"list", LIST, NULL, "show a MIDI file's tracks and what an import would keep; write nothing"},
    {"tracks", TRACKS, "LIST", "MIDI's tracks for the four channels, as in 2,5+6,.,1"},
    {"drums", DRUMS, "LIST", "MIDI's tracks that are drums although the file does not say so"},
    {"rows-per-beat", ROWS_PER_BEAT, "N", "MIDI's grid, from 1 to 48 (the coarsest that fits)"},
    {"quantise", QUANTISE, NULL, "move MIDI's notes onto rows, in place of delaying them"},
    {"no-arpeggios", NO_ARPEGGIOS, NULL, "drop the notes of a chord that find no channel"},
    {"force", FORCE, NULL, "replace a file that Sprat did not write, or that has changed since"},
    {0},
};

typedef struct Import {
    const char *path, *out;
    MidiRequest midi;
    int64_t sound, song; /* each is a number, or -1 */
    bool force;
    Buffer text, summary;
    Report report;
} Import;

static void take_song(Import *import, Song *song) {
    if (song) {
        song_write(song, span_of(""), &import->text);
        song_describe(song, &import->summary);
    }
    song_free(song);
}

static void import_midi(Import *import) {
    take_song(import, import_midi_file(import->path, &import->midi, &import->report));
}

static void import_numbered(Import *import, const Cart *cart) {
    bool is_song = import->song >= 0;
    NumberedTake take = {p8_sound_data(&cart->data), is_song,
                         (int)(is_song ? import->song : import->sound)};
    Where where = where_file(import->path);
    if (!numbered_is_audible(take)) {
        report_error(&import->report, where, "%s %d is empty", is_song ? "pattern" : "sound",
                     take.number);
        return;
    }
    Song *song = numbered_to_song(take, NUMBERED_AS_WRITTEN);
    if (is_song && (int)song->pattern_count < numbered_order(take.data, take.number).count) {
        report_error(
            &import->report, where,
            "the song would pass the limit of %d rows; give its sounds speeds that share a factor",
            SONG_ROWS_MAX);
        song_free(song);
        return;
    }
    numbered_warn_of_losses(take, where, &import->report);
    take_song(import, song);
}

/* What it includes is embedded, so the new cart runs from any folder. */
static void import_whole_cart(Import *import, Cart *cart) {
    if (!cart_embed_includes(cart, &import->report))
        return;
    cart_write(cart, &import->text);
    checksum_embed(&import->text);
    buffer_printf(&import->summary, "%zu bytes", import->text.size);
    for (size_t i = 0; i < cart->file_count; i++)
        buffer_printf(&import->summary, "%s%s", i ? ", " : ", embedding ", cart->files[i].name);
}

static void import_cart(Import *import) {
    Cart *cart = cart_open(import->path, &import->report);
    if (cart && file_kind(import->out) == FILE_CART)
        import_whole_cart(import, cart);
    else if (cart)
        import_numbered(import, cart);
    cart_free(cart);
}

static int carry_out(Import *import) {
    Report *report = &import->report;
    if (file_is_same(import->path, import->out))
        report_error(report, where_file(import->out), "this is the input; write somewhere else");
    else if (overwrite_check(import->out, import->force, report))
        (file_is_cart(import->path) ? import_cart : import_midi)(import);
    Span text = buffer_span(&import->text);
    if (text.size > SONG_FILE_SIZE_MAX - CHECKSUM_LINE_SIZE_MAX)
        report_error(report, where_file(import->path), "the result would pass the limit of %d MiB",
                     SONG_FILE_SIZE_MAX >> 20);
    else if (text.size && output_write(import->out, &import->text, import->force, report))
        terminal_printf(stdout, "%s: %s\n", import->out, buffer_text(&import->summary));
    buffer_free(&import->text);
    buffer_free(&import->summary);
    return command_finish(report, true);
}

/* A file with no ending is left to the reader. */
static bool may_be_midi(const char *path) {
    return !*file_ending(path) || file_ending_is_among(path, ".mid .midi .smf .kar .rmi");
}

static int run(Arguments *arguments) {
    Import import = {.out = "", .sound = -1, .song = -1};
    MidiRequest *midi = &import.midi;
    bool has_midi_option = false;
    for (int id; (id = arguments_next(arguments)) != OPTION_END;) {
        if (id == OPTION_BAD ||
            (id == ROWS_PER_BEAT && !arguments_int(arguments, 1, 48, &midi->rows_per_beat)) ||
            ((id == SOUND || id == SONG) &&
             !arguments_int(arguments, 0, NUMBERED_COUNT - 1,
                            id == SOUND ? &import.sound : &import.song)))
            return EXIT_USAGE;
        import.out = id == 'o' ? arguments->value : import.out;
        import.force |= id == FORCE;
        midi->tracks = id == TRACKS ? arguments->value : midi->tracks;
        midi->drums = id == DRUMS ? arguments->value : midi->drums;
        midi->lists |= id == LIST;
        midi->quantises |= id == QUANTISE;
        midi->no_arpeggios |= id == NO_ARPEGGIOS;
        has_midi_option |= id != 'o' && id != SOUND && id != SONG && id != FORCE;
    }
    if (arguments->operand_count != 1)
        return usage_error(arguments, "name one PICO-8 cart or MIDI file");
    import.path = arguments->operands[0];
    bool is_cart = file_is_cart(import.path);
    if (file_kind(import.path) == FILE_SONG || file_kind(import.path) == FILE_SOUND)
        return usage_error(arguments,
                           "%s is Sprat's already; 'sprat render' exports it, as MIDI too",
                           import.path);
    if (!is_cart && !may_be_midi(import.path))
        return usage_error(arguments,
                           "a %s file cannot be imported; name MIDI (.mid) or a PICO-8 cart (.p8, "
                           ".p8.png, .p8.rom).%s",
                           file_ending(import.path),
                           file_ending_is_among(import.path, ".tmx .tmj .png") ||
                                   file_kind_is_audio(file_kind(import.path))
                               ? " A cart can include this one as it is"
                               : "");
    if (is_cart ? has_midi_option || (import.sound >= 0 && import.song >= 0)
                : import.sound >= 0 || import.song >= 0)
        return usage_error(
            arguments,
            "a cart takes --sound or --song, and MIDI --rows-per-beat, --tracks and their kin");
    if (midi->lists) {
        song_free(import_midi_file(import.path, midi, &import.report));
        return command_finish(&import.report, true);
    }
    FileKind kind = import.sound >= 0              ? FILE_SOUND
                    : import.song >= 0 || !is_cart ? FILE_SONG
                                                   : FILE_CART;
    if (file_kind(import.out) != kind)
        return usage_error(
            arguments, "name the %s",
            kind == FILE_SOUND ? "sound to write, as in -o jump.sfx"
            : kind == FILE_SONG
                ? "song to write, as in -o tune.song"
                : "cart to write, as in -o game.cart, or choose a --song or --sound");
    return carry_out(&import);
}

const Command COMMAND_IMPORT = {
    "import", "FILE -o OUT",
    "Make a .cart from a .p8 or .p8.png, or a song from MIDI or a numbered one.", OPTIONS, run};

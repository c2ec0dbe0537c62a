/* The readers of files. Each must accept an input or say why not, and what it accepts must survive
   being written and read again. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "audio/numbered/to_song.h"
#include "audio/song/file.h"
#include "audio/song/settings.h"
#include "base/hash.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "cart/strings.h"
#include "convert/daw/reaper_song.h"
#include "convert/midi/import.h"
#include "convert/midi/write.h"
#include "fuzz.h"
#include "menu/settings.h"
#include "replay/replay.h"
#include "studio/edits/presets.h"

/* Songs of more rows are read and written, but take too long to check and export. */
enum { ROWS_MAX = 4000, REPLAY_FRAMES = 100 };

static Cart *reread_cart(const Cart *cart) {
    Buffer text = {0};
    Report report = {0};
    cart_write(cart, &text);
    Cart *again = cart_parse(buffer_span(&text), cart->path, &report);
    expect_no_errors(&report);
    assert(memcmp(&again->data, &cart->data, sizeof cart->data) == 0);
    assert(again->file_count == cart->file_count);
    buffer_free(&text);
    return again;
}

/* Without the blank lines, which depend on whether the song came from a file. */
static Buffer spell_song(const Song *song) {
    Buffer text = {0}, spelling = {0};
    song_write(song, span_of(""), &text);
    Lines lines = lines_of(buffer_span(&text), where_file(""));
    for (Span line; lines_next(&lines, &line);)
        if (line.size)
            buffer_printf(&spelling, "%.*s\n", (int)line.size, line.data);
    buffer_free(&text);
    return spelling;
}

static void rewrite_song(const Song *song, Span original) {
    assert(song);
    Buffer first = {0};
    Report report = {0};
    song_write(song, original, &first);
    Song *again = song_parse(buffer_span(&first), where_file("again"), song->is_sound, &report);
    expect_no_errors(&report);
    Buffer plain = spell_song(song), plain_again = spell_song(again);
    expect_same_text(&plain_again, buffer_span(&plain));
    song_free(again);
    buffer_free(&first);
    buffer_free(&plain);
    buffer_free(&plain_again);
}

static void convert_numbered(const Cart *cart, bool is_song, int number) {
    NumberedTake take = {p8_sound_data(&cart->data), is_song, number};
    if (!numbered_is_audible(take))
        return;
    Song *song = numbered_to_song(take, NUMBERED_AS_WRITTEN);
    rewrite_song(song, span_of(""));
    song_free(song);
}

bool fuzz_cart(Span input) {
    Report report = {0};
    Cart *cart = cart_parse(input, "fuzz.cart", &report);
    if (!judged(cart, &report))
        return false;
    Buffer text = {0};
    cart_write(cart, &text);
    expect_same_text(&text, input);
    buffer_free(&text);

    uint64_t dice = hash_bytes(0, input);
    if (cart->dialect == DIALECT_PICO8)
        p8_weigh_code(cart);
    cart_text_check(cart, &report);
    report_free(&report);
    convert_numbered(cart, dice & 1, (int)(dice >> 1 & 3));
    cart->data.gfx[dice % sizeof cart->data.gfx] ^= 0x12;
    int map_rows = cart->dialect == DIALECT_PICO8 ? P8_MAP_ROWS : CART_MAP_HEIGHT;
    cart->data.map[dice % (uint64_t)(map_rows * CART_MAP_WIDTH)] ^= 1;
    buffer_append_text(&cart->code, "\nedited = [[\n__gfx__\n]]\n");
    cart_free(reread_cart(cart));
    if (judged(cart_embed_includes(cart, &report), &report))
        cart_free(reread_cart(cart));
    cart_free(cart);
    return true;
}

static void use_song(const Song *song) {
    if (song_row_count(song, 0) > ROWS_MAX)
        return;
    Buffer out = {0};
    Report report = {0};
    song_check(song, (MusicalKey){0}, "fuzz", &report);
    song_describe(song, &out);
    midi_write((Take){.song = song, .passes = 1}, true, 0, &out);
    report_free(&report);
    buffer_free(&out);
}

static void play_song(Span text, bool is_sound) {
    Buffer cart = {0};
    buffer_printf(&cart, "sprat cart 1\n__lua__\n%s('a')\n__file a.%s__\n",
                  is_sound ? "sfx" : "music", is_sound ? "sfx" : "song");
    buffer_append_span(&cart, text);
    play_cart(buffer_span(&cart));
    buffer_free(&cart);
}

bool fuzz_song(Span input) {
    bool is_sound = !span_starts_with(input, "sprat song");
    Report report = {0};
    Song *song = song_parse(input, where_file("fuzz"), is_sound, &report);
    if (!judged(song, &report))
        return false;
    Buffer text = {0};
    song_write(song, input, &text);
    expect_same_text(&text, input);
    buffer_free(&text);
    rewrite_song(song, span_of(""));
    use_song(song);
    play_song(input, is_sound);

    song->mix.gain_db = -3;
    song->patterns[0].rows[0].cells[0] = (Cell){0};
    rewrite_song(song, input);
    song_free(song);
    return true;
}

/* What is read must write back as itself, and play in a song. */
bool fuzz_instrument(Span input) {
    Report report = {0};
    Instrument instrument, again;
    if (!judged(instrument_parse(input, "fuzz.instrument", &instrument, &report), &report))
        return false;
    Buffer text = {0}, second = {0}, song = {0};
    instrument_write(&instrument, &text);
    instrument_parse(buffer_span(&text), "fuzz.instrument", &again, &report);
    expect_no_errors(&report);
    instrument_write(&again, &second);
    expect_same_text(&second, buffer_span(&text));
    buffer_append_text(&song, "sprat sound 2\ninstrument fuzz\n");
    instrument_write_settings(&instrument, &song);
    buffer_append_text(&song, "variant\nC-4 fuzz\nG-8 . . slide\n");
    play_song(buffer_span(&song), true);
    buffer_free(&text);
    buffer_free(&second);
    buffer_free(&song);
    return true;
}

void make_instrument_samples(Corpus *samples) {
    Song *presets = preset_instruments();
    for (size_t i = 0; i < presets->instrument_count; i++) {
        Buffer text = {0};
        instrument_write(&presets->instruments[i], &text);
        corpus_add(samples, buffer_span(&text));
        buffer_free(&text);
    }
    song_free(presets);
}

bool fuzz_midi(Span input) {
    Report report = {0};
    MidiFile *file = midi_open(input, "fuzz.mid", &report);
    MidiOptions options = {.rows_per_beat = input.size % 4 ? 0 : 4,
                           .quantises = input.size % 5 == 0};
    Song *song = file ? midi_convert(file, &options, NULL, &report) : NULL;
    midi_close(file);
    if (!judged(song, &report))
        return false;
    rewrite_song(song, span_of(""));
    use_song(song);
    song_free(song);
    return true;
}

/* The song target's samples, exported. */
void make_midi_samples(Corpus *samples) {
    Corpus texts = target_samples(target_named("song"));
    for (size_t i = 0; i < texts.count; i++) {
        Span text = buffer_span(&texts.items[i]);
        Report report = {0};
        Buffer bytes = {0};
        Song *song =
            song_parse(text, where_file("sample"), !span_starts_with(text, "sprat song"), &report);
        if (song) {
            midi_write((Take){.song = song, .passes = 1}, true, 0, &bytes);
            corpus_add(samples, buffer_span(&bytes));
        }
        song_free(song);
        buffer_free(&bytes);
        report_free(&report);
    }
    corpus_free(&texts);
}

/* Whatever can be brought up to date can be again. */
bool fuzz_reaper(Span input) {
    DawSong song = {
        .name = "test",
        .rate_hz = 100,
        .seconds = 3,
        .rows_seconds = 2,
        .tempo = {&(TempoPoint){.crotchet_bpm = 90, .metre = {3, 4}}, 1, true},
        .markers = {(Marker[]){{0, "intro", false}, {50, "hit", true}}, 2, false},
        .stems = (DawStem[]){{"1", "test.1.wav", {0}},
                             {"2", "test.2.wav", {0}},
                             {"3", "test.3.wav", {0}},
                             {"4", "test.4.wav", {0}}},
        .stem_count = 4,
        .parts = {{"notes", {(MidiMessage[]){{0, 0x90, 60, 9}, {9, 0x80, 60, 0}}, 2, 9}}},
        .ticks_per_crotchet = 960};
    ReaperUpdate first = reaper_update(input, &song, "/");
    bool is_taken = !first.obstacle.size;
    ReaperUpdate second = reaper_update(buffer_span(&first.text), &song, "/");
    assert(!is_taken || !second.obstacle.size);
    reaper_update_free(&first);
    reaper_update_free(&second);
    return is_taken;
}

bool fuzz_replay(Span input) {
    Buffer text = {0};
    Report report = {0};
    buffer_append_span(&text, input);
    Replay *replay = replay_parse(&text, "fuzz.replay", &report);
    buffer_free(&text);
    if (!judged(replay, &report))
        return false;
    Recorder recorder = {.clock = replay->clock};
    for (int i = 0; i < replay->save_count; i++)
        recorder_add_save(&recorder, replay->saves[i].file_name, &replay->saves[i].data);
    for (int64_t number = 0; number <= replay->frame_count && number <= REPLAY_FRAMES; number++)
        recorder_add_frame(&recorder, number, replay_play(replay, number));
    recorder_write(&recorder, replay->seed, replay->cart_fingerprint, &text);
    replay_free(replay_parse(&text, "again", &report));
    expect_no_errors(&report);
    buffer_free(&text);
    recorder_free(&recorder);
    replay_free(replay);
    return true;
}

static bool read_save(Span input) {
    SaveData save = {0}, again = {0};
    Report report = {0};
    if (!judged(save_parse(input, "fuzz", &save, &report) == SAVE_OK, &report))
        return false;
    Buffer text = {0};
    save_write(&save, &text);
    save_parse(buffer_span(&text), "again", &again, &report);
    expect_no_errors(&report);
    assert(again.count == save.count);
    for (size_t i = 0; i < save.count; i++)
        assert(strcmp(save.entries[i].value, again.entries[i].value) == 0);
    buffer_free(&text);
    save_free(&save);
    save_free(&again);
    return true;
}

static bool read_settings(Span input) {
    Settings old, again;
    Report report = {0};
    if (!judged(settings_parse(input, "fuzz", NULL, &old, &report), &report))
        return false;
    Settings changed = old;
    changed.volume = (old.volume + 1) % SETTINGS_VOLUME_MAX;
    settings_bind(&changed, LAYOUT_KEYS_1, BUTTON_O, "q");
    Buffer text = {0};
    settings_write(&changed, &old, input, &text);
    settings_parse(buffer_span(&text), "again", NULL, &again, &report);
    expect_no_errors(&report);
    assert(again.volume == changed.volume && again.fullscreen == changed.fullscreen);
    assert(strcmp(again.bindings[LAYOUT_KEYS_1][BUTTON_O].names[0], "q") == 0);
    buffer_free(&text);
    return true;
}

bool fuzz_stored(Span input) {
    return read_save(input) || read_settings(input);
}

/* The input is the code of a .p8.png. Its start is repeated as the data. It is also read as a
   .p8.rom of code alone. */
bool fuzz_p8_code(Span input) {
    static const uint8_t LABEL[128 * 128];
    enum { CODE_SIZE = P8_IMAGE_SIZE - P8_ROM_SIZE };
    uint8_t *image = memory_new(P8_IMAGE_SIZE, 1);
    size_t size = input.size < CODE_SIZE ? input.size : CODE_SIZE;
    memcpy(image + P8_ROM_SIZE, input.data, size);
    memcpy(image + P8_ROM_SIZE - size, input.data, size);
    Buffer text = {0};
    Report report = {0};
    bool ok = judged(p8_image_to_text(image, LABEL, P8_VERSION, &text, "fuzz", &report), &report);
    if (ok)
        expect_rom(buffer_span(&text), image);
    buffer_truncate(&text, 0);
    judged(p8_rom_to_text(input, &text, "fuzz.p8.rom", &report), &report);
    buffer_free(&text);
    free(image);
    return ok;
}

void make_p8_code_samples(Corpus *samples) {
    static const char OLD[] = ":c:\0\0\x08\0\0\x0d\x0e\x00+\x01\x3c\x24";
    static const char NEW[] = "\0pxa\0\x06\0\x10\x0f\x1f\x3d\x06\x07\xff\xff\xff";
    corpus_add(samples, span_of("function _draw()\n cls(1) ?\"\x8e\"\nend\n-->8\n__gfx__\n"));
    corpus_add(samples, (Span){OLD, sizeof OLD - 1});
    corpus_add(samples, (Span){NEW, sizeof NEW - 1});
}

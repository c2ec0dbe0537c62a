#include "session/load_sounds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/mixer/bank.h"
#include "audio/song/file.h"
#include "audio/song/key.h"
#include "audio/song/settings.h"
#include "audio/song/tempo_map.h"
#include "base/memory.h"
#include "decode/audio_read.h"
#include "decode/origin.h"

typedef struct Loader {
    const Cart *cart;
    Report *report;
    bool with_recordings, checks_music;
    MusicalKey key;
    SoundBank *bank;
    NameIndex sources, recordings; /* the places of the cart's files, by their stems */
    NameIndex sources_in_any_case;
    AudioReading reading;
} Loader;

static bool is_source(const CartFile *file) {
    return file->kind == FILE_SONG || file->kind == FILE_SOUND;
}

/* Other kinds of file have these endings too, so the content decides. */
static bool is_recording(const CartFile *file) {
    static const char SHARED_ENDINGS[] =
        ".snd .voc .iff .svx .8svx .sf .ircam .nist .sph .paf .pvf "
        ".avr .htk .sds .xi .wve .mpc .mat";
    return file->kind == FILE_RECORDING || (file_ending_is_among(file->name, SHARED_ENDINGS) &&
                                            audio_is_recognised(buffer_span(&file->bytes)));
}

/* A master often has a preview or a DAW's own file beside it. These formats play before those. */
static bool has_main_format(const CartFile *file) {
    return file_ending_is_among(file->name, ".wav .flac .ogg");
}

static Song *parse_song(const CartFile *file, Report *report) {
    return song_parse(buffer_span(&file->bytes), cart_file_start(file), file->kind == FILE_SOUND,
                      report);
}

static Where setting_place(const CartFile *file, const Song *song, const char *key) {
    return (Where){file->path,
                   song->setting_lines[setting_find(SONG_SETTINGS, span_of(key)) - SONG_SETTINGS]};
}

static bool claim_name(Loader *loader, const CartFile *file) {
    const Cart *cart = loader->cart;
    Where where = {cart->path, file->cart_line};
    Span name = file_stem(file->name);
    /* A file on its own is never played by name. */
    if (file->cart_line && strspn(name.data, "0123456789") >= name.size)
        return report_error(loader->report, where,
                            "the name of '%s' is all digits, like a numbered sound's; put a letter "
                            "in it",
                            file->name);
    NameIndex *taken = is_source(file) ? &loader->sources : &loader->recordings;
    int other = names_find(taken, name), place = (int)(file - cart->files);
    if (other >= 0)
        return report_error(loader->report, where,
                            "'%s' and '%s' are both called '%.*s'; rename one",
                            cart->files[other].name, file->name, SPAN_QUOTE(name));
    names_set(taken, name, place);
    if (is_source(file))
        names_set(&loader->sources_in_any_case, name, place);
    return true;
}

static void add_song(Loader *loader, const CartFile *file) {
    Sound *sound = bank_add(loader->bank, file_stem(file->name));
    Song *song = sound->song = parse_song(file, loader->report);
    sound->song_file = span_copy(span_of(file->name));
    if (!song)
        return;
    if (loader->checks_music)
        song_check(song, loader->key, file->path, loader->report);
    if (!wave_set_add(&loader->bank->waves, song))
        report_error(loader->report, cart_file_start(file),
                     "with this file the cart passes the limit of %d different drawn cycles",
                     DRAWN_WAVES_MAX);
    if (song->mix.group[0] &&
        (sound->group = bank_add_group(loader->bank, span_of(song->mix.group))) < 0)
        report_error(loader->report, setting_place(file, song, "group"),
                     "with '%s' the cart passes the limit of %d groups", song->mix.group,
                     GROUPS_MAX);
}

static void add_recording(Loader *loader, const CartFile *file) {
    int other = names_find(&loader->recordings, file_stem(file->name));
    if (other >= 0 && !has_main_format(file)) {
        report_warning(loader->report, where_file(file->path),
                       "'%s' has the same name, and plays instead; rename or remove one",
                       loader->cart->files[other].name);
    } else if (claim_name(loader, file)) {
        Sound *sound = bank_add(loader->bank, file_stem(file->name));
        sound->recording_file = span_copy(span_of(file->name));
        sound->recording = audio_read(buffer_span(&file->bytes), &loader->reading,
                                      cart_file_start(file), loader->report);
    }
}

static bool gets_gain_twice(const Song *song) {
    return song->mix.gain_db != 0 && isnan(song->mix.recording_gain_db);
}

static void match_recordings(const Loader *loader, const CartFile *source) {
    const Sound *sound = &loader->bank->sounds[bank_find(loader->bank, file_stem(source->name))];
    const Song *song = sound->song;
    for (int variant = 0; variant < (int)song_variant_count(song); variant++) {
        Recording *recording = bank_recording(loader->bank, sound, variant);
        if (!recording)
            continue;
        recording_borrow_loop(recording, song, variant);
        if (song_loop_end(song) < song_place_count(song) && !recording->has_ending)
            report_warning(loader->report, cart_file_start(source),
                           "its recording lacks the ending, so audio.finish() stops it at the "
                           "loop's end; export it without --loop");
        if (song->loop_to && !recording->loop_end)
            report_warning(loader->report, cart_file_start(source),
                           "its recording lasts %.3f s, so that loops as a whole; give it loop "
                           "points, or make it at least %.3f s long",
                           (double)recording->frame_count / recording->rate_hz,
                           (double)song_extent(song, variant, recording->rate_hz).end /
                               recording->rate_hz);
    }
    if (loader->checks_music && sound->recording && gets_gain_twice(song))
        report_warning(
            loader->report, setting_place(source, song, "gain_db"),
            "an export has this gain in it already, and the recording that stands in "
            "gets it again; add 'recording_gain_db: 0', or the gain that it should have");
}

/* The source would play on, with nothing to tell its designer why. */
static void warn_of_idle_master(const Loader *loader, const CartFile *file) {
    Span name = file_stem(file->name);
    if (file_ending_is_among(file->name, ".m4a .aac .wma"))
        report_warning(loader->report, where_file(file->path),
                       "this kind of sound file cannot be played; save it as WAV, FLAC or Ogg");
    int source = names_find(&loader->sources_in_any_case, name);
    if (source >= 0 && names_find(&loader->sources, name) < 0 && is_recording(file))
        report_warning(loader->report, where_file(file->path),
                       "this does not stand in for '%.*s'; give it the same letter case",
                       SPAN_QUOTE(file_stem(loader->cart->files[source].name)));
}

/* Of the recordings with one name, the earliest rank plays. */
typedef enum Rank { RANK_MAIN_FORMAT, RANK_OTHER_FORMAT, RANK_OWN_EXPORT, RANK_UNHEARD } Rank;

/* A wildcard takes in exports unasked, so one plays only where it hides nothing of its source. */
static Rank rank_of(const Loader *loader, const CartFile *file) {
    if (!is_recording(file))
        return RANK_UNHEARD;
    Span name = origin_source_name(file->name);
    int source = bank_find(loader->bank, name);
    const Song *song = source < 0 ? NULL : loader->bank->sounds[source].song;
    Kinship kinship = song ? origin_compare(buffer_span(&file->bytes), name, song) : NOT_ITS_EXPORT;
    if (kinship == NOT_ITS_EXPORT)
        return has_main_format(file) ? RANK_MAIN_FORMAT : RANK_OTHER_FORMAT;
    bool hides_nothing =
        kinship == CURRENT_EXPORT && song_variant_count(song) == 1 && !gets_gain_twice(song);
    return hides_nothing ? RANK_OWN_EXPORT : RANK_UNHEARD;
}

static void add_recordings(Loader *loader) {
    const Cart *cart = loader->cart;
    Rank *ranks = memory_new(cart->file_count, sizeof *ranks);
    for (size_t i = 0; i < cart->file_count; i++)
        ranks[i] = rank_of(loader, &cart->files[i]);
    for (Rank rank = 0; rank < RANK_UNHEARD; rank++)
        for (size_t i = 0; i < cart->file_count; i++)
            if (ranks[i] == rank &&
                (rank != RANK_OWN_EXPORT ||
                 names_find(&loader->recordings, file_stem(cart->files[i].name)) < 0))
                add_recording(loader, &cart->files[i]);
    free(ranks);
}

static void add_groups(const Loader *loader) {
    const Cart *cart = loader->cart;
    for (const NamedGroupMix *saved = cart->groups; saved < cart->groups + cart->group_count;
         saved++) {
        int group = bank_add_group(loader->bank, span_of(saved->name));
        if (group >= 0)
            loader->bank->mixes[group] = saved->mix;
        else
            report_warning(loader->report, (Where){cart->path, saved->line},
                           "with '%s' the cart passes the limit of %d groups", saved->name,
                           GROUPS_MAX);
    }
}

static bool add_files(Loader *loader) {
    const Cart *cart = loader->cart;
    int errors_before = loader->report->error_count;
    if (cart->key && loader->checks_music)
        key_parse(span_of(cart->key), (Where){cart->path, cart->key_line}, &loader->key,
                  loader->report);
    for (size_t i = 0; i < cart->file_count; i++)
        if (is_source(&cart->files[i]) && claim_name(loader, &cart->files[i]))
            add_song(loader, &cart->files[i]);
    add_groups(loader);
    if (loader->with_recordings)
        add_recordings(loader);
    bank_sort(loader->bank);
    return loader->report->error_count == errors_before;
}

static SoundBank *load(Loader loader) {
    const Cart *cart = loader.cart;
    loader.bank = bank_new();
    loader.sources_in_any_case.ignores_case = true;
    bool ok = add_files(&loader);
    for (size_t i = 0; ok && i < cart->file_count; i++)
        if (is_source(&cart->files[i]))
            match_recordings(&loader, &cart->files[i]);
        else if (loader.with_recordings)
            warn_of_idle_master(&loader, &cart->files[i]);
    names_free(&loader.sources);
    names_free(&loader.recordings);
    names_free(&loader.sources_in_any_case);
    if (ok)
        return loader.bank;
    bank_free(loader.bank);
    return NULL;
}

SoundBank *sounds_load(const Cart *cart, Report *report) {
    return load((Loader){.cart = cart, .report = report, .with_recordings = true});
}

SoundBank *sounds_load_in_place(const Cart *cart, Report *report) {
    return load((Loader){
        .cart = cart, .report = report, .with_recordings = true, .reading.borrows_bytes = true});
}

SoundBank *sounds_load_sources(const Cart *cart, Report *report) {
    return load((Loader){.cart = cart, .report = report});
}

SoundBank *sounds_load_alone(CartFile *file, Report *report) {
    return sounds_load_sources(&(Cart){.path = file->path, .files = file, .file_count = 1}, report);
}

void sounds_free(SoundBank *bank) {
    bank_free(bank);
}

void sounds_check(const Cart *cart, Report *report) {
    bank_free(load((Loader){.cart = cart,
                            .report = report,
                            .with_recordings = true,
                            .checks_music = true,
                            .reading = {.borrows_bytes = true, .is_thorough = true}}));
}

bool sound_describe(const CartFile *file, Buffer *out, Report *report) {
    if (is_recording(file))
        return audio_describe(buffer_span(&file->bytes), cart_file_start(file), out, report);
    Song *song = is_source(file) ? parse_song(file, report) : NULL;
    if (!song)
        return false;
    song_describe(song, out);
    song_free(song);
    return true;
}

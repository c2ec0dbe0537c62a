#include "export/numbered.h"

#include <stdlib.h>
#include <string.h>

#include "audio/numbered/to_song.h"
#include "cart/p8/p8.h"

typedef struct Adder {
    SoundBank *bank;
    const Cart *cart;
    const ExportOptions *options;
    Report *report;
} Adder;

bool numbered_is_named(const ExportOptions *options) {
    return options->name && strspn(options->name, "0123456789") == strlen(options->name);
}

/* Every cart has the same numbers, so those of several carts take the cart's name too. */
static char *name_of(const Adder *adder, NumberedTake take) {
    Span stem = file_stem(adder->cart->path);
    stem.size -= span_ends_with(stem, ".p8") ? strlen(".p8") : 0;
    bool is_shared = adder->options->input_count > 1;
    return text_printf("%.*s%s%s-%02d", is_shared ? (int)stem.size : 0, stem.data,
                       is_shared ? "-" : "", take.is_song ? "music" : "sfx", take.number);
}

static bool add(const Adder *adder, NumberedTake take) {
    const ExportOptions *options = adder->options;
    bool as_exported =
        !options->clean && !options->loop && options->repeat == 1 && options->format != EXPORT_MIDI;
    char *name = name_of(adder, take);
    Sound *sound = bank_add(adder->bank, span_of(name));
    free(name);
    Where where = where_file(adder->cart->path);
    if (sound->song)
        return report_error(adder->report, where,
                            "'%s' is also the name of a numbered sound's export; rename it",
                            sound->name);
    sound->song = numbered_to_song(take, as_exported ? NUMBERED_AS_EXPORTED : NUMBERED_AS_WRITTEN);
    sound->numbered = take;
    if (options->clean)
        numbered_warn_of_losses(take, where_file(sound->name), adder->report);
    return !options->clean || wave_set_add(&adder->bank->waves, sound->song) ||
           report_error(adder->report, where,
                        "with '%s' the cart passes the limit of %d different drawn cycles",
                        sound->name, DRAWN_WAVES_MAX);
}

/* A song starts at each pattern that no earlier song reaches. */
static uint64_t find_songs(const NumberedData *data) {
    uint64_t songs = 0, reached = 0;
    for (int first = 0; first < NUMBERED_COUNT; first++) {
        if (reached >> first & 1 || !numbered_is_audible((NumberedTake){data, true, first}))
            continue;
        songs |= (uint64_t)1 << first;
        NumberedOrder order = numbered_order(data, first);
        for (int i = 0; i < order.count; i++)
            reached |= (uint64_t)1 << order.patterns[i];
    }
    return songs;
}

static uint64_t find_sounds(const NumberedData *data) {
    uint64_t sounds = 0;
    for (int number = 0; number < NUMBERED_COUNT; number++)
        sounds |= (uint64_t)numbered_is_audible((NumberedTake){data, false, number}) << number;
    return sounds;
}

static bool refuse_number(const Adder *adder, uint64_t choices) {
    const ExportOptions *options = adder->options;
    Buffer list = {0};
    for (int number = 0; number < NUMBERED_COUNT; number++)
        if (choices >> number & 1)
            buffer_printf(&list, "%s%d", list.size ? ", " : "", number);
    report_error(adder->report, where_file(adder->cart->path), "there is no %s %.20s; %s%s",
                 options->names_song ? "song at pattern" : "sound", options->name,
                 !list.size            ? "the cart has none with a number"
                 : options->names_song ? "its songs start at "
                                       : "it has ",
                 buffer_text(&list));
    buffer_free(&list);
    return false;
}

bool numbered_add(SoundBank *bank, const Cart *cart, const ExportOptions *options, Report *report) {
    Adder adder = {bank, cart, options, report};
    const NumberedData *data = p8_sound_data(&cart->data);
    if (numbered_is_named(options)) {
        int64_t number;
        if (!span_to_int(span_of(options->name), &number) || number >= NUMBERED_COUNT ||
            !numbered_is_audible((NumberedTake){data, options->names_song, (int)number}))
            return refuse_number(&adder, (options->names_song ? find_songs : find_sounds)(data));
        return add(&adder, (NumberedTake){data, options->names_song, (int)number});
    }
    bool ok = true;
    for (int is_song = 0; is_song <= 1 && !options->name; is_song++) {
        uint64_t found = (is_song ? find_songs : find_sounds)(data);
        for (int number = 0; number < NUMBERED_COUNT && ok; number++)
            ok = !(found >> number & 1) || add(&adder, (NumberedTake){data, is_song, number});
    }
    bank_sort(bank);
    return ok;
}

ExportOptions numbered_options(const ExportOptions *options) {
    ExportOptions numbered = *options;
    numbered.mono = true;
    if (!options->has_rate)
        numbered.rate_hz = NUMBERED_RATE_HZ;
    return numbered;
}

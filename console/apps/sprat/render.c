#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/sprat/render.h"
#include "audio/song/song.h"
#include "base/choices.h"
#include "base/memory.h"
#include "disk/overwrite.h"

enum {
    SOUND = OPTION_ID_FIRST,
    SONG,
    ALL,
    VARIANT,
    FORMAT,
    RATE,
    BITS,
    MONO,
    STEMS,
    LOOP,
    REPEAT,
    FADE,
    LUFS,
    REPLAY,
    WATCH,
    FORCE,
    CLEAN,
    BY,
    DRY,
    CHANNELS,
    SPLIT,
    DITHER,
    GROUPS,
};

enum { REPEAT_MAX = 10000000 };

#define FLAG(id) (1u << ((id)-OPTION_ID_FIRST))

static const CommandOption OPTIONS[] = {
    {"out", 'o', "OUT", "the file; a folder with --all, --stems, --split or several inputs"},
    {"sound", SOUND, "NAME", "one of a cart's sounds, by name or number"},
    {"song", SONG, "NAME", "one of a cart's songs, by name or first pattern"},
    {"all", ALL, NULL, "every song and sound of a cart"},
    {"variant", VARIANT, "N", "that variant of a sound (a file: the first; a folder: each)"},
    {"format", FORMAT, "NAME",
     "wav, flac, ogg, opus, mp3, mid, png or dawproject, when OUT does not say"},
    {"rate", RATE, "HZ", "samples a second (44100; Opus: 48000; numbered sounds: 22050)"},
    {"bits", BITS, "N", "16, 24, or 32 for float (16)"},
    {"dither", DITHER, NULL, "hide the rounding to 16 bits in faint noise"},
    {"mono", MONO, NULL, "one channel"},
    {"stems", STEMS, NULL, "also a file for each channel, and a Reaper project"},
    {"by", BY, "WHAT", "stems by channel, name or instrument; the last two skip silent ones"},
    {"dry", DRY, NULL, "without echoes; stems get a file of them"},
    {"groups", GROUPS, NULL, "with the volume, reverb and low-pass that the cart saves for groups"},
    {"channels", CHANNELS, "LIST", "only those channels, as in 1,3"},
    {"split", SPLIT, NULL, "the intro, a seamless loop and the ending, each in a file"},
    {"loop", LOOP, NULL, "a seamless loop, with loop points"},
    {"repeat", REPEAT, "N", "play the loop N times in all (1)"},
    {"fade", FADE, "SECONDS", "fade out over the last SECONDS"},
    {"lufs", LUFS, "N", "reach that loudness, with one gain for all the files"},
    {"clean", CLEAN, NULL, "play numbered sounds with the clean voices"},
    {"replay", REPLAY, "F", "a Reaper project of what sounded in that play of the cart"},
    {"watch", WATCH, NULL, "render again whenever an input is saved"},
    {"force", FORCE, NULL, "replace files that Sprat did not write, or that have changed since"},
    {0},
};

/* Returns the ExportFormat, or -1. */
static int find_format(Span name) {
    for (int format = 0; EXPORT_FORMAT_NAMES[format]; format++)
        if (span_is(name, EXPORT_FORMAT_NAMES[format]))
            return format;
    return span_is(name, "midi") ? EXPORT_MIDI : span_is(name, "oga") ? EXPORT_OGG : -1;
}

static bool read_int(Arguments *arguments, int low, int high, int *value) {
    int64_t number;
    if (!arguments_int(arguments, low, high, &number))
        return false;
    *value = (int)number;
    return true;
}

static bool read_format(Arguments *arguments, ExportOptions *options) {
    Choices choices = {.word = span_of(arguments->value)};
    choices_add_all(&choices, EXPORT_FORMAT_NAMES);
    if (find_format(choices.word) < 0)
        return !usage_error(arguments, "there is no format '%s'; %s", arguments->value,
                            choices_advice(&choices).text);
    options->format = (ExportFormat)find_format(choices.word);
    return true;
}

static bool read_bits(Arguments *arguments, ExportOptions *options) {
    int64_t bits;
    if (!span_to_int(span_of(arguments->value), &bits) || (bits != 16 && bits != 24 && bits != 32))
        return !usage_error(arguments, "--bits is '%s'; use 16, 24 or 32", arguments->value);
    options->bits = (int)bits;
    return true;
}

static bool read_by(Arguments *arguments, ExportOptions *options) {
    Choices choices = {.word = span_of(arguments->value)};
    choices_add_all(&choices, STEMS_BY_NAMES);
    for (options->stems_by = 0; STEMS_BY_NAMES[options->stems_by]; options->stems_by++)
        if (span_is(choices.word, STEMS_BY_NAMES[options->stems_by]))
            return true;
    return !usage_error(arguments, "stems cannot go by '%s'; %s", arguments->value,
                        choices_advice(&choices).text);
}

static bool read_channels(Arguments *arguments, ExportOptions *options) {
    Span rest = span_of(arguments->value), word;
    options->silenced = ALL_CHANNELS;
    for (bool has_more = true; has_more;) {
        int64_t number;
        has_more = span_take_until(&rest, ',', &word);
        if (!span_to_int(span_trim(word), &number) || number < 1 || number > SONG_CHANNELS)
            return !usage_error(arguments, "--channels is '%s'; use numbers from 1 to 4, as in 1,3",
                                arguments->value);
        options->silenced &= ~(1u << (number - 1));
    }
    return true;
}

static bool read_value(Arguments *arguments, int id, Render *render) {
    ExportOptions *options = &render->options;
    if (!arguments->value[0])
        return !usage_error(arguments, "--%s needs a value (%s)", arguments->option->name,
                            arguments->option->value);
    switch (id) {
    case VARIANT:
        return read_int(arguments, 1, SONG_PATTERNS_MAX, &options->variant);
    case FORMAT:
        return read_format(arguments, options);
    case RATE:
        return read_int(arguments, EXPORT_RATE_MIN_HZ, EXPORT_RATE_MAX_HZ, &options->rate_hz);
    case BITS:
        return read_bits(arguments, options);
    case BY:
        return read_by(arguments, options);
    case CHANNELS:
        return read_channels(arguments, options);
    case REPEAT:
        return read_int(arguments, 1, REPEAT_MAX, &options->repeat);
    case FADE:
        return arguments_double(arguments, 0, EXPORT_SECONDS_MAX, &options->fade_seconds);
    case LUFS:
        return arguments_double(arguments, -60, 0, &options->lufs);
    default:
        *(id == 'o'      ? &options->out
          : id == REPLAY ? &render->replay_path
                         : &options->name) = arguments->value;
        return true;
    }
}

/* Returns true, after saying so, if any of the options in `unwanted` was given. */
static bool refuses(Arguments *arguments, unsigned unwanted, const char *what) {
    for (const CommandOption *option = OPTIONS; option->name; option++)
        if (option->id >= OPTION_ID_FIRST && unwanted & FLAG(option->id))
            return usage_error(arguments, "--%s does not go with %s", option->name, what);
    return false;
}

static bool has_lone_file(const ExportOptions *options) {
    for (int i = 0; i < options->input_count; i++)
        if (!file_is_cart(options->inputs[i]))
            return true;
    return false;
}

static bool options_agree(Arguments *arguments, unsigned given, const ExportOptions *options) {
    const unsigned of_samples =
        FLAG(RATE) | FLAG(MONO) | FLAG(FADE) | FLAG(LUFS) | FLAG(DRY) | FLAG(GROUPS);
    const unsigned of_sounds = FLAG(SOUND) | FLAG(SONG) | FLAG(ALL) | FLAG(VARIANT) | FLAG(STEMS) |
                               FLAG(LOOP) | FLAG(REPEAT) | FLAG(FADE) | FLAG(LUFS) | FLAG(WATCH) |
                               FLAG(CLEAN) | FLAG(BY) | FLAG(DRY) | FLAG(CHANNELS) | FLAG(SPLIT) |
                               FLAG(GROUPS);
    const unsigned of_files =
        FLAG(STEMS) | FLAG(BY) | FLAG(BITS) | FLAG(DITHER) | FLAG(SPLIT) | FLAG(REPLAY);
    ExportFormat format = options->format;
    const struct {
        bool applies;
        unsigned unwanted;
        const char *what;
    } RULES[] = {
        {has_lone_file(options), FLAG(GROUPS),
         "a song or sound on its own; name its cart, and --song or --sound"},
        {given & FLAG(ALL), FLAG(SOUND) | FLAG(SONG), "--all"},
        {given & FLAG(SOUND), FLAG(SONG), "--sound; use --all, or render twice"},
        {given & FLAG(LOOP), FLAG(FADE), "--loop, which has no end to fade"},
        {given & FLAG(REPLAY), of_sounds, "--replay"},
        {given & FLAG(SPLIT), FLAG(FADE) | FLAG(REPEAT), "--split, whose loop has no end"},
        {format == EXPORT_MIDI || format == EXPORT_PNG, of_files, "this format; use wav or flac"},
        {format == EXPORT_DAWPROJECT, FLAG(SPLIT) | FLAG(REPLAY), "a .dawproject; use wav or flac"},
        {format == EXPORT_MIDI, of_samples, "MIDI, which holds notes and not samples"},
        {format >= EXPORT_OGG && format <= EXPORT_MP3, FLAG(BITS) | FLAG(DITHER),
         "Ogg, Opus or MP3, which have no bit depth"},
        {options->bits != 16, FLAG(DITHER), "more than 16 bits, which need none"},
        {options->format == EXPORT_FLAC && options->bits == 32, FLAG(BITS),
         "FLAC at 32; use 16 or 24, or a WAV"},
    };
    for (size_t i = 0; i < COUNT_OF(RULES); i++)
        if (RULES[i].applies && refuses(arguments, given & RULES[i].unwanted, RULES[i].what))
            return false;
    return true;
}

static int check_ending(Arguments *arguments, unsigned given, const ExportOptions *options) {
    const char *out = options->out, *ending = file_ending(out);
    if (options->out_is_folder && ending_is_known(out) && !file_is_folder(out))
        return usage_error(arguments,
                           "this writes several files, so OUT cannot end in %s; name a folder%s, "
                           "and choose a format such as flac with --format",
                           ending, given & FLAG(REPLAY) ? " or a .rpp" : "");
    /* The export refuses a source's name itself, and can tell whether it is an input's. */
    if (options->out_is_folder || given & FLAG(REPLAY) || ending_is_source(out) ||
        ending_fits(out, ".wav .flac .ogg .oga .opus .mp3 .mid .midi .png .dawproject") ||
        (given & FLAG(FORMAT) && !ending_is_known(out)))
        return EXIT_OK;
    return usage_error(
        arguments,
        "OUT cannot end in %s; use .wav, .flac, .ogg, .opus, .mp3, .mid, .png or .dawproject, or a "
        "folder with --stems for a Reaper project",
        ending);
}

static int read_destination(Arguments *arguments, unsigned given, ExportOptions *options) {
    const char *base = file_base_name(options->out);
    Span ending = span_of(file_ending(base));
    ending = span_skip(ending, ending.size ? 1 : 0);
    /* A .dawproject holds its stems. */
    unsigned of_folders =
        FLAG(ALL) | (span_is(ending, "dawproject") ? 0 : FLAG(STEMS) | FLAG(BY) | FLAG(SPLIT));
    options->out_is_folder = given & FLAG(REPLAY)
                                 ? !span_is(ending, "rpp")
                                 : given & of_folders || options->input_count > 1 || !base[0] ||
                                       file_is_folder(options->out);
    if (find_format(ending) >= 0)
        options->format = (ExportFormat)find_format(ending);
    if (strcmp(options->out, "-") == 0)
        return usage_error(arguments, "OUT cannot be standard output; name a file");
    return check_ending(arguments, given, options);
}

static int read_arguments(Arguments *arguments, Render *render) {
    ExportOptions *options = &render->options;
    unsigned given = 0;
    for (int id; (id = arguments_next(arguments)) != OPTION_END;) {
        if (id == OPTION_BAD || (arguments->option->value && !read_value(arguments, id, render)))
            return EXIT_USAGE;
        given |= id >= OPTION_ID_FIRST ? FLAG(id) : 0;
    }
    options->inputs = arguments->operands;
    options->input_count = arguments->operand_count;
    options->mono = given & FLAG(MONO);
    options->stems = given & (FLAG(STEMS) | FLAG(BY));
    options->groups = given & FLAG(GROUPS);
    options->dry = given & FLAG(DRY);
    options->split = given & FLAG(SPLIT);
    options->dither = given & FLAG(DITHER);
    options->loop = given & (FLAG(LOOP) | FLAG(SPLIT));
    options->force = options->replaces_project = given & FLAG(FORCE);
    options->clean = given & FLAG(CLEAN);
    options->has_rate = given & FLAG(RATE);
    options->names_song = given & FLAG(SONG);
    render->watches = given & FLAG(WATCH);
    if (!options->input_count)
        return usage_error(arguments, "name a .song, .sfx, .cart, .p8 or .p8.png file");
    if (!options->out)
        return usage_error(arguments, "say where to write, as in -o out.wav");
    if (render->replay_path && (options->input_count > 1 || !file_is_cart(options->inputs[0])))
        return usage_error(arguments, "--replay needs the one cart that was played");
    for (int i = 0; i < options->input_count; i++)
        if (file_is_cart(options->inputs[i]) && file_exists(options->inputs[i]) && !options->name &&
            !(given & (FLAG(ALL) | FLAG(REPLAY))))
            return usage_error(arguments,
                               "say what to take from %s: --song NAME, --sound NAME or --all",
                               options->inputs[i]);
    if (read_destination(arguments, given, options) != EXIT_OK)
        return EXIT_USAGE;
    if (options->format == EXPORT_OPUS && !options->has_rate) {
        options->rate_hz = OPUS_RATE_HZ;
        options->has_rate = true;
    }
    if (options->format == EXPORT_DAWPROJECT && !(given & FLAG(BY)))
        options->stems_by = STEMS_BY_NAME;
    return options_agree(arguments, given, options) ? EXIT_OK : EXIT_USAGE;
}

static int run(Arguments *arguments) {
    Render render = {.options = {.rate_hz = 44100, .bits = 16, .repeat = 1, .lufs = NAN}};
    int code = read_arguments(arguments, &render);
    return code == EXIT_OK ? render_run(&render) : code;
}

const Command COMMAND_RENDER = {"render", "FILE... -o OUT",
                                "Export songs and sounds as audio, MIDI, a project or a picture.",
                                OPTIONS, run};

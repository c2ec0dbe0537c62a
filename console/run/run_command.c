#include "run/run_command.h"

#include <stdlib.h>

#include "os/watchdog.h"
#include "text/language.h"

enum {
    /* These four are in the order of OutputKind. */
    SCREENSHOT = OPTION_ID_FIRST,
    GIF,
    WAV,
    RECORD,
    HEADLESS,
    FRAMES,
    PRESS,
    POINT,
    SEED,
    LANG,
    CHECK_TEXT,
    SCALE,
    REPLAY,
    SAVE_DIR,
    TIMEOUT,
    MONKEY,
    WATCH,
    FORCE,
};

enum { SCALE_MAX = 32, TIMEOUT_SECONDS_MAX = 86400, MONKEY_FRAMES = 18000 };

const CommandOption RUN_OPTIONS[] = {
    {"headless", HEADLESS, NULL, "open no window or device, and run at full speed"},
    {"frames", FRAMES, "N", "end after N frames of 1/60 s"},
    {"press", PRESS, "SPEC", "hold buttons on some frames: 10-20:right+o,30:x@2"},
    {"point", POINT, "SPEC", "hold the pointer on some frames: 5:64x32,6-7:64x32+left"},
    {"seed", SEED, "N", "seed the random numbers (headless: 0)"},
    {"lang", LANG, "CODE", "start in this language, such as pt-BR (headless: the cart's first)"},
    {"check-text", CHECK_TEXT, NULL, "report text that leaves the screen or its box, and exit 1"},
    {"screenshot", SCREENSHOT, "F.png", "save the last frame"},
    {"gif", GIF, "F.gif", "save the run as a GIF"},
    {"wav", WAV, "F.wav", "save the run's sound, as WAV or FLAC"},
    {"scale", SCALE, "N", "enlarge the window and saved pictures N times"},
    {"record", RECORD, "F", "save the run as a replay"},
    {"replay", REPLAY, "F", "play a replay, and report the first frame that differs"},
    {"monkey", MONKEY, NULL, "press buttons at random, and leave a replay of any error"},
    {"watch", WATCH, NULL, "take in each save: art and sound at once, code at the same moment"},
    {"save-dir", SAVE_DIR, "DIR", "keep save data in DIR (headless: none is read or kept)"},
    {"timeout", TIMEOUT, "SECONDS", "stop a frame that takes longer (headless: 10)"},
    {"force", FORCE, NULL, "replace files that Sprat did not write, or that have changed since"},
    {0},
};

static bool read_plan(Arguments *arguments, InputPlan *plan, bool is_pointer) {
    Span bad;
    if (input_plan_add(plan, span_of(arguments->value), is_pointer, &bad))
        return true;
    usage_error(arguments, "--%s cannot use '%.*s'; %s", arguments->option->name, SPAN_QUOTE(bad),
                is_pointer ? "write frames from 1, a place from 0x0 to 127x127, and any of left, "
                             "right and middle, as in 10-20:64x32+left"
                           : "write frames from 1 and any of left, right, up, down, o, x and "
                             "pause, as in 10-20:right+o,30:x@2");
    return false;
}

static bool read_output(Arguments *arguments, OutputKind kind, OutputOptions *outputs) {
    const char *path = outputs->paths[kind] = arguments->value;
    const char *endings = outputs_advise_ending(kind, path);
    return !endings || !usage_error(arguments, "--%s cannot write a %s file; use %s",
                                    arguments->option->name, file_ending(path), endings);
}

static bool read_option(Arguments *arguments, int id, RunOptions *options) {
    SessionOptions *session = &options->session;
    int64_t number = 0;
    bool ok = true;
    if (!arguments->value[0]) {
        usage_error(arguments, "--%s needs a value (%s)", arguments->option->name,
                    arguments->option->value);
        return false;
    }
    switch (id) {
    case FRAMES:
        session->has_frame_limit = true;
        return arguments_int(arguments, 0, INT32_MAX, &session->frame_limit);
    case PRESS:
    case POINT:
        return read_plan(arguments, &session->plan, id == POINT);
    case SEED:
        options->has_seed = ok = arguments_int(arguments, -INT64_MAX, INT64_MAX, &number);
        session->seed = (uint64_t)number;
        break;
    case LANG:
        session->language = arguments->value;
        if (!(ok = language_from_code(span_of(session->language), &(Language){0})))
            usage_error(arguments, "--lang takes a code such as fr, ja or pt-BR");
        break;
    case SCALE:
        ok = arguments_int(arguments, 1, SCALE_MAX, &number);
        options->outputs.scale = (int)number;
        break;
    case REPLAY:
        session->replay_path = arguments->value;
        break;
    case SAVE_DIR:
        options->save_folder = arguments->value;
        break;
    case TIMEOUT:
        return arguments_double(arguments, 0.01, TIMEOUT_SECONDS_MAX, &options->timeout_seconds);
    default:
        return read_output(arguments, (OutputKind)(id - SCREENSHOT), &options->outputs);
    }
    return ok;
}

static int read_arguments(Arguments *arguments, RunOptions *options, bool *headless) {
    for (int id; (id = arguments_next(arguments)) != OPTION_END;)
        if (id == HEADLESS)
            *headless = true;
        else if (id == CHECK_TEXT)
            options->session.check_text = true;
        else if (id == MONKEY)
            options->session.has_monkey = true;
        else if (id == FORCE)
            options->outputs.force = true;
        else if (id == WATCH)
            options->watches = true;
        else if (id == OPTION_BAD || !read_option(arguments, id, options))
            return EXIT_USAGE;
    if (options->is_exported && arguments->operand_count)
        return usage_error(arguments, "this plays its own game, and takes no file");
    if (options->bundle.size && options->watches)
        return usage_error(arguments, "the game is inside this program, so --watch has no files");
    if (!options->is_exported && arguments->operand_count != 1)
        return usage_error(arguments, "name one cart");
    SessionOptions *session = &options->session;
    if (session->replay_path && options->has_seed)
        return usage_error(arguments, "a replay holds its own seed; leave out --seed");
    if (session->replay_path && session->language)
        return usage_error(arguments, "a replay holds its own language; leave out --lang");
    if (session->replay_path && session->plan.count && !session->has_frame_limit)
        return usage_error(arguments, "a replay holds its own input; --press and --point act only "
                                      "after its end, so they need --frames");
    if (session->replay_path && session->has_monkey)
        return usage_error(arguments, "a replay holds its own input; leave out --monkey");
    bool has_files = session->replay_path != NULL;
    for (int kind = 0; kind < OUTPUT_COUNT; kind++)
        has_files |= options->outputs.paths[kind] != NULL;
    if (options->watches && has_files && !*headless)
        return usage_error(arguments, "--watch changes the cart as it plays, so in a window it "
                                      "takes no replay and writes no files; add --headless");
    if (session->has_monkey && *headless && !session->has_frame_limit) {
        session->has_frame_limit = true;
        session->frame_limit = MONKEY_FRAMES;
    }
    if (!options->is_exported)
        options->cart_path = arguments->operands[0];
    session->record = options->outputs.paths[OUTPUT_REPLAY] || session->has_monkey;
    session->keep_sound = options->outputs.paths[OUTPUT_WAV] != NULL;
    return EXIT_OK;
}

int run_command(Arguments *arguments, RunOptions options, RunWay *in_window) {
    options.observer = OUTPUT_WRITER;
    options.is_exported = options.cart_path != NULL;
    bool headless = false;
    int code = read_arguments(arguments, &options, &headless);
    if (code == EXIT_OK) {
        Report report = {0};
        (headless ? run_headless : in_window)(&options, &report);
        code = command_finish(&report, true);
    }
    free(options.session.plan.holds);
    watchdog_raise_signal();
    return code;
}

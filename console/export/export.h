/* Exports songs and sounds to files. docs/export.md gives the rules. */
#pragma once

#include "convert/sound/writer.h"
#include "export/stems.h"

enum { EXPORT_RATE_MIN_HZ = 8000, EXPORT_RATE_MAX_HZ = 384000 };

/* The first five are in the order of AudioFormat. */
typedef enum ExportFormat {
    EXPORT_WAV,
    EXPORT_FLAC,
    EXPORT_OGG,
    EXPORT_OPUS,
    EXPORT_MP3,
    EXPORT_MIDI,
    EXPORT_PNG,
    EXPORT_DAWPROJECT,
} ExportFormat;

/* By ExportFormat, ending with NULL. Each is also the ending of its files. */
extern const char *const EXPORT_FORMAT_NAMES[];

/* Any of these may be NULL. They are called one at a time, but not always on one thread. */
typedef struct ExportHost {
    void *context;
    /* Called often, with a file that is under way and the share of the whole export that is done.
     * Returning false ends it, and leaves the old files in place of those that are not finished. */
    bool (*progress)(void *context, const char *path, double done);
    /* A file is in place, or was left alone. */
    void (*finished)(void *context, const char *path, const char *summary);
    /* Is told, in place of an error, of each file that only `force` would replace. */
    void (*refused)(void *context, const char *path);
} ExportHost;

struct Cart;

typedef struct ExportOptions {
    char *const *inputs; /* songs, sounds and carts */
    int input_count;
    const struct Cart *cart; /* NULL, or what the one input holds, in place of its file */
    const char *name;        /* what to take from a cart; NULL for all */
    bool names_song;         /* if that is a number, whether it is a pattern's */
    int variant;             /* from 1; 0 is the first for a single file, and each in a folder */
    const char *out;
    bool out_is_folder;
    ExportFormat format;
    int rate_hz, bits, repeat;
    bool mono, stems, loop, dither;
    StemsBy stems_by;
    bool groups;       /* with the settings that the cart has saved for each one's group */
    bool dry;          /* without echoes; stems then get a file of them */
    bool split;        /* the intro, the loop and the ending, each in a file; `loop` must be set */
    unsigned silenced; /* a bit for each channel that is left out */
    bool force;        /* replace files that may hold the user's work */
    bool
        replaces_project; /* and a Reaper project of stems, which is otherwise brought up to date */
    bool has_rate, clean; /* for numbered sounds: `rate_hz` was asked for; use the clean voices */
    double fade_seconds;
    double lufs; /* NAN leaves the level alone */
    ExportHost host;
} ExportOptions;

/* Writes nothing unless every input reads and every output has a name of its own that it may take.
 */
void export_sounds(const ExportOptions *options, Report *report);

/* Changes whenever an input does, or a file that it includes. */
uint64_t export_fingerprint(const ExportOptions *options);

typedef struct Session Session;

/* How the host keeps an eye on a cart that runs for ever. Either may be NULL. */
typedef struct MockupGuard {
    void (*watch)(Session *session); /* with NULL before it closes */
    const char *(*should_stop)(void);
} MockupGuard;

/* Plays a replay of the one input, a cart, and writes a Reaper project of what sounded. `out` is
   the project, or a folder for it. */
void export_mockup(const ExportOptions *options, const char *replay_path, MockupGuard guard,
                   Report *report);

/* The files that a run leaves: its last picture, a GIF, its sound and its replay. */
#pragma once

#include "session/session.h"

typedef enum OutputKind {
    OUTPUT_SCREENSHOT,
    OUTPUT_GIF,
    OUTPUT_WAV,
    OUTPUT_REPLAY,
    OUTPUT_COUNT,
} OutputKind;

typedef struct OutputOptions {
    const char *paths[OUTPUT_COUNT]; /* NULL for those not wanted */
    int scale;                       /* of pictures; 0 is 1 */
    bool force;
} OutputOptions;

/* Returns NULL if that kind of output can have the path's ending, or else those that it can. A
 * source's name is left for outputs_open() to refuse. */
const char *outputs_advise_ending(OutputKind kind, const char *path);

typedef struct Outputs Outputs;

/* Finds out, before the cart runs, whether each file can be written and is none of the run's own
   inputs. Returns NULL after reporting. */
Outputs *outputs_open(const OutputOptions *options, const Session *session, const char *replay_path,
                      Report *report);
/* Call after each session_frame(). Returns false after reporting a failure. */
bool outputs_add_frame(Outputs *outputs);
/* Puts each complete file in place, even if the cart failed, and releases `outputs`. Those of a
   run that a failed write cut short replace no older file. */
void outputs_close(Outputs *outputs);

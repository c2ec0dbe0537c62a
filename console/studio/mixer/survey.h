/* The peak and loudness of every song, sound and recording of a bank, measured on a thread of its
   own. */
#pragma once

#include "audio/mixer/bank.h"

/* Without the file's gain, so that a change of that needs no new measurement. */
typedef struct Figures {
    double peak_db, lufs; /* both -INFINITY for silence */
} Figures;

typedef struct Survey Survey;

/* The bank must outlive it. Only the songs' mixer settings may change meanwhile. */
Survey *survey_start(const SoundBank *bank);
/* `survey` may be NULL. */
void survey_free(Survey *survey);
/* Of a sound's notes, or of its recording. Returns false until they are known. */
bool survey_figures(const Survey *survey, int sound, bool of_recording, Figures *figures);

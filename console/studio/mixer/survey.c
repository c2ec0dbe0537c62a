#include "studio/mixer/survey.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "export/bounce.h"
#include "export/meter.h"
#include "os/thread.h"

enum { RATE_HZ = 44100 };

struct Survey {
    const SoundBank *bank;
    Song *songs;      /* the bank's own, with no gain */
    Figures *figures; /* two for each sound */
    atomic_size_t done;
    atomic_bool is_cancelled;
    Thread *thread;
};

static void add_song(Survey *survey, const Song *song, Meter *meter) {
    BouncePlan plan = {.song = song,
                       .waves = &survey->bank->waves,
                       .rate_hz = RATE_HZ,
                       .sides = 2,
                       .passes = 1,
                       .gain = 1,
                       .unlimited = true};
    Bounce *bounce = bounce_new(&plan);
    for (StereoRun run; !survey->is_cancelled && (run = bounce_read(bounce)).count;)
        meter_add(meter, run);
    bounce_free(bounce);
}

static void add_recording(Survey *survey, const Recording *recording, Meter *meter) {
    Decoder *decoder = recording->samples ? NULL : recording->open_decoder(recording);
    float read[2 * BOUNCE_FRAMES], sides[2][BOUNCE_FRAMES];
    int channels = recording->channels;
    for (int64_t at = 0, count;
         at < recording->frame_count && !survey->is_cancelled && (decoder || recording->samples);
         at += count) {
        count = recording->frame_count - at < BOUNCE_FRAMES ? recording->frame_count - at
                                                            : BOUNCE_FRAMES;
        if (decoder)
            decoder->read(decoder, at, count, read);
        const float *samples = decoder ? read : recording->samples + at * channels;
        for (int64_t i = 0; i < count; i++) {
            sides[0][i] = samples[i * channels];
            sides[1][i] = samples[i * channels + channels - 1];
        }
        meter_add(meter, stereo_run(sides[0], sides[1], (size_t)count));
    }
    if (decoder)
        decoder->close(decoder);
}

static Figures measure(Survey *survey, size_t index, bool of_recording) {
    const Sound *sound = &survey->bank->sounds[index];
    Meter meter;
    Figures figures = {-INFINITY, -INFINITY};
    if (of_recording ? !sound->recording : !sound->song)
        return figures;
    meter_start(&meter, of_recording ? sound->recording->rate_hz : RATE_HZ, 2);
    if (of_recording)
        add_recording(survey, sound->recording, &meter);
    else
        add_song(survey, &survey->songs[index], &meter);
    meter_pad(&meter);
    meter_lufs(&meter, &figures.lufs);
    figures.peak_db = meter.peak > 0 ? gain_to_db(meter.peak) : -INFINITY;
    return figures;
}

static void work(void *context) {
    Survey *survey = context;
    for (size_t i = 0; i < 2 * survey->bank->count && !survey->is_cancelled; survey->done = ++i)
        survey->figures[i] = measure(survey, i / 2, i % 2);
}

Survey *survey_start(const SoundBank *bank) {
    Survey *survey = memory_new(1, sizeof *survey);
    survey->bank = bank;
    survey->songs = memory_new(bank->count, sizeof *survey->songs);
    survey->figures = memory_new(2 * bank->count, sizeof *survey->figures);
    for (size_t i = 0; i < bank->count; i++) {
        if (bank->sounds[i].song)
            survey->songs[i] = *bank->sounds[i].song;
        survey->songs[i].mix.gain_db = 0;
    }
    survey->thread = thread_start(work, survey);
    return survey;
}

void survey_free(Survey *survey) {
    if (!survey)
        return;
    survey->is_cancelled = true;
    thread_join(survey->thread);
    free(survey->songs);
    free(survey->figures);
    free(survey);
}

bool survey_figures(const Survey *survey, int sound, bool of_recording, Figures *figures) {
    size_t index = 2 * (size_t)sound + of_recording;
    if (index >= survey->done)
        return false;
    *figures = survey->figures[index];
    return true;
}

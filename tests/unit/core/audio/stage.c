#include "stage.h"

#include <math.h>

#include "audio/song/file.h"
#include "base/maths.h"
#include "base/memory.h"
#include "unit.h"

static const char SONG[] = "sprat song 1\nbpm: 300\nloop_to: 2\nchannel_pan: -1 1\n"
                           "instrument bell\nwave2: phaser\nrelease_ms: 200\necho_ms: 40\n"
                           "filter: lowpass\nfilter_sweep_octaves: 2\n"
                           "pattern a\nC-4 bell | C-3 saw 9 vibrato\n"
                           "pattern b\ncue top\nE-4 | G-3 . . slide | C-7 noise 8 fade-out\nG-4\n";
static const char SOUND[] = "sprat sound 1\nrow_ms: 170\ncopies: 16\nrandom_semitones: 3\n"
                            "release_ms: 50\nvariants: random\n"
                            "variant\nC-5 pulse 9 drop\nvariant\nC-4 noise\nE-5 organ 9 arpeggio\n";

static void add_song(SoundBank *bank, const char *name, const char *text) {
    Report report = {0};
    Song *song = song_parse(span_of(text), where_file(name), text == SOUND, &report);
    assert_string_equal(buffer_text(&report.errors), "");
    report_free(&report);
    bank_add(bank, span_of(name))->song = song;
    assert_true(wave_set_add(&bank->waves, song));
}

static void add_recording(SoundBank *bank, const char *name, int rate_hz) {
    enum { FRAMES = 3000 };
    Recording *recording = bank_add(bank, span_of(name))->recording =
        memory_new(1, sizeof *recording);
    *recording = (Recording){.samples = memory_new(FRAMES, sizeof(float)),
                             .channels = 1,
                             .rate_hz = rate_hz,
                             .frame_count = FRAMES};
    for (int i = 0; i < FRAMES; i++)
        recording->samples[i] = (float)maths_sin(i / 100.0) / 4;
}

SoundBank *stage_bank(void) {
    SoundBank *bank = bank_new();
    add_song(bank, "day", SONG);
    add_song(bank, "night", SONG);
    add_song(bank, "knock", SOUND);
    add_song(bank, "splash", SOUND);
    add_song(bank, "thud", SOUND);
    add_recording(bank, "night", 44100);
    add_recording(bank, "voice", STAGE_RATE_HZ);
    bank_sort(bank);
    return bank;
}

static int pick(uint64_t *random, int count) {
    return (int)(maths_random(random) % (uint64_t)count);
}

/* Up to `most`, or half of the time NAN. */
static float maybe(uint64_t *random, float most) {
    return pick(random, 2) ? NAN : most * (float)pick(random, 9) / 8;
}

static MixerCommand random_command(const SoundBank *bank, MixerLink *link, uint64_t *random) {
    MixerCommand command = {.action = pick(random, 2) ? MIXER_PLAY_SOUND
                                                      : pick(random, MIXER_SET_DECAY + 1)};
    command.sound = pick(random, (int)bank->count);
    command.handle = command.action == MIXER_PLAY_SOUND ? ++link->last_handle
                                                        : link->last_handle - pick(random, 8);
    command.group = pick(random, bank->group_count);
    command.channel = pick(random, SONG_CHANNELS);
    command.loop = pick(random, 3);
    command.sync = pick(random, 2);
    command.value =
        (command.action == MIXER_SET_LOWPASS ? 2000 : 0.1f) * (float)(2 + pick(random, 9));
    command.seconds = maybe(random, 0.5f);
    command.controls.volume = maybe(random, 4);
    command.controls.pan = maybe(random, -1);
    command.controls.semitones = maybe(random, 12);
    command.controls.x = command.controls.y = maybe(random, 200);
    return command;
}

void stage_direct(const SoundBank *bank, MixerLink *link, uint64_t *random) {
    for (int group = 0; group < bank->group_count; group++)
        link->commands[link->command_count++] =
            (MixerCommand){.action = MIXER_RESUME, .group = group};
    for (int count = pick(random, 20) ? pick(random, 3) : 60; count > 0; count--)
        link->commands[link->command_count++] = random_command(bank, link, random);
    link->paused = pick(random, 30) == 0;
}

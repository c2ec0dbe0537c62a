#include "audio/mixer/playing_sound.h"

#include "base/maths.h"

static double row_frames(const PlayingSound *play) {
    return song_row_seconds(play->sound->song) * play->rate_hz;
}

/* Brings a count of rows that has run past the order's end back into the loop. */
static double wrap_rows(const PlayingSound *play, double rows) {
    double count = (double)song_row_count(play->sound->song, play->variant);
    double intro = (double)song_intro_row_count(play->sound->song);
    if (rows < count)
        return rows;
    return play->loops ? intro + fmod(rows - intro, count - intro) : 0;
}

void play_start(PlayingSound *play, const WaveSet *waves, double from_rows) {
    const Song *song = play->sound->song;
    play->age = play->row = 0;
    play->volume = play->nearness = play->fade = ramp_steady(1);
    play->pan = play->pitch = ramp_steady(0);
    for (int c = 0; c < SONG_CHANNELS; c++)
        play->layers[c] = ramp_steady(1);
    play->position = song ? floor(wrap_rows(play, from_rows) * row_frames(play) + 0.5) : 0;
    Take take = {.song = song,
                 .variant = play->variant,
                 .passes = play->loops ? PASSES_ENDLESS : 1,
                 .loops_anyway = true};
    play->cues = song ? sequencer_start(take, play->rate_hz) : (Sequencer){.ended = true};
    play_announce(play, play->position, &(CueList){0});

    if (!song || play->recording) {
        sample_player_start(&play->sample_player, &play->memory.stream,
                            play->is_song ? SAMPLE_FINE : SAMPLE_QUICK, play->loops,
                            play->position / play->rate_hz);
        return;
    }
    song_player_start(&play->player, take, waves, play->rate_hz, play->memory.echoes);
    if (play->position > 0)
        song_player_seek(&play->player, (int64_t)play->position);
    for (int c = 0; c < SONG_CHANNELS; c++)
        channel_gains(song, c, play->channel_gains[c]);
}

double play_rows(const PlayingSound *play) {
    return play->sound->song ? wrap_rows(play, play->position / row_frames(play)) : 0;
}

void play_announce(PlayingSound *play, double until, CueList *cues) {
    for (Sequencer *at = &play->cues; !at->ended && (double)at->start < until;
         sequencer_advance(at)) {
        play->row = (int)at->step;
        if (sequencer_row(at)->cue)
            cue_list_add(cues, (Cue){play->sound->index, sequencer_row(at)->cue - 1});
    }
}

static bool render_song(PlayingSound *play, double semitones, StereoBlock *out) {
    float channels[SONG_CHANNELS][BLOCK_FRAMES] = {0};
    play->player.synth.transpose_semitones = semitones;
    size_t done = song_player_fill(&play->player, channels[0], BLOCK_FRAMES, BLOCK_FRAMES);
    *out = (StereoBlock){0};
    for (int c = 0; c < SONG_CHANNELS; c++) {
        block_scale(channels[c], ramp_slope(&play->layers[c], play->age));
        for (int side = 0; side < 2; side++)
            samples_add(out->sides[side], channels[c], play->channel_gains[c][side], BLOCK_FRAMES);
    }
    play->position += BLOCK_FRAMES;
    return done == BLOCK_FRAMES;
}

static bool render_recording(PlayingSound *play, double semitones, StereoBlock *out) {
    double speed = maths_exp2(semitones / 12);
    play->position += BLOCK_FRAMES * speed;
    return sample_player_read(&play->sample_player,
                              speed * play->recording->rate_hz / play->rate_hz, out);
}

/* The gain of each side at an age, apart from pauses and the file's own gain. */
static void play_gains(const PlayingSound *play, int64_t age, float gains[2]) {
    pan_gains(ramp_at(&play->pan, age), gains);
    for (int side = 0; side < 2; side++)
        gains[side] *= (float)(play->gain * ramp_at(&play->volume, age) *
                               ramp_at(&play->nearness, age) * ramp_at(&play->fade, age));
}

bool play_render(PlayingSound *play, int64_t mixer_frame, StereoBlock *out) {
    double semitones = play->semitones + ramp_at(&play->pitch, play->age);
    bool goes_on = (play->recording ? render_recording : render_song)(play, semitones, out);
    float from[2], to[2], own = (float)sound_gain(play->sound, play->recording != NULL);
    play_gains(play, play->age, from);
    play->age += BLOCK_FRAMES;
    play_gains(play, play->age, to);
    Slope unpaused = ramp_slope(&play->unpaused, mixer_frame);
    for (int side = 0; side < 2; side++)
        block_scale(out->sides[side],
                    (Slope){own * from[side] * unpaused.from, own * to[side] * unpaused.to});
    return goes_on && (play->state == PLAY_ON || play->age < play->fade.end);
}

#include "audio/mixer/playing_sound.h"

#include "audio/song/tempo_map.h"
#include "base/maths.h"

double play_seconds_at_row(const PlayingSound *play, double rows, bool may_end) {
    if (!(rows > 0))
        return 0;
    const Song *song = play->sound->song;
    may_end |= !play->loops;
    SongSeconds parts = song_seconds(song, play->variant);
    double intro = song_rows_at(song, play->variant, parts.loop_start);
    double count = song_rows_at(song, play->variant, may_end ? parts.end : parts.loop_end);
    if (rows >= count - 1e-6) {
        count = song_rows_at(song, play->variant, parts.loop_end);
        rows = play->loops ? intro + fmod(rows - intro + 1e-6, count - intro) - 1e-6 : 0;
    }
    return song_seconds_at(song, play->variant, rows);
}

double play_seconds_after(const PlayingSound *play, double seconds) {
    const Song *song = play->sound->song;
    if (!song || !play->loops || seconds == 0)
        return seconds;
    return play_seconds_at_row(play, song_rows_at(song, play->variant, seconds), false);
}

void play_start(PlayingSound *play, const WaveSet *waves, double from_seconds) {
    const Song *song = play->sound->song;
    play->age = play->row = 0;
    play->volume = play->nearness = play->fade = ramp_steady(1);
    play->pan = play->pitch = ramp_steady(0);
    for (int c = 0; c < SONG_CHANNELS; c++)
        play->layers[c] = ramp_steady(1);
    play->position = floor(from_seconds * play->rate_hz + 0.5);
    play->stop_at = INFINITY;
    bool is_in_ending = song && song->loop_after &&
                        play->position >= (double)song_extent(song, 0, play->rate_hz).loop_end;
    Take take = {.song = song,
                 .variant = play->variant,
                 .passes = play->loops && !is_in_ending ? PASSES_ENDLESS : 1,
                 .loops_anyway = true};
    play->cues = song ? sequencer_start(take, play->rate_hz) : (Sequencer){.ended = true};
    play_announce(play, play->position, &(CueList){0});

    if (!song || play->recording) {
        sample_player_start(&play->sample_player, &play->memory.stream,
                            play->is_song ? SAMPLE_FINE : SAMPLE_QUICK,
                            play->loops && !is_in_ending, play->position / play->rate_hz);
        return;
    }
    song_player_start(&play->player, take, waves, play->rate_hz, play->memory.echoes);
    if (play->position > 0)
        song_player_seek(&play->player, (int64_t)play->position);
    for (int c = 0; c < SONG_CHANNELS; c++)
        channel_gains(song, c, song_player_pans(&play->player), play->channel_gains[c]);
}

double play_rows(const PlayingSound *play) {
    const Song *song = play->sound->song;
    if (!song)
        return 0;
    SongSeconds parts = song_seconds(song, play->variant);
    double seconds = play->position / play->rate_hz, length = parts.loop_end - parts.loop_start;
    double passes_done = fmax(0, floor((seconds - parts.loop_start) / length));
    if (play->cues.take.passes != PASSES_ENDLESS)
        passes_done = fmin(passes_done, play->cues.take.passes - 1);
    seconds -= passes_done * length;
    return seconds < parts.end ? song_rows_at(song, play->variant, seconds) : 0;
}

/* The cues and the sound each run a little ahead, and must agree on which pass is the last. */
void play_finish(PlayingSound *play) {
    Take *take = &play->cues.take;
    if (!play->sound->song) {
        sample_player_finish(&play->sample_player, sample_player_pass(&play->sample_player));
        return;
    }
    if (take->passes != PASSES_ENDLESS)
        return;
    int pass = int_max(play->cues.pass, play->recording ? sample_player_pass(&play->sample_player)
                                                        : play->player.sequencer.pass);
    take->passes = pass + 1;
    Take looped = *take;
    looped.skips_ending = true;
    if (!play->recording)
        song_player_finish(&play->player, pass);
    else if (play->recording->has_ending)
        sample_player_finish(&play->sample_player, pass);
    else
        play->stop_at = take_frames(looped, play->rate_hz) - PLAY_CUT_SECONDS * play->rate_hz;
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
    float channels[PLAYER_PLANES][BLOCK_FRAMES] = {0};
    play->player.synth.transpose_semitones = semitones;
    size_t done = song_player_fill(&play->player, channels[0], BLOCK_FRAMES, BLOCK_FRAMES);
    *out = (StereoBlock){0};
    for (int c = 0; c < SONG_CHANNELS; c++) {
        for (int side = 0; side < 2; side++) {
            float *plane = channels[song_player_plane(&play->player, c, side)];
            if (!side || plane != channels[c])
                block_scale(plane, ramp_slope(&play->layers[c], play->age));
            samples_add(out->sides[side], plane, play->channel_gains[c][side], BLOCK_FRAMES);
        }
    }
    play->position += BLOCK_FRAMES;
    return done == BLOCK_FRAMES;
}

static bool render_recording(PlayingSound *play, double semitones, StereoBlock *out) {
    double speed = maths_exp2(semitones / 12);
    play->position += BLOCK_FRAMES * speed;
    if (play->position >= play->stop_at && play->state == PLAY_ON) {
        play->state = PLAY_STOPPED;
        ramp_go(&play->fade, play->age, 0, (int64_t)(PLAY_CUT_SECONDS * play->rate_hz));
    }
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

static bool has_faded_out(const PlayingSound *play) {
    return play->state != PLAY_ON && play->age >= play->fade.end;
}

bool play_skip(PlayingSound *play, StereoBlock *out) {
    *out = (StereoBlock){0};
    play->position += BLOCK_FRAMES;
    play->age += BLOCK_FRAMES;
    return !has_faded_out(play);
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
    return goes_on && !has_faded_out(play);
}

#include "audio/synth/song_player.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"

/* The shortest fades that do not click. A note starts from a zero crossing, so it needs less. */
#define ONSET_MS 1.5
#define CUT_MS 5.0
#define HANDOVER_MS 3.0
/* An echo ends at 84 dB below full scale: two steps of a 16-bit file. */
#define ECHO_FLOOR 6e-5f

enum { ATTACK_FRAMES = 256 };
/* As a voice's echo. */
enum { NO_ECHO = -1, UNHEARD = -2 };

static int ms_to_frames(const SongPlayer *player, double ms) {
    return (int)(ms * player->synth.rate_hz / 1000 + 0.5);
}

static bool follows_tempo(const Instrument *instrument, SongTraits traits) {
    return instrument->echo_rows > 0 && traits.changes_tempo;
}

static double longest_echo_seconds(const Instrument *instrument, const Song *song,
                                   SongTraits traits) {
    double seconds = instrument_echo_seconds(instrument, song);
    return follows_tempo(instrument, traits)
               ? fmin(seconds * song->bpm / traits.slowest_bpm, ECHO_SECONDS_MAX)
               : seconds;
}

/* The size of its ring. */
static int echo_frames(const Instrument *instrument, const Song *song, SongTraits traits,
                       double rate_hz) {
    int frames = (int)(longest_echo_seconds(instrument, song, traits) * rate_hz + 0.5);
    return frames + (frames && follows_tempo(instrument, traits) ? STRETCH_FRAMES : 0);
}

/* What each channel needs. It never has more echoes than there are instruments with one. */
typedef struct EchoRings {
    int count, frames;
} EchoRings;

static EchoRings echo_rings(const Song *song, SongTraits traits, int rate_hz) {
    EchoRings rings = {0};
    for (size_t i = 0; i < song->instrument_count; i++) {
        int frames = echo_frames(&song->instruments[i], song, traits, rate_hz);
        rings.frames = int_max(rings.frames, frames);
        rings.count += frames > 0 && rings.count < CHANNEL_ECHOES;
    }
    return rings;
}

size_t song_player_echo_size(const Song *song, int rate_hz) {
    EchoRings rings = echo_rings(song, song_traits(song), rate_hz);
    return (size_t)rings.frames * (size_t)rings.count * SONG_CHANNELS;
}

int song_player_echo_frames(const Song *song, int rate_hz) {
    return echo_rings(song, song_traits(song), rate_hz).frames;
}

double song_player_tail_seconds(const Song *song) {
    SongTraits traits = song_traits(song);
    double longest = 0;
    for (size_t i = 0; i < song->instrument_count; i++) {
        const Instrument *instrument = &song->instruments[i];
        double repeats = 1 + gain_to_db(ECHO_FLOOR) / gain_to_db(instrument->echo_feedback);
        longest = fmax(longest, instrument->release_ms / 1000 +
                                    longest_echo_seconds(instrument, song, traits) * repeats);
    }
    return longest;
}

void channel_gains(const Song *song, int channel, bool pans, float gains[2]) {
    pan_gains(pans ? 0 : song->channel_pan[channel], gains);
    for (int side = 0; side < 2; side++)
        gains[side] *= (float)gain_from_db(song->channel_gain_db[channel]);
}

/* For a sound at a share of that row, in an echo that follows the tempo. */
static int echo_delay(const Echo *echo, const Sequencer *at, double share) {
    double frames = sequencer_frames_of_beats(at, share, echo->beats, echo->size);
    return int_clamp((int)fmin(frames + 0.5, echo->size), STRETCH_FRAMES, echo->size);
}

/* Returns the echo that has the instrument's settings, giving up the stalest if none has. */
static int claim_echo(SongPlayer *player, PlayerChannel *channel, const Instrument *instrument) {
    const Song *song = player->sequencer.take.song;
    double beats =
        follows_tempo(instrument, player->traits) ? instrument->echo_rows / song->rows_per_beat : 0;
    int size = echo_frames(instrument, song, player->traits, player->synth.rate_hz);
    if (!size || player->is_dry)
        return NO_ECHO;
    int stalest = 0;
    for (int i = 0; i < CHANNEL_ECHOES; i++) {
        const Echo *echo = &channel->echoes[i];
        if (echo->size == size && echo->beats == beats &&
            echo->feedback == (float)instrument->echo_feedback)
            return i;
        if (echo->ring && echo->audible_until < channel->echoes[stalest].audible_until)
            stalest = i;
    }
    Echo *echo = &channel->echoes[stalest];
    *echo =
        (Echo){echo->ring, size, 0, (float)instrument->echo_feedback, beats, 0, 0, player->frame};
    if (beats > 0)
        echo->delay = echo->next_delay = echo_delay(echo, &player->sequencer, 0);
    memset(echo->ring, 0, (size_t)size * sizeof *echo->ring);
    return stalest;
}

/* One must be busy. */
static int oldest_voice(const PlayerChannel *channel) {
    int oldest = __builtin_ctz(channel->busy);
    for (int i = oldest + 1; i < CHANNEL_VOICES; i++)
        if (channel->busy >> i & 1 && channel->voices[i].age > channel->voices[oldest].age)
            oldest = i;
    return oldest;
}

/* Taking the last free voice fades out the oldest, so that the next note finds one too. */
static int claim_voice(const SongPlayer *player, PlayerChannel *channel) {
    int free_count = CHANNEL_VOICES - __builtin_popcount(channel->busy);
    if (free_count == 0)
        return oldest_voice(channel);
    if (free_count == 1)
        voice_cut(&channel->voices[oldest_voice(channel)], ms_to_frames(player, CUT_MS));
    return __builtin_ctz(~channel->busy);
}

static bool has_release(const Voice *voice) {
    return voice->instrument->release_ms > CUT_MS;
}

static void start_note(SongPlayer *player, PlayerChannel *channel, const Voice *previous) {
    const Sequencer *sequencer = &player->sequencer;
    const Instrument *instrument = song_instrument(sequencer->take.song, channel->part.instrument);
    bool hands_over = previous && previous->cut;
    /* The noise follows from the row's place alone, so every pass of a loop is the same. */
    uint64_t seed =
        ((uint64_t)sequencer->step * SONG_PATTERNS_MAX + sequencer->take.variant) * SONG_CHANNELS +
        (uint64_t)channel->part.channel + ((uint64_t)(channel->part.strikes_done - 1) << 40);
    int index = claim_voice(player, channel);
    Voice *voice = &channel->voices[index];
    voice_start(voice, &player->synth, instrument, part_tone(&channel->part, player->frame), seed,
                ms_to_frames(player, hands_over ? HANDOVER_MS : ONSET_MS));
    if (hands_over && previous != voice && previous->instrument == instrument)
        voice_follow(voice, previous);
    bool is_heard =
        player->only_instrument < 0 || player->only_instrument == channel->part.instrument;
    int echo = is_heard ? claim_echo(player, channel, instrument) : UNHEARD;
    channel->voice_echo[index] = (int8_t)echo;
    if (echo >= 0 && channel->echoes[echo].beats > 0)
        channel->voice_delay[index] =
            echo_delay(&channel->echoes[echo], sequencer,
                       (double)(player->frame - sequencer->start) /
                           fmax(1, (double)(sequencer->end - sequencer->start)));
    if (!channel->busy && channel->echoes->audible_until <= player->frame)
        channel->pan = part_pan(&channel->part, sequencer->take.song, player->frame);
    channel->busy |= 1u << index;
    channel->lead = index;
}

static void follow_change(SongPlayer *player, PlayerChannel *channel, PartChange change) {
    Voice *lead = channel->lead >= 0 ? &channel->voices[channel->lead] : NULL;
    if (lead && (change == PART_STARTS || change == PART_STOPS)) {
        if (has_release(lead))
            voice_release(lead, &player->synth);
        else
            voice_cut(lead, ms_to_frames(player, HANDOVER_MS));
        channel->lead = -1;
    } else if (lead) {
        voice_set_volume(lead, &player->synth, part_tone(&channel->part, player->frame).volume);
    }
    /* A slide needs a new voice if the old one has died away. */
    if (change == PART_STARTS || (change == PART_GLIDES && !lead))
        start_note(player, channel, lead);
}

static Sequencer next_row(const SongPlayer *player) {
    Sequencer next = player->sequencer;
    if (!next.ended)
        sequencer_advance(&next);
    return next;
}

/* A note without a release fades out just before its end, not just after. So a sound lasts
   exactly its rows, a loop's ends meet at zero, and a repeated note is heard as two. A sound's
   rows draw one line, so there each note hands over to the next with no gap. */
static void plan_fade(const SongPlayer *player, PlayerChannel *channel, const Sequencer *next) {
    const Part *part = &channel->part;
    channel->fade_frame = -1;
    if (channel->lead < 0 || has_release(&channel->voices[channel->lead]))
        return;
    PartChange change = part_foresee(part, next);
    if (change != PART_STOPS && (change != PART_STARTS || next->take.song->is_sound))
        return;
    channel->fade_end = part->next_moment < next->start ? part->next_moment : next->start;
    int frames =
        int_min(ms_to_frames(player, CUT_MS), (int)((channel->fade_end - player->frame) / 2));
    /* So soon after a row's start, there is only time to fade after the end. */
    bool is_rushed =
        (part->next_moment != PART_NO_MOMENT || player->frame > player->sequencer.start) &&
        frames < ms_to_frames(player, ONSET_MS);
    channel->fade_frame = is_rushed ? -1 : channel->fade_end - frames;
}

static void enter_row(SongPlayer *player) {
    player->next_event = 0;
    Sequencer next = next_row(player);
    for (PlayerChannel *channel = player->channels; channel < player->channels + SONG_CHANNELS;
         channel++) {
        follow_change(player, channel, part_enter_row(&channel->part, &player->sequencer));
        plan_fade(player, channel, &next);
        for (Echo *echo = channel->echoes; echo < channel->echoes + CHANNEL_ECHOES && echo->ring;
             echo++) {
            echo->delay = echo->next_delay;
            echo->next_delay = echo->beats > 0 ? echo_delay(echo, &next, 0) : 0;
        }
    }
}

/* Does what is due inside the row, and returns the frame at which more is. */
static int64_t run_channel_events(SongPlayer *player, PlayerChannel *channel) {
    while (channel->part.next_moment <= player->frame) {
        Sequencer next = next_row(player);
        follow_change(player, channel, part_enter_moment(&channel->part, &player->sequencer));
        plan_fade(player, channel, &next);
    }
    int64_t due = channel->part.next_moment;
    if (channel->fade_frame > player->frame)
        due = channel->fade_frame;
    if (channel->lead < 0)
        return due;
    Voice *lead = &channel->voices[channel->lead];
    if (channel->fade_frame == player->frame)
        voice_cut(lead, (int)(channel->fade_end - player->frame));
    voice_step_on(lead, &player->synth);
    int64_t to_step = lead->next_step_age - lead->age;
    return to_step < due - player->frame ? player->frame + to_step : due;
}

void song_player_finish(SongPlayer *player, int pass) {
    player->sequencer.take.passes = pass + 1;
    player->next_event = 0;
    Sequencer next = next_row(player);
    for (int c = 0; c < SONG_CHANNELS; c++)
        plan_fade(player, &player->channels[c], &next);
}

void song_player_start(SongPlayer *player, Take take, const WaveSet *waves, int rate_hz,
                       float *echo_memory) {
    player->synth = (Synth){.waves = waves, .rate_hz = rate_hz, .frame_ms = 1000.0 / rate_hz};
    player->sequencer = sequencer_start(take, rate_hz);
    player->traits = song_traits(take.song);
    player->frame = -1;
    player->only_instrument = -1;
    player->is_dry = false;
    player->held_start = player->held_end = 0;
    EchoRings rings = echo_rings(take.song, player->traits, rate_hz);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        PlayerChannel *channel = &player->channels[c];
        channel->part = part_start(c);
        channel->lead = -1;
        channel->busy = 0;
        channel->gains_pan = NAN;
        channel->pan = take.song->channel_pan[c];
        for (int e = 0; e < CHANNEL_ECHOES; e++)
            channel->echoes[e] = (Echo){
                .ring = e < rings.count ? echo_memory + (c * rings.count + e) * rings.frames : NULL,
                .audible_until = -1};
    }
}

static int64_t frames_to_tail_end(const SongPlayer *player) {
    int64_t end = player->frame;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        if (player->channels[c].busy)
            return STRETCH_FRAMES;
        for (int e = 0; e < CHANNEL_ECHOES; e++)
            if (player->channels[c].echoes[e].audible_until > end)
                end = player->channels[c].echoes[e].audible_until;
    }
    return end - player->frame;
}

/* Does all that is due now, and returns the frames until more is. */
static int64_t run_events(SongPlayer *player) {
    Sequencer *sequencer = &player->sequencer;
    if (player->frame < 0) {
        player->frame = 0;
        enter_row(player);
    }
    while (!sequencer->ended && player->frame >= sequencer->end) {
        for (int c = 0; c < SONG_CHANNELS; c++)
            if (player->channels[c].part.next_moment <= player->frame)
                run_channel_events(player, &player->channels[c]);
        sequencer_advance(sequencer);
        enter_row(player);
    }
    if (sequencer->ended)
        return frames_to_tail_end(player);
    if (player->frame < player->next_event)
        return player->next_event - player->frame;
    int64_t due = sequencer->end;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        int64_t frame = run_channel_events(player, &player->channels[c]);
        due = frame < due ? frame : due;
    }
    player->next_event = due;
    return due - player->frame;
}

/* A note that faded to make way for the loop's top, and that the ending holds, is struck again. */
void song_player_leave_loop(SongPlayer *player) {
    bool has_faded[SONG_CHANNELS];
    for (int c = 0; c < SONG_CHANNELS; c++)
        has_faded[c] = player->channels[c].fade_frame >= 0;
    player->sequencer.take.passes = player->sequencer.pass + 1;
    player->sequencer.take.skips_ending = false;
    run_events(player);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        PlayerChannel *channel = &player->channels[c];
        if (has_faded[c] && channel->part.sounding && channel->lead < 0) {
            Sequencer next = next_row(player);
            start_note(player, channel, NULL);
            plan_fade(player, channel, &next);
            player->next_event = 0;
        }
    }
}

static Tone voice_target(const PlayerChannel *channel, int index, int64_t frame) {
    return index == channel->lead ? part_tone(&channel->part, frame) : channel->voices[index].tone;
}

static void retire_if_silent(PlayerChannel *channel, int index) {
    if (channel->voices[index].instrument)
        return;
    assert(index >= 0);
    channel->busy &= ~(1u << index);
    if (index == channel->lead)
        channel->lead = -1;
}

void song_player_seek(SongPlayer *player, int64_t frame) {
    for (int64_t count; (count = run_events(player)) > 0 && player->frame < frame;) {
        if (count > frame - player->frame)
            count = frame - player->frame;
        player->frame += count;
        for (PlayerChannel *channel = player->channels; channel < player->channels + SONG_CHANNELS;
             channel++) {
            for (unsigned left = channel->busy; left; left &= left - 1) {
                int i = __builtin_ctz(left);
                voice_skip(&channel->voices[i], &player->synth,
                           voice_target(channel, i, player->frame), count);
                retire_if_silent(channel, i);
            }
        }
    }
}

static void run_echo(Echo *echo, const float *sent, float *out, int count, int64_t frame) {
    for (int done = 0; done < count;) {
        size_t run = (size_t)int_min(count - done, echo->size - echo->position);
        float *ring = echo->ring + echo->position;
        samples_add(out + done, ring, 1, run);
        samples_scale(ring, echo->feedback, run);
        samples_add(ring, sent + done, 1, run);
        done += (int)run;
        if (samples_peak(ring, run) > ECHO_FLOOR)
            echo->audible_until = frame + done + echo->size;
        else
            memset(ring, 0, run * sizeof *ring);
        echo->position = echo->position + (int)run == echo->size ? 0 : echo->position + (int)run;
    }
}

/* An echo that follows the tempo is written ahead, each sound by its own delay. So every repeat
   falls on its row and keeps its pitch. */
static void write_ahead(Echo *echo, const float *samples, float gain, int delay, int count,
                        int64_t frame) {
    if (samples_peak(samples, (size_t)count) * gain <= ECHO_FLOOR)
        return;
    int first = (echo->position + delay) % echo->size, run = int_min(count, echo->size - first);
    samples_add(echo->ring + first, samples, gain, (size_t)run);
    samples_add(echo->ring, samples + run, gain, (size_t)(count - run));
    if (echo->audible_until < frame + delay + count)
        echo->audible_until = frame + delay + count;
}

/* What is fed back crosses over to the next row's delay just before that row. */
static void read_following_echo(const SongPlayer *player, Echo *echo, float *out, int count) {
    float wet[STRETCH_FRAMES], late[STRETCH_FRAMES];
    size_t run = (size_t)int_min(count, echo->size - echo->position), rest = (size_t)count - run;
    memcpy(wet, echo->ring + echo->position, run * sizeof *wet);
    memcpy(wet + run, echo->ring, rest * sizeof *wet);
    memset(echo->ring + echo->position, 0, run * sizeof *wet);
    memset(echo->ring, 0, rest * sizeof *wet);
    samples_add(out, wet, 1, (size_t)count);
    int64_t left = player->sequencer.end - player->frame;
    int fade = ms_to_frames(player, CUT_MS);
    if (echo->delay != echo->next_delay && left > 0 && left - count < fade) {
        for (int i = 0; i < count; i++) {
            late[i] = wet[i] * smooth_step(fmaxf(0, 1 - (float)(left - i) / (float)fade));
            wet[i] -= late[i];
        }
        write_ahead(echo, late, echo->feedback, echo->next_delay, count, player->frame);
    }
    write_ahead(echo, wet, echo->feedback, echo->delay, count, player->frame);
}

static const float *gains_of_pan(PlayerChannel *channel) {
    if (channel->gains_pan != channel->pan)
        pan_gains(channel->gains_pan = channel->pan, channel->pan_gains);
    return channel->pan_gains;
}

/* Leaves the left side in `out`. */
static void pan_channel(SongPlayer *player, PlayerChannel *channel, float *out, float *right,
                        int count) {
    double pan = part_pan(&channel->part, player->sequencer.take.song, player->frame + count);
    const float *to = gains_of_pan(channel), from[2] = {to[0], to[1]};
    channel->pan += (pan - channel->pan) * count / (count + ms_to_frames(player, CUT_MS));
    channel->pan = fabs(pan - channel->pan) < 1e-5 ? pan : channel->pan;
    to = gains_of_pan(channel);
    stretch_clear(right);
    stretch_add(right, out, (Slope){from[1], to[1]}, count);
    stretch_add(out, out, (Slope){from[0] - 1, to[0] - 1}, count);
}

SPECIALISED void render_channel(SongPlayer *player, PlayerChannel *channel, float *out, int count) {
    unsigned echoes = 0;
    for (int e = 0; e < CHANNEL_ECHOES && channel->echoes->ring; e++)
        echoes |= (unsigned)(channel->echoes[e].audible_until > player->frame) << e;
    memset(out, 0, (size_t)(count + LANES - 1) / LANES * sizeof(Floats));
    if (!channel->busy && !channel->echoes->ring)
        return;
    unsigned following = 0;
    for (int e = 0; e < CHANNEL_ECHOES && channel->echoes->ring; e++)
        if (channel->echoes[e].beats > 0) {
            following |= 1u << e;
            if (echoes >> e & 1)
                read_following_echo(player, &channel->echoes[e], out, count);
        }
    if (channel->lead >= 0 && player->traits.effects & (1u << EFFECT_CUTOFF | 1u << EFFECT_WIDTH))
        voice_take_knobs(&channel->voices[channel->lead], &channel->part, player->frame + count);
    LANE_ALIGNED float sent[CHANNEL_ECHOES][STRETCH_FRAMES];
    unsigned fed = 0;
    for (unsigned left = channel->busy; left; left &= left - 1) {
        int i = __builtin_ctz(left), echo = (int)channel->voice_echo[i];
        Voice *voice = &channel->voices[i];
        Tone to = voice_target(channel, i, player->frame + count);
        if (echo == NO_ECHO) {
            voice_add(voice, &player->synth, to, out, count);
        } else if (echo == UNHEARD) {
            LANE_ALIGNED float unheard[STRETCH_FRAMES];
            stretch_clear(unheard);
            voice_add(voice, &player->synth, to, unheard, count);
        } else {
            LANE_ALIGNED float dry[STRETCH_FRAMES];
            float level = (float)voice->instrument->echo_level;
            stretch_clear(dry);
            voice_add(voice, &player->synth, to, dry, count);
            if (!(fed >> echo & 1))
                stretch_clear(sent[echo]);
            fed |= 1u << echo;
            samples_add(out, dry, 1, (size_t)count);
            if (following >> echo & 1)
                write_ahead(&channel->echoes[echo], dry, level, channel->voice_delay[i], count,
                            player->frame);
            else
                samples_add(sent[echo], dry, level, (size_t)count);
        }
        retire_if_silent(channel, i);
    }
    static const float silence[STRETCH_FRAMES];
    for (unsigned left = echoes | fed; left; left &= left - 1) {
        int e = __builtin_ctz(left);
        Echo *echo = &channel->echoes[e];
        if (following >> e & 1)
            echo->position = (echo->position + count) % echo->size;
        else
            run_echo(echo, fed >> e & 1 ? sent[e] : silence, out, count, player->frame);
    }
}

/* Attacks and sound effects move fastest, and are followed twice as closely. */
static int stretch_frames(const SongPlayer *player) {
    const Sequencer *sequencer = &player->sequencer;
    bool is_close =
        sequencer->take.song->is_sound || player->frame - sequencer->start < ATTACK_FRAMES;
    return is_close ? STRETCH_FRAMES / 2 : STRETCH_FRAMES;
}

/* Each channel needs room for the longest stretch. Returns the frames made, or 0 at the end. */
WIDE static size_t render_stretch(SongPlayer *player, float *channels, size_t stride) {
    int64_t due = run_events(player);
    int count = due < stretch_frames(player) ? (int)due : stretch_frames(player);
    for (size_t c = 0; c < SONG_CHANNELS && count; c++)
        render_channel(player, &player->channels[c], channels + c * stride, count);
    for (size_t c = 0; c < SONG_CHANNELS && count && song_player_pans(player); c++)
        pan_channel(player, &player->channels[c], channels + c * stride,
                    channels + (SONG_CHANNELS + c) * stride, count);
    player->frame += count;
    return (size_t)count;
}

/* For the last few frames that are asked for, which may be only part of a stretch. */
static size_t read_held(SongPlayer *player, float *channels, size_t stride, size_t count) {
    if (player->held_start == player->held_end) {
        player->held_start = 0;
        player->held_end = render_stretch(player, player->held[0], STRETCH_FRAMES);
    }
    if (count > player->held_end - player->held_start)
        count = player->held_end - player->held_start;
    for (size_t c = 0; c < (song_player_pans(player) ? PLAYER_PLANES : SONG_CHANNELS); c++)
        memcpy(channels + c * stride, player->held[c] + player->held_start, count * sizeof(float));
    player->held_start += count;
    return count;
}

size_t song_player_fill(SongPlayer *player, float *channels, size_t stride, size_t count) {
    size_t done = 0;
    for (size_t run = 1; run && done < count; done += run)
        run = player->held_start == player->held_end && count - done >= STRETCH_FRAMES
                  ? render_stretch(player, channels + done, stride)
                  : read_held(player, channels + done, stride, count - done);
    return done;
}

void song_player_discard(SongPlayer *player, int64_t count) {
    enum { RUN = 8 * STRETCH_FRAMES };
    LANE_ALIGNED float unheard[PLAYER_PLANES][RUN];
    for (size_t run = 1; run && count > 0; count -= (int64_t)run)
        run = song_player_fill(player, unheard[0], RUN, count < RUN ? (size_t)count : RUN);
}

SongPlayer *song_player_new(Take take, const WaveSet *waves, int rate_hz) {
    SongPlayer *player =
        memory_new(1, sizeof *player + song_player_echo_size(take.song, rate_hz) * sizeof(float));
    song_player_start(player, take, waves, rate_hz, (float *)(player + 1));
    return player;
}

SongPlayer *song_player_copy(const SongPlayer *player) {
    size_t size = sizeof *player +
                  song_player_echo_size(player->sequencer.take.song, (int)player->synth.rate_hz) *
                      sizeof(float);
    SongPlayer *copy = memcpy(memory_new(1, size), player, size);
    for (int c = 0; c < SONG_CHANNELS; c++)
        for (Echo *echo = copy->channels[c].echoes;
             echo < copy->channels[c].echoes + CHANNEL_ECHOES && echo->ring; echo++)
            echo->ring = (float *)(copy + 1) + (echo->ring - (const float *)(player + 1));
    return copy;
}

void song_player_free(SongPlayer *player) {
    free(player);
}

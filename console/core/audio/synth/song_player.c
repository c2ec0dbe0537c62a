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

static int ms_to_frames(const SongPlayer *player, double ms) {
    return (int)(ms * player->synth.rate_hz / 1000 + 0.5);
}

static int echo_frames(const Instrument *instrument, const Song *song, double rate_hz) {
    return (int)(instrument_echo_seconds(instrument, song) * rate_hz + 0.5);
}

/* What each channel needs. It never has more echoes than there are instruments with one. */
typedef struct EchoRings {
    int count, frames;
} EchoRings;

static EchoRings echo_rings(const Song *song, int rate_hz) {
    EchoRings rings = {0};
    for (size_t i = 0; i < song->instrument_count; i++) {
        int frames = echo_frames(&song->instruments[i], song, rate_hz);
        rings.frames = int_max(rings.frames, frames);
        rings.count += frames > 0 && rings.count < CHANNEL_ECHOES;
    }
    return rings;
}

size_t song_player_echo_size(const Song *song, int rate_hz) {
    EchoRings rings = echo_rings(song, rate_hz);
    return (size_t)rings.frames * (size_t)rings.count * SONG_CHANNELS;
}

double song_player_tail_seconds(const Song *song) {
    double longest = 0;
    for (size_t i = 0; i < song->instrument_count; i++) {
        const Instrument *instrument = &song->instruments[i];
        double repeats = 1 + gain_to_db(ECHO_FLOOR) / gain_to_db(instrument->echo_feedback);
        longest = fmax(longest, instrument->release_ms / 1000 +
                                    instrument_echo_seconds(instrument, song) * repeats);
    }
    return longest;
}

void channel_gains(const Song *song, int channel, float gains[2]) {
    pan_gains(song->channel_pan[channel], gains);
    for (int side = 0; side < 2; side++)
        gains[side] *= (float)gain_from_db(song->channel_gain_db[channel]);
}

/* Returns the echo that has the instrument's settings, giving up the stalest if none has. */
static int claim_echo(SongPlayer *player, PlayerChannel *channel, const Instrument *instrument) {
    int size = echo_frames(instrument, player->sequencer.take.song, player->synth.rate_hz);
    if (!size)
        return -1;
    int stalest = 0;
    for (int i = 0; i < CHANNEL_ECHOES; i++) {
        const Echo *echo = &channel->echoes[i];
        if (echo->size == size && echo->feedback == (float)instrument->echo_feedback)
            return i;
        if (echo->ring && echo->audible_until < channel->echoes[stalest].audible_until)
            stalest = i;
    }
    Echo *echo = &channel->echoes[stalest];
    *echo = (Echo){echo->ring, size, 0, (float)instrument->echo_feedback, player->frame};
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
        (uint64_t)channel->part.channel;
    int index = claim_voice(player, channel);
    Voice *voice = &channel->voices[index];
    voice_start(voice, &player->synth, instrument, part_tone(&channel->part, player->frame), seed,
                ms_to_frames(player, hands_over ? HANDOVER_MS : ONSET_MS));
    if (hands_over && previous != voice && previous->instrument == instrument)
        voice_follow(voice, previous);
    channel->voice_echo[index] = (int8_t)claim_echo(player, channel, instrument);
    channel->busy |= 1u << index;
    channel->lead = index;
}

static void enter_cell(SongPlayer *player, PlayerChannel *channel) {
    PartChange change = part_enter_row(&channel->part, &player->sequencer);
    Voice *lead = channel->lead >= 0 ? &channel->voices[channel->lead] : NULL;
    if (lead && (change == PART_STARTS || change == PART_STOPS)) {
        if (has_release(lead))
            voice_release(lead);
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

/* A note without a release fades out just before its end, not just after. So a sound lasts
   exactly its rows, a loop's ends meet at zero, and a repeated note is heard as two. A sound's
   rows draw one line, so there each note hands over to the next with no gap. */
static void enter_row(SongPlayer *player) {
    const Sequencer *sequencer = &player->sequencer;
    Sequencer next = *sequencer;
    if (!next.ended)
        sequencer_advance(&next);
    player->fade_frame = -1;
    for (PlayerChannel *channel = player->channels; channel < player->channels + SONG_CHANNELS;
         channel++) {
        enter_cell(player, channel);
        PartChange change = part_foresee(&channel->part, &next);
        channel->lead_stops =
            channel->lead >= 0 && !has_release(&channel->voices[channel->lead]) &&
            (change == PART_STOPS || (change == PART_STARTS && !sequencer->take.song->is_sound));
        if (channel->lead_stops)
            player->fade_frame =
                sequencer->end - int_min(ms_to_frames(player, CUT_MS),
                                         (int)((sequencer->end - sequencer->start) / 2));
    }
}

static void fade_ending_notes(SongPlayer *player) {
    for (PlayerChannel *channel = player->channels; channel < player->channels + SONG_CHANNELS;
         channel++)
        if (channel->lead_stops && channel->lead >= 0)
            voice_cut(&channel->voices[channel->lead],
                      (int)(player->sequencer.end - player->frame));
    player->fade_frame = -1;
}

void song_player_start(SongPlayer *player, Take take, const WaveSet *waves, int rate_hz,
                       float *echo_memory) {
    player->synth = (Synth){.waves = waves, .rate_hz = rate_hz, .frame_ms = 1000.0 / rate_hz};
    player->sequencer = sequencer_start(take, rate_hz);
    player->frame = -1;
    player->held_start = player->held_end = 0;
    EchoRings rings = echo_rings(take.song, rate_hz);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        PlayerChannel *channel = &player->channels[c];
        channel->part = part_start(c);
        channel->lead = -1;
        channel->busy = 0;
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
        sequencer_advance(sequencer);
        enter_row(player);
    }
    if (sequencer->ended)
        return frames_to_tail_end(player);
    if (player->frame == player->fade_frame)
        fade_ending_notes(player);
    return (player->fade_frame >= 0 ? player->fade_frame : sequencer->end) - player->frame;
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

WIDE static void render_channel(SongPlayer *player, PlayerChannel *channel, float *out, int count) {
    unsigned echoes = 0;
    for (int e = 0; e < CHANNEL_ECHOES && channel->echoes->ring; e++)
        echoes |= (unsigned)(channel->echoes[e].audible_until > player->frame) << e;
    stretch_clear(out);
    LANE_ALIGNED float sent[CHANNEL_ECHOES][STRETCH_FRAMES];
    unsigned fed = 0;
    for (unsigned left = channel->busy; left; left &= left - 1) {
        int i = __builtin_ctz(left), echo = (int)channel->voice_echo[i];
        Voice *voice = &channel->voices[i];
        Tone to = voice_target(channel, i, player->frame + count);
        if (echo < 0) {
            voice_add(voice, &player->synth, to, out, count);
        } else {
            LANE_ALIGNED float dry[STRETCH_FRAMES];
            float level = (float)voice->instrument->echo_level;
            stretch_clear(dry);
            voice_add(voice, &player->synth, to, dry, count);
            if (!(fed >> echo & 1))
                stretch_clear(sent[echo]);
            fed |= 1u << echo;
            samples_add(out, dry, 1, (size_t)count);
            samples_add(sent[echo], dry, level, (size_t)count);
        }
        retire_if_silent(channel, i);
    }
    static const float silence[STRETCH_FRAMES];
    for (unsigned left = echoes | fed; left; left &= left - 1) {
        int e = __builtin_ctz(left);
        run_echo(&channel->echoes[e], fed >> e & 1 ? sent[e] : silence, out, count, player->frame);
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
static size_t render_stretch(SongPlayer *player, float *channels, size_t stride) {
    int64_t due = run_events(player);
    int count = due < stretch_frames(player) ? (int)due : stretch_frames(player);
    for (size_t c = 0; c < SONG_CHANNELS && count; c++)
        render_channel(player, &player->channels[c], channels + c * stride, count);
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
    for (size_t c = 0; c < SONG_CHANNELS; c++)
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
    LANE_ALIGNED float unheard[SONG_CHANNELS][RUN];
    for (size_t run = 1; run && count > 0; count -= (int64_t)run)
        run = song_player_fill(player, unheard[0], RUN, count < RUN ? (size_t)count : RUN);
}

SongPlayer *song_player_new(Take take, const WaveSet *waves, int rate_hz) {
    SongPlayer *player =
        memory_new(1, sizeof *player + song_player_echo_size(take.song, rate_hz) * sizeof(float));
    song_player_start(player, take, waves, rate_hz, (float *)(player + 1));
    return player;
}

void song_player_free(SongPlayer *player) {
    free(player);
}

#include "studio/playback/playback.h"

#include <stdlib.h>

#include "audio/dsp/limiter.h"
#include "audio/mixer/tap.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "studio/edits/song_edit.h"
#include "studio/edits/song_parts.h"
#include "studio/playback/numbered_player.h"
#include "studio/playback/seeker.h"

enum { TRACKS_MAX = 24, LONGEST_NOTE_SECONDS = 600, LATENCY_FRAMES = 512 };

/* A meter falls this much in each frame. */
static const float PEAK_FALL = 0.88f;

typedef struct Track {
    Transport *transport; /* NULL while it is free */
    int key, note;        /* of the piano; the note is 0 once it is let go */
} Track;

typedef struct LaneState {
    Track *track;
    Seeker *seeker; /* in place of a track, until that has found its first row */
    bool will_loop_slot;
    const Document *data; /* in place of a track, while the lane has the numbered player */
    Playhead playhead;
    int64_t revision; /* of the song that plays */
    int pattern;      /* the one that loops */
    unsigned muted;
    bool has_metronome;
} LaneState;

struct Playback {
    const StudioHost *host;
    WaveSet waves;
    LaneState lanes[LANE_COUNT];
    float *shown_peaks; /* of the mixer's sounds */
    GroupReading readings[GROUPS_MAX];

    /* The audio thread uses the rest, under the host's lock. */
    Track tracks[TRACKS_MAX];
    NumberedPlayer *numbered;
    const SoundBank *sounds;
    Mixer *mixer;
    float *heard_peaks;
    GroupMeters *meters;
    StereoBlock ready, next;
    size_t unread;
    Limiter limiter;
};

static void lock(const Playback *playback, bool is_locked) {
    if (playback->host->lock_audio)
        playback->host->lock_audio(playback->host->context, is_locked);
}

Playback *playback_new(const StudioHost *host) {
    Playback *playback = memory_new(1, sizeof *playback);
    playback->host = host;
    playback->limiter = limiter_start(host->rate_hz, 0);
    return playback;
}

void playback_free(Playback *playback) {
    playback_silence(playback);
    playback_load_mixer(playback, NULL, 0);
    for (Track *track = playback->tracks; track < playback->tracks + TRACKS_MAX; track++)
        transport_free(track->transport);
    numbered_player_free(playback->numbered);
    wave_set_free(&playback->waves);
    free(playback);
}

static void make_block(Playback *playback) {
    playback->ready = playback->next;
    playback->next = (StereoBlock){0};
    for (Track *track = playback->tracks; track < playback->tracks + TRACKS_MAX; track++)
        if (track->transport && !track->transport->is_over)
            transport_add(track->transport, &playback->next);
    if (playback->numbered)
        numbered_player_add(playback->numbered, &playback->next);
    Slope gain = limiter_step(&playback->limiter, stereo_peak(&playback->next));
    for (int side = 0; side < 2; side++)
        block_scale(playback->ready.sides[side], gain);
    playback->unread = BLOCK_FRAMES;
}

void playback_render(Playback *playback, float *out, size_t frame_count) {
    if (playback->mixer)
        mixer_render(playback->mixer, out, frame_count);
    else
        memset(out, 0, 2 * frame_count * sizeof *out);
    for (size_t i = 0; i < frame_count; i++, playback->unread--) {
        if (!playback->unread)
            make_block(playback);
        for (size_t side = 0; side < 2; side++)
            out[2 * i + side] += playback->ready.sides[side][BLOCK_FRAMES - playback->unread];
    }
}

Edition *playback_edition(Playback *playback, Song *song) {
    return edition_new((SongSnapshot){.song = song}, &playback->waves);
}

static bool is_lane(const Playback *playback, const Track *track) {
    return track == playback->lanes[LANE_SONG].track || track == playback->lanes[LANE_SOUND].track;
}

/* With none free, the oldest that is not a lane's gives way. */
static Track *add_track(Playback *playback, Transport *transport) {
    lock(playback, true);
    Track *track = NULL;
    for (Track *other = playback->tracks; other < playback->tracks + TRACKS_MAX; other++)
        if (!is_lane(playback, other) &&
            (!track || !other->transport ||
             (track->transport && other->transport->clock > track->transport->clock)))
            track = other;
    Transport *old = track ? track->transport : transport;
    if (track)
        *track = (Track){.transport = transport};
    lock(playback, false);
    transport_free(old);
    return track;
}

void playback_stop(Playback *playback, Lane lane) {
    LaneState *state = &playback->lanes[lane];
    if (state->seeker)
        transport_free(seeker_finish(state->seeker));
    state->seeker = NULL;
    lock(playback, true);
    if (state->track)
        transport_stop(state->track->transport);
    if (playback->numbered && (state->data || !playback->lanes[!lane].data))
        playback->numbered->is_stopped = true;
    lock(playback, false);
    state->data = NULL;
    state->track = NULL;
    state->playhead = (Playhead){0};
}

void playback_silence(Playback *playback) {
    for (int lane = 0; lane < LANE_COUNT; lane++)
        playback_stop(playback, (Lane)lane);
    playback_lift(playback, -1);
}

/* A pattern that loops alone starts with the tempo that it has in the song, and any ramp too. */
static void inherit_tempo(SongSnapshot *snapshot, size_t slot) {
    Song *song = snapshot->song;
    Tempo tempo = {.bpm = song->bpm};
    if (slot >= song_place_count(song))
        return;
    for (size_t place = 0; place < slot; place++) {
        const Pattern *pattern = song_pattern_at(song, 0, place);
        for (const Row *row = pattern->rows; row < pattern->rows + pattern->row_count; row++)
            if (tempo.ramp_rows_left || tempo_change_is_set(&row->tempo))
                tempo_pass_row(&tempo, &row->tempo);
    }
    TempoChange *first =
        &song_snapshot_edit_pattern(snapshot, (size_t)song_slot_pattern(song, (int)slot))
             ->rows->tempo;
    if (tempo.ramp_rows_left && !tempo_change_is_set(first))
        *first = (TempoChange){.ramp_bpm = tempo.ramp_to, .ramp_rows = tempo.ramp_rows_left};
    song->bpm = tempo.bpm;
}

static Edition *lane_edition(Playback *playback, LaneState *state) {
    SongSnapshot snapshot = document_snapshot(state->playhead.document);
    Song *song = snapshot.song;
    state->revision = state->playhead.document->revision;
    if (state->playhead.loops_slot) {
        inherit_tempo(&snapshot, (size_t)state->playhead.slot);
        song->order_count = 0;
        *ARRAY_PUSH(song->order, song->order_count) =
            int_min(state->pattern, (int)song->pattern_count - 1);
        song->loop_to = 1;
        song->loop_after = 0;
    }
    return edition_new(snapshot, &playback->waves);
}

static void apply_mix(const LaneState *state, Transport *transport) {
    transport->has_metronome = state->has_metronome;
    for (int c = 0; c < SONG_CHANNELS; c++)
        transport_set_heard(transport, c, !(state->muted >> c & 1));
}

static void begin_track(Playback *playback, LaneState *state) {
    Transport *transport = seeker_finish(state->seeker);
    state->seeker = NULL;
    if (state->will_loop_slot) {
        state->playhead.loops_slot = true;
        transport->player.sequencer.take.passes = PASSES_ENDLESS;
        edition_free(transport_edit(transport, lane_edition(playback, state), 0));
    }
    apply_mix(state, transport);
    state->track = add_track(playback, transport);
}

void playback_play(Playback *playback, Lane lane, const Document *document, int slot, int row,
                   bool loops_slot) {
    const Song *song = document->song;
    LaneState *state = &playback->lanes[lane];
    bool is_in_order = !song->is_sound && slot < (int)song_place_count(song);
    playback_stop(playback, lane);
    state->playhead = (Playhead){
        .document = document, .slot = slot, .row = row, .nearest_slot = slot, .nearest_row = row};
    state->pattern = song_slot_pattern(song, slot);
    /* A pattern is reached through the order, to get the instruments that it inherits. */
    state->playhead.loops_slot = !song->is_sound && !is_in_order;
    bool is_in_ending = is_in_order && slot >= (int)song_loop_end(song);
    int64_t rows_before = row;
    for (int place = 0; is_in_order && place < slot; place++)
        rows_before += (int64_t)song_pattern_at(song, 0, (size_t)place)->row_count;
    state->will_loop_slot = loops_slot && is_in_order;
    state->seeker = seeker_start(lane_edition(playback, state), song->is_sound ? slot : 0,
                                 !is_in_ending, rows_before, playback->host->rate_hz);
    if (seeker_has_arrived(state->seeker))
        begin_track(playback, state);
}

bool playback_is_seeking(const Playback *playback, Lane lane) {
    return playback->lanes[lane].seeker;
}

void playback_finish(Playback *playback, Lane lane) {
    if (playback->lanes[lane].seeker)
        begin_track(playback, &playback->lanes[lane]);
    const Track *track = playback->lanes[lane].track;
    lock(playback, true);
    if (track)
        song_player_finish(&track->transport->player, track->transport->player.sequencer.pass);
    lock(playback, false);
}

static const NumberedData *sounds_in(const Document *data) {
    return p8_sound_data((const CartData *)data->bytes.data);
}

void playback_play_numbered(Playback *playback, const Document *view, const Document *data,
                            int slot, int row, bool loops_slot) {
    Lane lane = view->song->is_sound ? LANE_SOUND : LANE_SONG;
    for (int other = 0; other < LANE_COUNT; other++)
        if (other == (int)lane || playback->lanes[other].data)
            playback_stop(playback, (Lane)other);
    NumberedPlayer *old = playback->numbered;
    NumberedPlayer *player =
        numbered_player_new((NumberedTake){sounds_in(data), lane == LANE_SONG, slot}, row,
                            loops_slot, playback->host->rate_hz);
    player->muted = playback->lanes[lane].muted;
    lock(playback, true);
    playback->numbered = player;
    lock(playback, false);
    numbered_player_free(old);
    playback->lanes[lane].data = data;
    playback->lanes[lane].playhead =
        (Playhead){.document = view, .loops_slot = loops_slot, .slot = slot, .nearest_slot = slot};
}

static void follow_numbered(Playback *playback, Lane lane) {
    LaneState *state = &playback->lanes[lane];
    Playhead *playhead = &state->playhead;
    NumberedPlayer *player = playback->numbered;
    lock(playback, true);
    player->muted = state->muted;
    numbered_player_follow(player, sounds_in(state->data));
    bool goes_on = numbered_player_place(player, &playhead->slot, &playhead->row);
    memcpy(playhead->scopes, player->scopes, sizeof playhead->scopes);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        playhead->peaks[c] = fmaxf(playhead->peaks[c], player->peaks[c]);
        player->peaks[c] = 0;
    }
    lock(playback, false);
    playhead->nearest_slot = playhead->slot;
    playhead->nearest_row = playhead->row;
    if (!goes_on) {
        state->data = NULL;
        *playhead = (Playhead){0};
    }
}

unsigned playback_muted(const Playback *playback, Lane lane) {
    return playback->lanes[lane].muted;
}

void playback_set_mix(Playback *playback, Lane lane, unsigned muted, bool has_metronome) {
    LaneState *state = &playback->lanes[lane];
    if (state->muted == muted && state->has_metronome == has_metronome)
        return;
    state->muted = muted;
    state->has_metronome = has_metronome;
    lock(playback, true);
    if (state->track)
        apply_mix(state, state->track->transport);
    lock(playback, false);
}

static void follow_edits(Playback *playback, Lane lane) {
    LaneState *state = &playback->lanes[lane];
    const Document *document = state->playhead.document;
    if (!document)
        return;
    if (!document->exists || !document->song) {
        playback_stop(playback, lane);
        return;
    }
    /* An edit cannot wait, since the playhead must be in a place that the song still has. */
    if (state->seeker &&
        (seeker_has_arrived(state->seeker) || document->revision != state->revision))
        begin_track(playback, state);
    if (document->revision != state->revision) {
        Edition *edition = lane_edition(playback, state);
        Transport *transport = state->track->transport;
        lock(playback, true);
        Edition *spare = transport_edit(transport, edition, transport->player.sequencer.place);
        lock(playback, false);
        edition_free(spare);
    }
}

static void read_playhead(Playhead *playhead, Transport *transport) {
    const SongPlayer *player = &transport->player;
    Sequencer at = player->sequencer;
    bool keeps_slot = playhead->loops_slot || at.take.song->is_sound;
    playhead->slot = keeps_slot ? playhead->slot : (int)at.place;
    playhead->row = (int)at.row;
    if (!at.ended && 2 * (player->frame - LATENCY_FRAMES - at.start) > at.end - at.start)
        sequencer_advance(&at);
    playhead->nearest_slot = keeps_slot ? playhead->slot : (int)at.place;
    playhead->nearest_row = (int)at.row;
    memcpy(playhead->scopes, transport->scopes, sizeof playhead->scopes);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        const Part *part = &player->channels[c].part;
        playhead->peaks[c] = fmaxf(playhead->peaks[c], transport->peaks[c]);
        playhead->notes[c] = part->sounding && transport->levels[c].to > 0 ? part->note : 0;
        transport->peaks[c] = 0;
    }
}

void playback_look(Playback *playback) {
    lock(playback, true);
    for (LaneState *state = playback->lanes; state < playback->lanes + LANE_COUNT; state++)
        if (state->track)
            read_playhead(&state->playhead, state->track->transport);
    lock(playback, false);
}

static void fall(float *shown, float *heard, size_t count) {
    for (size_t i = 0; i < count; i++) {
        shown[i] = fmaxf(shown[i] > 1e-4f ? shown[i] * PEAK_FALL : 0, heard[i]);
        heard[i] = 0;
    }
}

void playback_update(Playback *playback) {
    Transport *ended[TRACKS_MAX];
    int ended_count = 0;
    lock(playback, true);
    for (Track *track = playback->tracks; track < playback->tracks + TRACKS_MAX; track++) {
        if (!track->transport || !track->transport->is_over)
            continue;
        ended[ended_count++] = track->transport;
        *track = (Track){0};
        for (LaneState *state = playback->lanes; state < playback->lanes + LANE_COUNT; state++) {
            if (state->track == track) {
                state->track = NULL;
                state->playhead = (Playhead){0};
            }
        }
    }
    for (int group = 0; playback->meters && group < GROUPS_MAX; group++) {
        GroupReading reading = group_meters_read(playback->meters, group);
        fall(&playback->readings[group].peak, &reading.peak, 1);
        reading.peak = playback->readings[group].peak;
        playback->readings[group] = reading;
    }
    fall(playback->shown_peaks, playback->heard_peaks,
         playback->sounds ? playback->sounds->count : 0);
    lock(playback, false);
    while (ended_count)
        transport_free(ended[--ended_count]);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        fall(playback->lanes[lane].playhead.peaks, (float[SONG_CHANNELS]){0}, SONG_CHANNELS);
        (playback->lanes[lane].data ? follow_numbered : follow_edits)(playback, (Lane)lane);
    }
    playback_look(playback);
}

const Playhead *playback_playhead(const Playback *playback, Lane lane) {
    return &playback->lanes[lane].playhead;
}

Song *song_of_note(const Song *song, Cell cell, double seconds) {
    Song *note = song_new(true);
    note->row_ms = seconds * 1000;
    note->arpeggio_hz = song->arpeggio_hz;
    note->mix.gain_db = song->mix.gain_db;
    if (cell.instrument >= INSTRUMENT_FIRST_OWN) {
        Instrument instrument = *song_instrument(song, cell.instrument);
        instrument.echo_ms = 1000 * instrument_echo_seconds(&instrument, song);
        instrument.echo_rows = 0;
        cell_set_instrument(&cell, song_adopt_instrument(note, &instrument));
    }
    Pattern *pattern = song_add_pattern(note, span_of(""));
    pattern_resize(pattern, 1);
    pattern->rows[0].cells[0] = cell;
    return note;
}

void playback_press(Playback *playback, int key, const Song *song, Cell cell, double seconds) {
    playback_lift(playback, key);
    Edition *edition = playback_edition(
        playback, song_of_note(song, cell, seconds > 0 ? seconds : LONGEST_NOTE_SECONDS));
    Track *track =
        add_track(playback, transport_new(edition, 0, false, 0, playback->host->rate_hz));
    track->key = key;
    track->note = cell.note;
}

void playback_lift(Playback *playback, int key) {
    lock(playback, true);
    for (Track *track = playback->tracks; track < playback->tracks + TRACKS_MAX; track++) {
        if (track->note && (key < 0 || track->key == key)) {
            transport_release(track->transport);
            track->note = 0;
        }
    }
    lock(playback, false);
}

bool playback_holds(const Playback *playback, int note) {
    for (const Track *track = playback->tracks; track < playback->tracks + TRACKS_MAX; track++)
        if (track->note == note)
            return true;
    return false;
}

static void hear_play(void *context, const PlayingSound *play, int64_t frame,
                      const StereoBlock *block, Slope group_volume) {
    float *heard = &((Playback *)context)->heard_peaks[play->sound->index];
    (void)frame, (void)group_volume;
    *heard = fmaxf(*heard, stereo_peak(block));
}

void playback_load_mixer(Playback *playback, const SoundBank *sounds, uint64_t seed) {
    Mixer *old = playback->mixer,
          *mixer = sounds ? mixer_new(sounds, playback->host->rate_hz, seed) : NULL;
    float *old_peaks = playback->heard_peaks,
          *peaks =
              sounds ? memory_new(2 * sounds->count + TAP_NUMBERED_COUNT, sizeof *peaks) : NULL;
    if (mixer)
        mixer_set_tap(mixer, hear_play, playback);
    lock(playback, true);
    playback->mixer = mixer;
    playback->sounds = sounds;
    playback->heard_peaks = peaks;
    lock(playback, false);
    playback->shown_peaks = sounds ? peaks + sounds->count + TAP_NUMBERED_COUNT : NULL;
    memory_free_aligned(playback->meters);
    playback->meters = NULL;
    mixer_free(old);
    free(old_peaks);
}

void playback_send(Playback *playback, MixerLink *link) {
    mixer_prepare(playback->mixer, link);
    lock(playback, true);
    mixer_apply(playback->mixer, link);
    lock(playback, false);
}

void playback_take_status(Playback *playback, MixerStatus *status) {
    lock(playback, true);
    mixer_take_status(playback->mixer, status);
    lock(playback, false);
}

void playback_set_sound(Playback *playback, int sound, const MixSettings *mix, int group) {
    lock(playback, true);
    playback->sounds->sounds[sound].song->mix = *mix;
    playback->sounds->sounds[sound].group = group;
    lock(playback, false);
}

float playback_sound_peak(const Playback *playback, int sound) {
    return playback->shown_peaks[sound];
}

void playback_reset_meters(Playback *playback) {
    GroupMeters *old = playback->meters, *meters = group_meters_new(playback->host->rate_hz);
    for (int group = 0; group < GROUPS_MAX; group++)
        playback->readings[group] = group_meters_read(meters, group);
    lock(playback, true);
    mixer_set_group_tap(playback->mixer, group_meters_hear, playback->meters = meters);
    lock(playback, false);
    memory_free_aligned(old);
}

GroupReading playback_group_reading(const Playback *playback, int group) {
    return playback->readings[group];
}

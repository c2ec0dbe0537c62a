#include "studio/playback/playback.h"

#include <stdlib.h>

#include "audio/dsp/limiter.h"
#include "audio/mixer/tap.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "studio/edits/song_edit.h"
#include "studio/edits/song_parts.h"
#include "studio/playback/numbered_player.h"

enum { TRACKS_MAX = 24, LONGEST_NOTE_SECONDS = 600, LATENCY_FRAMES = 512 };

/* A meter falls this much in each frame. */
static const float PEAK_FALL = 0.88f;

typedef struct Track {
    Transport *transport; /* NULL while it is free */
    int key, note;        /* of the piano; the note is 0 once it is let go */
} Track;

typedef struct LaneState {
    Track *track;
    const Document *data; /* in place of a track, while the lane has the numbered player */
    Playhead playhead;
    int64_t revision;
    int pattern; /* the one that loops */
    unsigned muted;
    bool has_metronome;
} LaneState;

typedef struct Peaks {
    float *sounds, groups[GROUPS_MAX];
} Peaks;

struct Deck {
    const StudioHost *host;
    WaveSet waves;
    LaneState lanes[LANE_COUNT];
    Peaks shown;

    /* The audio thread uses the rest, under the host's lock. */
    Track tracks[TRACKS_MAX];
    NumberedPlayer *numbered;
    const SoundBank *sounds;
    Mixer *mixer;
    Peaks heard;
    StereoBlock ready, next;
    size_t unread;
    Limiter limiter;
};

static void lock(const Deck *deck, bool is_locked) {
    if (deck->host->lock_audio)
        deck->host->lock_audio(deck->host->context, is_locked);
}

Deck *deck_new(const StudioHost *host) {
    Deck *deck = memory_new(1, sizeof *deck);
    deck->host = host;
    deck->limiter = limiter_start(host->rate_hz, 0);
    return deck;
}

void deck_free(Deck *deck) {
    deck_load_mixer(deck, NULL, 0);
    for (Track *track = deck->tracks; track < deck->tracks + TRACKS_MAX; track++)
        transport_free(track->transport);
    numbered_player_free(deck->numbered);
    wave_set_free(&deck->waves);
    free(deck);
}

static void make_block(Deck *deck) {
    deck->ready = deck->next;
    deck->next = (StereoBlock){0};
    for (Track *track = deck->tracks; track < deck->tracks + TRACKS_MAX; track++)
        if (track->transport && !track->transport->is_over)
            transport_add(track->transport, &deck->next);
    if (deck->numbered)
        numbered_player_add(deck->numbered, &deck->next);
    Slope gain = limiter_step(&deck->limiter, stereo_peak(&deck->next));
    for (int side = 0; side < 2; side++)
        block_scale(deck->ready.sides[side], gain);
    deck->unread = BLOCK_FRAMES;
}

void deck_render(Deck *deck, float *out, size_t frame_count) {
    if (deck->mixer)
        mixer_render(deck->mixer, out, frame_count);
    else
        memset(out, 0, 2 * frame_count * sizeof *out);
    float *master = &deck->heard.groups[GROUP_MASTER];
    *master = fmaxf(*master, samples_peak(out, 2 * frame_count));
    for (size_t i = 0; i < frame_count; i++, deck->unread--) {
        if (!deck->unread)
            make_block(deck);
        for (size_t side = 0; side < 2; side++)
            out[2 * i + side] += deck->ready.sides[side][BLOCK_FRAMES - deck->unread];
    }
}

Edition *deck_edition(Deck *deck, Song *song) {
    return edition_new(song, &deck->waves);
}

static bool is_lane(const Deck *deck, const Track *track) {
    return track == deck->lanes[LANE_SONG].track || track == deck->lanes[LANE_SOUND].track;
}

/* With none free, the oldest that is not a lane's gives way. */
static Track *add_track(Deck *deck, Transport *transport) {
    lock(deck, true);
    Track *track = NULL;
    for (Track *other = deck->tracks; other < deck->tracks + TRACKS_MAX; other++)
        if (!is_lane(deck, other) &&
            (!track || !other->transport ||
             (track->transport && other->transport->clock > track->transport->clock)))
            track = other;
    Transport *old = track ? track->transport : transport;
    if (track)
        *track = (Track){.transport = transport};
    lock(deck, false);
    transport_free(old);
    return track;
}

void deck_stop(Deck *deck, Lane lane) {
    LaneState *state = &deck->lanes[lane];
    lock(deck, true);
    if (state->track)
        transport_stop(state->track->transport);
    if (deck->numbered && (state->data || !deck->lanes[!lane].data))
        deck->numbered->is_stopped = true;
    lock(deck, false);
    state->data = NULL;
    state->track = NULL;
    state->playhead = (Playhead){0};
}

void deck_silence(Deck *deck) {
    for (int lane = 0; lane < LANE_COUNT; lane++)
        deck_stop(deck, (Lane)lane);
    deck_lift(deck, -1);
}

static Edition *lane_edition(Deck *deck, const LaneState *state) {
    Song *song = song_copy(state->playhead.document->song);
    if (state->playhead.loops_slot) {
        song->order_count = 0;
        *ARRAY_PUSH(song->order, song->order_count) =
            int_min(state->pattern, (int)song->pattern_count - 1);
        song->loop_to = 1;
    }
    return deck_edition(deck, song);
}

static void apply_mix(const LaneState *state, Transport *transport) {
    transport->has_metronome = state->has_metronome;
    for (int c = 0; c < SONG_CHANNELS; c++)
        transport_set_heard(transport, c, !(state->muted >> c & 1));
}

void deck_play(Deck *deck, Lane lane, const Document *document, int slot, int row,
               bool loops_slot) {
    const Song *song = document->song;
    LaneState *state = &deck->lanes[lane];
    bool is_in_order = !song->is_sound && slot < (int)song_place_count(song);
    deck_stop(deck, lane);
    state->playhead = (Playhead){
        .document = document, .slot = slot, .row = row, .nearest_slot = slot, .nearest_row = row};
    state->revision = document->revision;
    state->pattern = song_slot_pattern(song, slot);
    /* A pattern is reached through the order, to get the instruments that it inherits. */
    state->playhead.loops_slot = !song->is_sound && !is_in_order;
    int64_t rows_before = row;
    for (int place = 0; is_in_order && place < slot; place++)
        rows_before += (int64_t)song_pattern_at(song, 0, (size_t)place)->row_count;
    Transport *transport = transport_new(lane_edition(deck, state), song->is_sound ? slot : 0, true,
                                         rows_before, deck->host->rate_hz);
    if (loops_slot && is_in_order) {
        state->playhead.loops_slot = true;
        edition_free(transport_edit(transport, lane_edition(deck, state), 0));
    }
    apply_mix(state, transport);
    state->track = add_track(deck, transport);
}

static const ClassicData *sounds_in(const Document *data) {
    return p8_sound_data((const CartData *)data->bytes.data);
}

void deck_play_numbered(Deck *deck, const Document *view, const Document *data, int slot, int row,
                        bool loops_slot) {
    Lane lane = view->song->is_sound ? LANE_SOUND : LANE_SONG;
    for (int other = 0; other < LANE_COUNT; other++)
        if (other == (int)lane || deck->lanes[other].data)
            deck_stop(deck, (Lane)other);
    NumberedPlayer *old = deck->numbered;
    NumberedPlayer *player =
        numbered_player_new((ClassicTake){sounds_in(data), lane == LANE_SONG, slot}, row,
                            loops_slot, deck->host->rate_hz);
    player->muted = deck->lanes[lane].muted;
    lock(deck, true);
    deck->numbered = player;
    lock(deck, false);
    numbered_player_free(old);
    deck->lanes[lane].data = data;
    deck->lanes[lane].playhead =
        (Playhead){.document = view, .loops_slot = loops_slot, .slot = slot, .nearest_slot = slot};
}

static void follow_numbered(Deck *deck, Lane lane) {
    LaneState *state = &deck->lanes[lane];
    Playhead *playhead = &state->playhead;
    NumberedPlayer *player = deck->numbered;
    lock(deck, true);
    player->muted = state->muted;
    numbered_player_follow(player, sounds_in(state->data));
    bool goes_on = numbered_player_place(player, &playhead->slot, &playhead->row);
    memcpy(playhead->scopes, player->scopes, sizeof playhead->scopes);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        playhead->peaks[c] = fmaxf(playhead->peaks[c], player->peaks[c]);
        player->peaks[c] = 0;
    }
    lock(deck, false);
    playhead->nearest_slot = playhead->slot;
    playhead->nearest_row = playhead->row;
    if (!goes_on) {
        state->data = NULL;
        *playhead = (Playhead){0};
    }
}

void deck_set_mix(Deck *deck, Lane lane, unsigned muted, bool has_metronome) {
    LaneState *state = &deck->lanes[lane];
    if (state->muted == muted && state->has_metronome == has_metronome)
        return;
    state->muted = muted;
    state->has_metronome = has_metronome;
    lock(deck, true);
    if (state->track)
        apply_mix(state, state->track->transport);
    lock(deck, false);
}

static void follow_edits(Deck *deck, Lane lane) {
    LaneState *state = &deck->lanes[lane];
    const Document *document = state->playhead.document;
    if (document && (!document->exists || !document->song)) {
        deck_stop(deck, lane);
    } else if (document && document->revision != state->revision) {
        Edition *edition = lane_edition(deck, state);
        Transport *transport = state->track->transport;
        state->revision = document->revision;
        lock(deck, true);
        Edition *spare = transport_edit(transport, edition, transport->player.sequencer.place);
        lock(deck, false);
        edition_free(spare);
    }
}

static void read_playhead(Playhead *playhead, Transport *transport) {
    const Player *player = &transport->player;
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

void deck_look(Deck *deck) {
    lock(deck, true);
    for (LaneState *state = deck->lanes; state < deck->lanes + LANE_COUNT; state++)
        if (state->track)
            read_playhead(&state->playhead, state->track->transport);
    lock(deck, false);
}

static void fall(float *shown, float *heard, size_t count) {
    for (size_t i = 0; i < count; i++) {
        shown[i] = fmaxf(shown[i] > 1e-4f ? shown[i] * PEAK_FALL : 0, heard[i]);
        heard[i] = 0;
    }
}

void deck_update(Deck *deck) {
    Transport *ended[TRACKS_MAX];
    int ended_count = 0;
    lock(deck, true);
    for (Track *track = deck->tracks; track < deck->tracks + TRACKS_MAX; track++) {
        if (!track->transport || !track->transport->is_over)
            continue;
        ended[ended_count++] = track->transport;
        *track = (Track){0};
        for (LaneState *state = deck->lanes; state < deck->lanes + LANE_COUNT; state++) {
            if (state->track == track) {
                state->track = NULL;
                state->playhead = (Playhead){0};
            }
        }
    }
    fall(deck->shown.groups, deck->heard.groups, GROUPS_MAX);
    fall(deck->shown.sounds, deck->heard.sounds, deck->sounds ? deck->sounds->count : 0);
    lock(deck, false);
    while (ended_count)
        transport_free(ended[--ended_count]);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        fall(deck->lanes[lane].playhead.peaks, (float[SONG_CHANNELS]){0}, SONG_CHANNELS);
        (deck->lanes[lane].data ? follow_numbered : follow_edits)(deck, (Lane)lane);
    }
    deck_look(deck);
}

const Playhead *deck_playhead(const Deck *deck, Lane lane) {
    return &deck->lanes[lane].playhead;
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

void deck_press(Deck *deck, int key, const Song *song, Cell cell, double seconds) {
    deck_lift(deck, key);
    Edition *edition =
        deck_edition(deck, song_of_note(song, cell, seconds > 0 ? seconds : LONGEST_NOTE_SECONDS));
    Track *track = add_track(deck, transport_new(edition, 0, false, 0, deck->host->rate_hz));
    track->key = key;
    track->note = cell.note;
}

void deck_lift(Deck *deck, int key) {
    lock(deck, true);
    for (Track *track = deck->tracks; track < deck->tracks + TRACKS_MAX; track++) {
        if (track->note && (key < 0 || track->key == key)) {
            transport_release(track->transport);
            track->note = 0;
        }
    }
    lock(deck, false);
}

bool deck_holds(const Deck *deck, int note) {
    for (const Track *track = deck->tracks; track < deck->tracks + TRACKS_MAX; track++)
        if (track->note == note)
            return true;
    return false;
}

static void hear_play(void *context, const Play *play, int64_t frame, const StereoBlock *block,
                      Slope group_volume) {
    Peaks *heard = &((Deck *)context)->heard;
    float peak = stereo_peak(block);
    (void)frame;
    heard->sounds[play->sound->index] = fmaxf(heard->sounds[play->sound->index], peak);
    heard->groups[play->group] = fmaxf(heard->groups[play->group], peak * group_volume.to);
}

void deck_load_mixer(Deck *deck, const SoundBank *sounds, uint64_t seed) {
    Mixer *old = deck->mixer, *mixer = sounds ? mixer_new(sounds, deck->host->rate_hz, seed) : NULL;
    float *old_peaks = deck->heard.sounds,
          *peaks = sounds ? memory_new(2 * sounds->count, sizeof *peaks) : NULL;
    if (mixer)
        mixer_set_tap(mixer, hear_play, deck);
    lock(deck, true);
    deck->mixer = mixer;
    deck->sounds = sounds;
    deck->heard = (Peaks){.sounds = peaks};
    lock(deck, false);
    deck->shown = (Peaks){.sounds = sounds ? peaks + sounds->count : NULL};
    mixer_free(old);
    free(old_peaks);
}

void deck_send(Deck *deck, MixerLink *link) {
    mixer_prepare(deck->mixer, link);
    lock(deck, true);
    mixer_apply(deck->mixer, link);
    lock(deck, false);
}

void deck_take_status(Deck *deck, MixerStatus *status) {
    lock(deck, true);
    mixer_take_status(deck->mixer, status);
    lock(deck, false);
}

void deck_set_sound(Deck *deck, int sound, const MixSettings *mix, int group) {
    lock(deck, true);
    deck->sounds->sounds[sound].song->mix = *mix;
    deck->sounds->sounds[sound].group = group;
    lock(deck, false);
}

float deck_sound_peak(const Deck *deck, int sound) {
    return deck->shown.sounds[sound];
}

float deck_group_peak(const Deck *deck, int group) {
    return deck->shown.groups[group];
}

#include "studio/playback/transport.h"

#include <stdlib.h>

#include "audio/dsp/wobble.h"
#include "base/maths.h"
#include "base/memory.h"
#include "studio/edits/song_changes.h"

enum { FADES_PER_SECOND = 125, CLICKS_PER_SECOND = 30 };

struct Edition {
    SongSnapshot snapshot;
    WaveSet waves;
    int64_t first_frame, end_frame; /* of the player, while it was the one that played */
    Edition *older;
};

Edition *edition_new(SongSnapshot snapshot, WaveSet *plain) {
    Edition *edition = memory_new(1, sizeof *edition);
    const Song *song = snapshot.song;
    edition->snapshot = snapshot;
    memcpy(edition->waves.plain, plain->plain, sizeof plain->plain);
    /* Every instrument, since a channel may carry in one that no cell names any more. */
    Row row = {0};
    Song probe = *song;
    probe.patterns = &(Pattern){.rows = &row, .row_count = 1};
    probe.pattern_count = 1;
    for (size_t i = 0; i < INSTRUMENT_FIRST_OWN + song->instrument_count; i++) {
        row.cells[0].instrument = (uint8_t)i;
        wave_set_add(&edition->waves, &probe);
    }
    memcpy(plain->plain, edition->waves.plain, sizeof plain->plain);
    return edition;
}

void edition_free(Edition *edition) {
    for (Edition *older; edition; edition = older) {
        older = edition->older;
        memset(edition->waves.plain, 0, sizeof edition->waves.plain);
        wave_set_free(&edition->waves);
        song_snapshot_free(&edition->snapshot);
        free(edition);
    }
}

Transport *transport_new(Edition *edition, int variant, bool loops, int64_t row, int rate_hz) {
    Transport *transport = memory_new(1, sizeof *transport);
    SongPlayer *player = &transport->player;
    /* An edit may bring in any echo, so each ring has room for the longest. */
    size_t ring_size = (size_t)ECHO_SECONDS_MAX * (size_t)rate_hz + STRETCH_FRAMES + 1;
    transport->echo_memory =
        memory_resize(NULL, ring_size * SONG_CHANNELS * CHANNEL_ECHOES * sizeof(float));
    transport->editions = edition;
    transport->clicked_row_start = -1;
    transport->click_age = rate_hz;
    Take take = {
        .song = edition->snapshot.song, .variant = variant, .passes = loops ? PASSES_ENDLESS : 1};
    song_player_start(player, take, &edition->waves, rate_hz, transport->echo_memory);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        transport->levels[c] = ramp_steady(1);
        for (int e = 0; e < CHANNEL_ECHOES; e++)
            player->channels[c].echoes[e].ring =
                transport->echo_memory + (size_t)(c * CHANNEL_ECHOES + e) * ring_size;
    }
    Sequencer ahead = player->sequencer;
    while (ahead.step < row && !ahead.ended && !ahead.pass)
        sequencer_advance(&ahead);
    song_player_seek(player, ahead.start);
    return transport;
}

void transport_free(Transport *transport) {
    if (!transport)
        return;
    edition_free(transport->editions);
    free(transport->echo_memory);
    free(transport);
}

static bool is_needed(const SongPlayer *player, const Edition *edition) {
    for (const PlayerChannel *channel = player->channels;
         channel < player->channels + SONG_CHANNELS; channel++) {
        for (int i = 0; i < CHANNEL_VOICES; i++) {
            int64_t start = player->frame - channel->voices[i].age;
            if (channel->busy >> i & 1 && start >= edition->first_frame &&
                start <= edition->end_frame)
                return true;
        }
    }
    return false;
}

/* Finding the place afresh takes a walk from the song's start, which few edits call for. */
static void change_song(Sequencer *at, const Song *song, size_t place) {
    if (place != at->place || !songs_keep_time(at->take.song, song)) {
        sequencer_change_song(at, song, place);
        return;
    }
    at->pattern = song->patterns + (at->pattern - at->take.song->patterns);
    at->take.song = song;
}

/* None is ever taken away: a knob that was turned stays so, even if its cell has gone. */
static void add_traits(SongPlayer *player, SongTraits added) {
    SongTraits *traits = &player->traits;
    if (added.effects & ~traits->effects)
        player->held_start = player->held_end;
    traits->effects |= added.effects;
    traits->changes_tempo |= added.changes_tempo;
    traits->slowest_bpm = fmin(traits->slowest_bpm, added.slowest_bpm);
}

Edition *transport_edit(Transport *transport, Edition *edition, size_t place) {
    SongPlayer *player = &transport->player;
    const Song *song = edition->snapshot.song;
    add_traits(player, song_changed_traits(player->sequencer.take.song, song));
    change_song(&player->sequencer, song, place);
    player->synth.waves = &edition->waves;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        Part *part = &player->channels[c].part;
        if (part->instrument >= INSTRUMENT_FIRST_OWN + (int)song->instrument_count)
            part->instrument = WAVE_SINE;
    }
    edition->first_frame = transport->editions->end_frame = player->frame;
    edition->older = transport->editions;
    transport->editions = edition;

    Edition *spare = NULL;
    for (Edition **link = &edition->older, *old; (old = *link);) {
        if (is_needed(player, old)) {
            link = &old->older;
        } else {
            *link = old->older;
            old->older = spare;
            spare = old;
        }
    }
    return spare;
}

void transport_set_heard(Transport *transport, int channel, bool is_heard) {
    Ramp *level = &transport->levels[channel];
    int64_t frames =
        transport->clock ? (int64_t)transport->player.synth.rate_hz / FADES_PER_SECOND : 0;
    if (level->to != (is_heard && !transport->is_stopping))
        ramp_go(level, transport->clock, !level->to, frames);
}

void transport_release(Transport *transport) {
    SongPlayer *player = &transport->player;
    if (player->sequencer.ended)
        return;
    /* A tap is still heard. */
    player->sequencer.end =
        player->frame + (transport->clock ? 1 : (int64_t)player->synth.rate_hz / 20);
    player->next_event = 0;
    player->sequencer.take.passes = 1;
    player->sequencer.place = song_place_count(player->sequencer.take.song) - 1;
    player->sequencer.row = player->sequencer.pattern->row_count - 1;
    for (int c = 0; c < SONG_CHANNELS; c++)
        player->channels[c].fade_frame = -1;
}

void transport_stop(Transport *transport) {
    transport->is_stopping = true;
    for (int c = 0; c < SONG_CHANNELS; c++)
        transport_set_heard(transport, c, false);
}

static void add_click(Transport *transport, StereoBlock *out) {
    const Sequencer *at = &transport->player.sequencer;
    double rate_hz = transport->player.synth.rate_hz, length = rate_hz / CLICKS_PER_SECOND;
    if (transport->has_metronome && !transport->is_stopping && !at->ended &&
        at->start != transport->clicked_row_start && (int)at->row % at->timing.rows_per_beat == 0) {
        transport->click_age = 0;
        transport->click_is_high = sequencer_starts_bar(at);
    }
    transport->clicked_row_start = at->start;
    for (int i = 0; i < BLOCK_FRAMES && (double)transport->click_age < length; i++) {
        double age = (double)transport->click_age++, left = 1 - age / length;
        float sample = (float)(0.25 * left * left *
                               wobble(age / rate_hz * (transport->click_is_high ? 1760 : 1175)));
        out->sides[0][i] += sample;
        out->sides[1][i] += sample;
    }
}

void scope_add(float scope[SCOPE_FRAMES], const float block[BLOCK_FRAMES]) {
    memmove(scope, scope + BLOCK_FRAMES, (SCOPE_FRAMES - BLOCK_FRAMES) * sizeof *scope);
    memcpy(scope + SCOPE_FRAMES - BLOCK_FRAMES, block, BLOCK_FRAMES * sizeof *block);
}

void transport_add(Transport *transport, StereoBlock *out) {
    float channels[PLAYER_PLANES][BLOCK_FRAMES] = {0};
    size_t done = song_player_fill(&transport->player, channels[0], BLOCK_FRAMES, BLOCK_FRAMES);
    const Song *song = transport->editions->snapshot.song;
    float own_gain = (float)gain_from_db(song->mix.gain_db);
    bool is_heard = false;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        float gains[2];
        channel_gains(song, c, song_player_pans(&transport->player), gains);
        Slope level = ramp_slope(&transport->levels[c], transport->clock);
        is_heard |= level.to > 0;
        block_scale(channels[c], level);
        float *right = channels[song_player_plane(&transport->player, c, 1)];
        if (right != channels[c])
            block_scale(right, level);
        for (int side = 0; side < 2; side++)
            samples_add(out->sides[side], side ? right : channels[c], gains[side] * own_gain,
                        BLOCK_FRAMES);
        scope_add(transport->scopes[c], channels[c]);
        transport->peaks[c] = fmaxf(transport->peaks[c], samples_peak(channels[c], BLOCK_FRAMES) *
                                                             fmaxf(gains[0], gains[1]) * own_gain);
    }
    add_click(transport, out);
    transport->clock += BLOCK_FRAMES;
    transport->is_over = done < BLOCK_FRAMES || (transport->is_stopping && !is_heard);
}

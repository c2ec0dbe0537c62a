/* A song's page, on the main thread. It tells the speaker what to play, and plays the same song
   unheard, in step with what has reached the ear, for the rows and each channel's scope. */
#include <math.h>
#include <string.h>

#include "apps/web/wasm/bridge.h"
#include "apps/web/wasm/sound_messages.h"
#include "audio/mixer/bank.h"
#include "audio/song/cell.h"
#include "audio/song/file.h"
#include "audio/song/timing.h"
#include "audio/synth/song_player.h"
#include "cart/bundle.h"
#include "session/load_sounds.h"

enum { RATE_HZ = 44100, SCOPE_FRAMES = 2048 };

static struct {
    const SoundBank *bank;
    const Song *song;
    SongPlayer *player;
    int64_t start_frame, frame;
    Sequencer heard; /* the row that `frame` is in */
    float scopes[SONG_CHANNELS][SCOPE_FRAMES];
    MixerLink link;
    Buffer text;
} deck;

static Take endless_take(void) {
    return (Take){.song = deck.song, .passes = PASSES_ENDLESS};
}

static Sequencer sequencer_at(int step) {
    Sequencer sequencer = sequencer_start((Take){.song = deck.song, .passes = 1}, RATE_HZ);
    for (int i = 0; i < step && !sequencer.ended; i++)
        sequencer_advance(&sequencer);
    return sequencer;
}

/* Takes the bundle. */
bool EXPORTED(deck_open)(void) {
    Report report = {0};
    Span bundle = bridge_bytes();
    const Cart *cart = bundle_take(&bundle, &report);
    deck.bank = cart ? sounds_load_in_place(cart, &report) : NULL;
    deck.song = deck.bank ? deck.bank->sounds[0].song : NULL;
    if (!deck.song)
        page_fail(buffer_text(&report.errors));
    report_free(&report);
    return deck.song;
}

const char *EXPORTED(deck_description)(void) {
    buffer_truncate(&deck.text, 0);
    song_describe(deck.song, &deck.text);
    return buffer_text(&deck.text);
}

const char *EXPORTED(deck_channel_name)(int channel) {
    return deck.song->channel_names[channel];
}

int EXPORTED(deck_place_count)(void) {
    return (int)song_place_count(deck.song);
}

const char *EXPORTED(deck_place_name)(size_t place) {
    return song_pattern_at(deck.song, 0, place)->name;
}

int EXPORTED(deck_place_rows)(size_t place) {
    return (int)song_pattern_at(deck.song, 0, place)->row_count;
}

int EXPORTED(deck_rows_per_beat)(size_t place) {
    return song_timing(deck.song, song_pattern_at(deck.song, 0, place)).rows_per_beat;
}

const char *EXPORTED(deck_cell)(size_t place, size_t row, int channel) {
    buffer_truncate(&deck.text, 0);
    cell_write(&song_pattern_at(deck.song, 0, place)->rows[row].cells[channel], deck.song,
               &deck.text);
    return buffer_text(&deck.text);
}

/* When that row of the order starts, on the first pass. */
double EXPORTED(deck_step_seconds)(int step) {
    return (double)sequencer_at(step).start / RATE_HZ;
}

static void add_command(MixerCommand command) {
    command.group = GROUP_MUSIC;
    command.controls = CONTROLS_UNCHANGED;
    deck.link.commands[deck.link.command_count++] = command;
}

/* Sends the commands so far, and a bit for each channel that is to be silent. */
void EXPORTED(deck_mute)(unsigned channels) {
    for (int channel = 0; channel < SONG_CHANNELS; channel++)
        add_command((MixerCommand){MIXER_SET_LAYER, .channel = channel,
                                   .value = !(channels >> channel & 1)});
    sound_send_link(&deck.link);
    deck.link.command_count = 0;
}

static void jump_to(int64_t frame) {
    if (deck.player)
        song_player_free(deck.player);
    deck.player = song_player_new(endless_take(), &deck.bank->waves, RATE_HZ);
    song_player_seek(deck.player, deck.frame = frame);
    memset(deck.scopes, 0, sizeof deck.scopes);
}

/* Plays from that row of the order, once deck_mute() has sent the commands. */
void EXPORTED(deck_cue)(int step) {
    add_command((MixerCommand){MIXER_STOP_SONG, .seconds = NAN});
    add_command((MixerCommand){MIXER_PLAY_SONG, .value = (float)step, .seconds = NAN});
    deck.heard = sequencer_start(endless_take(), RATE_HZ);
    jump_to(deck.start_frame = sequencer_at(step).start);
}

static void play_unheard(size_t count) {
    static LANE_ALIGNED float planes[PLAYER_PLANES][SCOPE_FRAMES];
    size_t done = song_player_fill(deck.player, planes[0], SCOPE_FRAMES, count);
    for (int channel = 0; channel < SONG_CHANNELS; channel++) {
        const float *left = planes[song_player_plane(deck.player, channel, 0)];
        const float *right = planes[song_player_plane(deck.player, channel, 1)];
        float *scope = deck.scopes[channel];
        memmove(scope, scope + count, (SCOPE_FRAMES - count) * sizeof *scope);
        for (size_t i = 0; i < count; i++)
            scope[SCOPE_FRAMES - count + i] = i < done ? (left[i] + right[i]) / 2 : 0;
    }
    deck.frame += (int64_t)count;
}

/* Moves on to that long after the cue. Returns the row of the order with its fraction, or -1 once
   the rows have ended. */
double EXPORTED(deck_follow)(double seconds) {
    int64_t goal = deck.start_frame + (int64_t)(seconds * RATE_HZ);
    if (goal > deck.frame + RATE_HZ)
        jump_to(goal - SCOPE_FRAMES);
    while (deck.frame < goal)
        play_unheard(goal - deck.frame < SCOPE_FRAMES ? (size_t)(goal - deck.frame) : SCOPE_FRAMES);
    Sequencer *heard = &deck.heard;
    while (!heard->ended && heard->end <= deck.frame)
        sequencer_advance(heard);
    return heard->ended ? -1
                        : (double)heard->step + (double)(deck.frame - heard->start) /
                                                    (double)(heard->end - heard->start);
}

/* The channel's last SCOPE_FRAMES samples. */
const float *EXPORTED(deck_scope)(int channel) {
    return deck.scopes[channel];
}

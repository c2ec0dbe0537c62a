/* The commands that play, record, mute and solo. */
#include <stdio.h>
#include <string.h>

#include "audio/song/settings.h"
#include "studio/sound/composer.h"

typedef enum From { FROM_START, FROM_PATTERN, FROM_CURSOR } From;

static void stop(Studio *studio, int unused) {
    (void)unused;
    playback_silence(studio->playback);
    composer_of(studio)->is_recording = false;
}

static void play(Studio *studio, int from) {
    const Spot *spot = &studio->spot;
    const Song *song = spot_song(studio);
    if (!song)
        return;
    int slot =
        from == FROM_START && !song->is_sound && !spot_is_numbered(studio) ? 0 : spot->song.slot;
    int row = from == FROM_CURSOR && spot->song.row < (int)spot_pattern(studio)->row_count
                  ? spot->song.row
                  : 0;
    composer_of(studio)->roams = false;
    if (spot_is_drawn_wave(studio))
        drawn_wave_hear(studio);
    else
        spot_play(studio, slot, row, from == FROM_PATTERN);
}

/* A one-shot starts again at once, since that is how an effect is tried. */
static void toggle(Studio *studio, int unused) {
    const Song *song = spot_song(studio);
    if (!song)
        return;
    if (!spot_playhead(studio) || (song->is_sound && !song->loop_to && !spot_is_numbered(studio))) {
        play(studio, song->is_sound ? FROM_START : FROM_CURSOR);
    } else if (song->is_sound) {
        playback_stop(studio->playback, LANE_SOUND);
    } else {
        stop(studio, unused);
    }
}

/* From a stop, it plays the loop's last bar first, to show how the one leads into the other. */
static void play_ending(Studio *studio, int unused) {
    const Song *song = spot_song(studio);
    (void)unused;
    if (!song || spot_is_numbered(studio))
        return;
    if (!spot_playhead(studio) || spot_playhead(studio)->loops_slot) {
        size_t place = song_loop_end(song) - 1;
        const Pattern *last = song_pattern_at(song, 0, place);
        composer_of(studio)->roams = false;
        spot_play(
            studio, (int)place,
            int_max(0, (int)last->row_count - (int)timing_rows_per_bar(song_timing(song, last))),
            false);
    }
    playback_finish(studio->playback, LANE_SONG);
    studio_say(studio,
               song_loop_end(song) < song_place_count(song)
                   ? "After this pass the song goes on into its ending"
                   : "The song stops after this pass. The Time menu can give it an ending.");
}

static void record(Studio *studio, int unused) {
    Composer *composer = composer_of(studio);
    (void)unused;
    composer->is_recording = spot_song(studio) && !composer->is_recording;
    if (!composer->is_recording)
        return;
    composer->played = (Played){.gesture = ++studio->ui.gesture};
    composer->roams = false;
    studio->spot.song.has_selection = false;
    if (!spot_playhead(studio)) {
        composer->has_metronome = true;
        play(studio, FROM_PATTERN);
    }
    studio_say(studio, "Recording into channel %d. Space stops.", studio->spot.song.channel + 1);
}

static void switch_follow(Studio *studio, int unused) {
    (void)unused;
    Composer *composer = composer_of(studio);
    composer->stays_put ^=
        composer->stays_put || !composer->roams || !spot_song(studio) || !spot_playhead(studio);
    composer->roams = false;
}

static void switch_metronome(Studio *studio, int unused) {
    (void)unused;
    composer_of(studio)->has_metronome ^= true;
}

static void mute(Studio *studio, int channel) {
    if (spot_song(studio))
        composer_of(studio)->muted[spot_lane(studio)] ^= 1u << channel;
}

static void solo(Studio *studio, int channel) {
    if (!spot_song(studio))
        return;
    unsigned *muted = &composer_of(studio)->muted[spot_lane(studio)],
             others = 15 & ~(1u << channel);
    *muted = *muted == others ? 0 : others;
}

static bool accept_channel_name(Studio *studio, const char *text, Report *report) {
    if (*text && !song_name_check(span_of(text), "a channel", where_file(""), report))
        return false;
    song_name_set(
        studio_edit_song(studio, "channel name")->channel_names[studio->spot.song.channel],
        span_of(strcmp(text, ".") == 0 ? "" : text));
    return true;
}

static void rename_channel(Studio *studio, int unused) {
    (void)unused;
    if (spot_song(studio) && !spot_is_numbered(studio))
        dialog_prompt(
            studio, "Channel name",
            "One word. It names the channel's track in MIDI and Reaper, and its layer in a cart.",
            spot_song(studio)->channel_names[studio->spot.song.channel], accept_channel_name);
}

#define CHANNEL(number)                                                                            \
    {"channel.mute_" #number,                                                                      \
     "Mute channel " #number,                                                                      \
     "Ctrl+" #number,                                                                              \
     IN_ROWS,                                                                                      \
     mute,                                                                                         \
     (number)-1,                                                                                   \
     NULL},                                                                                        \
    {                                                                                              \
        "channel.solo_" #number, "Solo channel " #number, "Ctrl+Shift+" #number, IN_ROWS, solo,    \
            (number)-1, NULL                                                                       \
    }

const ActionGroup PLAY_ACTIONS = {
    "Playing",
    (const Action[]){
        {"play.toggle", "Play or stop", "Space", IN_COMPOSER, toggle, 0, NULL},
        {"play.song", "Play from the start", "F5", IN_COMPOSER, play, FROM_START, NULL},
        {"play.pattern", "Loop this pattern", "F6", IN(MUSIC) | IN(INSTRUMENT), play, FROM_PATTERN,
         NULL},
        {"play.cursor", "Play from the cursor", "F7", IN_ROWS, play, FROM_CURSOR, NULL},
        {"play.ending", "Play on into the ending", "Shift+F5", IN(MUSIC), play_ending, 0, NULL},
        {"play.stop", "Stop everything", "F8", IN_COMPOSER, stop, 0, NULL},
        {"play.record", "Record", "F9", IN(MUSIC), record, 0, NULL},
        {"play.follow", "Follow the song as it plays", "Ctrl+Shift+F", IN(MUSIC), switch_follow, 0,
         NULL},
        {"play.metronome", "Metronome", "Ctrl+B", IN(MUSIC), switch_metronome, 0, NULL},
        CHANNEL(1),
        CHANNEL(2),
        CHANNEL(3),
        CHANNEL(4),
        {"channel.rename", "Name this channel…", "", IN_ROWS, rename_channel, 0, NULL},
        {0},
    },
};

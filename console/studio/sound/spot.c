/* What the spot means in a song or sound. */
#include "audio/song/cell.h"
#include "studio/edits/bars.h"
#include "studio/edits/numbered.h"
#include "studio/edits/song_parts.h"
#include "studio/sound/composer.h"

enum { SOUND_ROWS_LEAST = 32, SOUND_ROWS_SPARE = 8 };

Song *spot_song(const Studio *studio) {
    const Document *document = studio->spot.document;
    return document && document->exists ? document->song : NULL;
}

Pattern *spot_pattern(const Studio *studio) {
    Song *song = spot_song(studio);
    return &song->patterns[song_slot_pattern(song, studio->spot.place)];
}

int spot_row_count(const Studio *studio) {
    if (spot_is_numbered(studio))
        return CLASSIC_ROWS;
    int count = (int)spot_pattern(studio)->row_count;
    return spot_song(studio)->is_sound ? int_max(SOUND_ROWS_LEAST, count + SOUND_ROWS_SPARE)
                                       : count;
}

Cell spot_cell(const Studio *studio) {
    const Pattern *pattern = spot_pattern(studio);
    return studio->spot.row < (int)pattern->row_count
               ? pattern->rows[studio->spot.row].cells[studio->spot.channel]
               : (Cell){0};
}

Block spot_block(const Studio *studio) {
    const Spot *spot = &studio->spot;
    int row = spot->has_selection ? spot->anchor_row : spot->row;
    int channel = spot->has_selection ? spot->anchor_channel : spot->channel;
    return (Block){spot_pattern(studio), int_min(row, spot->row), int_max(row, spot->row),
                   int_min(channel, spot->channel), int_max(channel, spot->channel)};
}

Key spot_key(const Studio *studio) {
    const Song *song = spot_song(studio);
    return song->dissonant ? (Key){0} : song->key.scale ? song->key : studio->project->key;
}

Lane spot_lane(const Studio *studio) {
    return spot_song(studio)->is_sound ? LANE_SOUND : LANE_SONG;
}

const Playhead *spot_playhead(const Studio *studio) {
    const Playhead *playhead = deck_playhead(studio->deck, spot_lane(studio));
    return playhead->document == studio->spot.document ? playhead : NULL;
}

void spot_play(Studio *studio, int slot, int row, bool loops_slot) {
    const Document *data = spot_is_numbered(studio) ? studio->project->data : NULL;
    if (data)
        deck_play_numbered(studio->deck, studio->spot.document, data, slot, row, loops_slot);
    else
        deck_play(studio->deck, spot_lane(studio), studio->spot.document, slot, row, loops_slot);
}

const char *spot_effect_name(const Studio *studio, Effect effect) {
    if (!effect)
        return "none";
    return spot_is_numbered(studio) && (int)effect == EFFECT_SLOW_ARPEGGIO ? "slow arpeggio"
                                                                           : effect_name(effect);
}

int spot_shown_volume(const Studio *studio, int volume) {
    return spot_is_numbered(studio) ? volume_to_numbered(volume) : volume;
}

bool spot_follows(Studio *studio) {
    const Composer *composer = composer_of(studio);
    return studio->spot.editor == EDITOR_MUSIC && spot_song(studio) && spot_playhead(studio) &&
           !composer->stays_put && !composer->roams;
}

void spot_adopt_instrument(Studio *studio) {
    Spot *spot = &studio->spot;
    Carried carried = song_carried(spot_song(studio), spot_pattern(studio), spot->place, spot->row,
                                   spot->channel);
    if (!composer_of(studio)->has_chosen && carried.note != NOTE_OFF)
        spot->instrument = carried.instrument;
}

Cell *spot_edit_cell(Studio *studio, const char *label) {
    Song *song = studio_edit_song(studio, label);
    Pattern *pattern = spot_pattern(studio);
    size_t row = (size_t)studio->spot.row;
    bars_extend(song, pattern, row);
    pattern_resize(pattern, row < pattern->row_count ? pattern->row_count : row + 1);
    return &pattern->rows[row].cells[studio->spot.channel];
}

void spot_move_rows(Studio *studio, int count) {
    Spot *spot = &studio->spot;
    const Song *song = spot_song(studio);
    int places = (int)song_place_count(song);
    bool stays = song->is_sound || spot->has_selection, is_in_order = spot->place < places;
    spot->row += count;
    while (!stays && spot->row >= spot_row_count(studio)) {
        spot->row -= spot_row_count(studio);
        spot->place += is_in_order && spot->place + 1 < places;
    }
    while (!stays && spot->row < 0 && is_in_order && spot->place > 0) {
        spot->place--;
        spot->row += spot_row_count(studio);
    }
    spot->row = int_clamp(spot->row, 0, spot_row_count(studio) - 1);
}

bool spot_is_in_graph(Studio *studio) {
    return studio->spot.editor == EDITOR_SFX && !composer_of(studio)->shows_rows;
}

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
    return &song->patterns[song_slot_pattern(song, studio->spot.song.slot)];
}

int spot_row_count(const Studio *studio) {
    if (spot_is_numbered(studio))
        return NUMBERED_ROWS;
    int count = (int)spot_pattern(studio)->row_count;
    return spot_song(studio)->is_sound ? int_max(SOUND_ROWS_LEAST, count + SOUND_ROWS_SPARE)
                                       : count;
}

Cell spot_cell(const Studio *studio) {
    const Pattern *pattern = spot_pattern(studio);
    return studio->spot.song.row < (int)pattern->row_count
               ? pattern->rows[studio->spot.song.row].cells[studio->spot.song.channel]
               : (Cell){0};
}

CellBlock spot_block(const Studio *studio) {
    const Spot *spot = &studio->spot;
    int row = spot->song.has_selection ? spot->song.anchor_row : spot->song.row;
    int channel = spot->song.has_selection ? spot->song.anchor_channel : spot->song.channel;
    return (CellBlock){spot_pattern(studio), int_min(row, spot->song.row),
                       int_max(row, spot->song.row), int_min(channel, spot->song.channel),
                       int_max(channel, spot->song.channel)};
}

MusicalKey spot_key(const Studio *studio) {
    const Song *song = spot_song(studio);
    return song->dissonant   ? (MusicalKey){0}
           : song->key.scale ? song->key
                             : project_key(studio->project);
}

Lane spot_lane(const Studio *studio) {
    return spot_song(studio)->is_sound ? LANE_SOUND : LANE_SONG;
}

const Playhead *spot_playhead(const Studio *studio) {
    const Playhead *playhead = playback_playhead(studio->playback, spot_lane(studio));
    return playhead->document == studio->spot.document ? playhead : NULL;
}

void spot_play(Studio *studio, int slot, int row, bool loops_slot) {
    const Document *data = spot_is_numbered(studio) ? studio->project->data : NULL;
    if (data)
        playback_play_numbered(studio->playback, studio->spot.document, data, slot, row,
                               loops_slot);
    else
        playback_play(studio->playback, spot_lane(studio), studio->spot.document, slot, row,
                      loops_slot);
}

const char *spot_effect_name(const Studio *studio, Effect effect) {
    if (!effect)
        return "none";
    return spot_is_numbered(studio) && (int)effect == EFFECT_SLOW_ARPEGGIO ? "slow arpeggio"
                                                                           : EFFECTS[effect].name;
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
    Carried carried = song_carried(spot_song(studio), spot_pattern(studio), spot->song.slot,
                                   spot->song.row, spot->song.channel);
    const Pattern *pattern = spot_pattern(studio);
    /* Where it is silent, its next note says more than its last. */
    for (int row = spot->song.row + 1; carried.note == NOTE_OFF && row < (int)pattern->row_count &&
                                       row < spot->song.row + LOOK_BACK_ROWS;
         row++)
        carried_take(&carried, &pattern->rows[row].cells[spot->song.channel]);
    if (!composer_of(studio)->has_chosen &&
        (carried.note != NOTE_OFF || carried.instrument != WAVE_SINE))
        spot->song.instrument = carried.instrument;
}

Cell *spot_edit_cell(Studio *studio, const char *label) {
    Pattern *pattern = spot_pattern(studio);
    Song *song = studio_edit_cells(studio, pattern, label);
    size_t row = (size_t)studio->spot.song.row;
    bars_extend(song, pattern, row);
    pattern_resize(pattern, row < pattern->row_count ? pattern->row_count : row + 1);
    return &pattern->rows[row].cells[studio->spot.song.channel];
}

void spot_move_rows(Studio *studio, int count) {
    Spot *spot = &studio->spot;
    const Song *song = spot_song(studio);
    int places = (int)song_place_count(song);
    bool stays = song->is_sound || spot->song.has_selection, is_in_order = spot->song.slot < places;
    spot->song.row += count;
    while (!stays && spot->song.row >= spot_row_count(studio)) {
        spot->song.row -= spot_row_count(studio);
        spot->song.slot += is_in_order && spot->song.slot + 1 < places;
    }
    while (!stays && spot->song.row < 0 && is_in_order && spot->song.slot > 0) {
        spot->song.slot--;
        spot->song.row += spot_row_count(studio);
    }
    spot->song.row = int_clamp(spot->song.row, 0, spot_row_count(studio) - 1);
}

bool spot_is_in_graph(Studio *studio) {
    return studio->spot.editor == EDITOR_SFX && !composer_of(studio)->shows_rows;
}

bool spot_is_in_roll(Studio *studio) {
    return studio->spot.editor == EDITOR_MUSIC && composer_of(studio)->shows_roll;
}

bool spot_has_columns(Studio *studio) {
    return !spot_is_in_graph(studio) && !spot_is_in_roll(studio);
}

void spot_choose_channel(Studio *studio, int channel) {
    SongCursor *cursor = &studio->spot.song;
    cursor->channel = channel;
    cursor->has_selection = false;
    if (spot_song(studio))
        spot_adopt_instrument(studio);
}

Score spot_score(const Studio *studio) {
    return score_open(spot_song(studio), studio->spot.song.slot, spot_is_numbered(studio));
}

void spot_edit_reached(Studio *studio, const Score *score, const char *label) {
    for (const ScorePlace *place = score->places; place < score->places + score->place_count;
         place++)
        if (place->was_reached)
            studio_edit_cells(studio, place->pattern, label);
}

int spot_score_row(const Studio *studio, const Score *score) {
    return score_row_of(score, studio->spot.song.slot, studio->spot.song.row);
}

CellEffect spot_effect_as_above(const Studio *studio, Effect effect, int row, int channel) {
    Score score = spot_score(studio);
    const CellEffect *found = NULL;
    row = int_min(score_row_of(&score, studio->spot.song.slot, row), score.row_count);
    for (int limit = int_max(0, row - LOOK_BACK_ROWS); !found && --row >= limit;) {
        const Cell *cell = score_cell(&score, row, channel);
        found = effect ? cell_effect(cell, effect) : cell->effect_count ? cell->effects : NULL;
    }
    score_close(&score);
    return found ? *found : (CellEffect){.kind = effect};
}

/* The commands that move the cursor, select, and set how notes are entered. */
#include "studio/edits/song_parts.h"
#include "studio/sound/composer.h"

typedef enum Move {
    MOVE_UP,
    MOVE_DOWN,
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_PAGE_UP,
    MOVE_PAGE_DOWN,
    MOVE_HOME,
    MOVE_END,
    MOVE_SELECTING = 8
} Move;

static void move_columns(Spot *spot, int count) {
    int columns = SONG_CHANNELS * FIELD_COUNT;
    int column = spot->song.channel * FIELD_COUNT + spot->song.field + count;
    if (spot->song.has_selection && (column < 0 || column >= columns))
        return;
    spot->song.channel = (column + columns) % columns / FIELD_COUNT;
    spot->song.field = (column + columns) % FIELD_COUNT;
}

static void move(Studio *studio, int how) {
    const Song *song = spot_song(studio);
    Spot *spot = &studio->spot;
    Move where = (Move)(how & ~MOVE_SELECTING);
    int direction = where % 2 ? 1 : -1;
    if (!song)
        return;
    /* In the graph and the roll, time runs across, and up and down change the note. */
    if (!spot_has_columns(studio) && where <= MOVE_DOWN) {
        static const char *const CHANGES[2][2] = {{"cell.up", "cell.down"},
                                                  {"cell.louder", "cell.quieter"}};
        action_run(studio, CHANGES[how >= MOVE_SELECTING][where]);
        return;
    }
    if (how & MOVE_SELECTING && !spot->song.has_selection) {
        spot->song.anchor_row = spot->song.row;
        spot->song.anchor_channel = spot->song.channel;
    }
    spot->song.has_selection = how & MOVE_SELECTING;
    composer_of(studio)->roams |= spot->song.has_selection || !spot_has_columns(studio) ||
                                  (where != MOVE_LEFT && where != MOVE_RIGHT);
    int channel = spot->song.channel;
    if (where >= MOVE_HOME)
        spot->song.row = where == MOVE_HOME ? 0 : (int)spot_pattern(studio)->row_count - 1;
    else if (where >= MOVE_PAGE_UP)
        spot_move_rows(studio, direction * (song->is_sound
                                                ? 8
                                                : int_max(1, (int)timing_rows_per_bar(song_timing(
                                                                 song, spot_pattern(studio))))));
    else if (where <= MOVE_DOWN || !spot_has_columns(studio))
        spot_move_rows(studio, direction);
    else
        move_columns(spot, direction * (spot->song.has_selection ? FIELD_COUNT : 1));
    if (spot->song.channel != channel)
        spot_adopt_instrument(studio);
}

static void move_channel(Studio *studio, int direction) {
    studio->spot.song.field = FIELD_NOTE;
    spot_choose_channel(studio,
                        (studio->spot.song.channel + direction + SONG_CHANNELS) % SONG_CHANNELS);
}

static void select_cells(Studio *studio, int whole) {
    Spot *spot = &studio->spot;
    if (!spot_song(studio))
        return;
    whole &= spot_has_columns(studio);
    spot->song.has_selection = composer_of(studio)->roams = true;
    spot->song.row = 0;
    spot->song.anchor_row = (int)spot_pattern(studio)->row_count - 1;
    spot->song.anchor_channel = whole ? SONG_CHANNELS - 1 : spot->song.channel;
    spot->song.channel = whole ? 0 : spot->song.channel;
}

static void select_nothing(Studio *studio, int unused) {
    (void)unused;
    studio->spot.song.has_selection = false;
}

static bool has_selection(Studio *studio) {
    return studio->spot.song.has_selection;
}

static void change_octave(Studio *studio, int step) {
    Composer *composer = composer_of(studio);
    composer->octave_shift = int_clamp(composer->octave_shift + step, -4, 4);
}

static void change_step(Studio *studio, int step) {
    Composer *composer = composer_of(studio);
    composer->step_shift = int_clamp(composer->step_shift + step, -1, EDIT_STEP_MAX - 1);
}

static void change_instrument(Studio *studio, int step) {
    if (!spot_song(studio))
        return;
    int count = song_playable_count(spot_song(studio));
    if (step)
        use_instrument(studio, (studio->spot.song.instrument + step + count) % count);
    else
        pick_instrument(studio, (Box){0}, use_instrument);
}

static bool has_no_use_for_minus(Studio *studio) {
    return in_main_area(studio) &&
           (studio->spot.song.field != FIELD_EFFECT || !spot_has_columns(studio) ||
            studio->spot.editor == EDITOR_INSTRUMENT);
}

static void find_midi(Studio *studio, int unused) {
    const StudioHost *host = studio->host;
    int count = host->find_midi ? host->find_midi(host->context) : -1;
    (void)unused;
    if (count < 0)
        studio_warn(studio, "This Sprat was built without PortMidi");
    else
        studio_say(studio, "Listening to %d MIDI input%s", count, count == 1 ? "" : "s");
}

#define MOVES(name, title, key, where)                                                             \
    {"cursor." name, "Cursor " title, key, IN_ROWS, move, where, has_rows_in_focus}, {             \
        "select." name, "Select " title, "Shift+" key, IN_ROWS, move, (where) | MOVE_SELECTING,    \
            has_rows_in_focus                                                                      \
    }

const ActionGroup CURSOR_ACTIONS = {
    "The cursor",
    (const Action[]){
        {"entry.octave_up", "Piano an octave up", "] or Keypad *", IN_COMPOSER, change_octave, 1,
         NULL},
        {"entry.octave_down", "Piano an octave down", "[ or Keypad /", IN_COMPOSER, change_octave,
         -1, NULL},
        {"entry.longer_step", "Longer edit step", "Shift+]", IN_ROWS, change_step, 1, NULL},
        {"entry.shorter_step", "Shorter edit step", "Shift+[", IN_ROWS, change_step, -1, NULL},
        {"entry.instrument", "Choose the instrument for new notes…", "F4", IN_COMPOSER,
         change_instrument, 0, NULL},
        {"entry.next_instrument", "Next instrument for new notes", "=", IN_COMPOSER,
         change_instrument, 1, in_main_area},
        {"entry.previous_instrument", "Previous instrument for new notes", "-", IN_COMPOSER,
         change_instrument, -1, has_no_use_for_minus},
        {"entry.find_midi", "Look for MIDI keyboards", "", IN_COMPOSER, find_midi, 0, NULL},
        {"select.all", "Select all", "Ctrl+A", IN_ROWS, select_cells, true, NULL},
        {"select.channel", "Select the channel", "Ctrl+L", IN_ROWS, select_cells, false, NULL},
        {"select.nothing", "Select nothing", "Esc", IN_ROWS, select_nothing, 0, has_selection},
        {"cursor.next_channel", "Next channel", "\\", IN(MUSIC), move_channel, 1,
         has_rows_in_focus},
        {"cursor.previous_channel", "Previous channel", "Shift+Tab or Shift+\\", IN(MUSIC),
         move_channel, -1, has_rows_in_focus},
        {"cursor.next_layer", "Next layer", "Ctrl+Right", IN(SFX), move_channel, 1, NULL},
        {"cursor.previous_layer", "Previous layer", "Ctrl+Left", IN(SFX), move_channel, -1, NULL},
        MOVES("up", "up", "Up", MOVE_UP),
        MOVES("down", "down", "Down", MOVE_DOWN),
        MOVES("left", "left", "Left", MOVE_LEFT),
        MOVES("right", "right", "Right", MOVE_RIGHT),
        MOVES("page_up", "a bar back", "PageUp", MOVE_PAGE_UP),
        MOVES("page_down", "a bar on", "PageDown", MOVE_PAGE_DOWN),
        MOVES("home", "to the first row", "Home", MOVE_HOME),
        MOVES("end", "to the last row", "End", MOVE_END),
        {0},
    },
};

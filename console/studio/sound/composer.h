/* What the tracker, the SFX editor and the instrument editor share. */
#pragma once

#include "audio/song/tempo_map.h"
#include "disk/masters.h"
#include "studio/edits/song_edit.h"
#include "studio/shell/shell.h"
#include "studio/sound/roll/state.h"
#include "studio/sound/tracker/stopwatch.h"

#define IN_ROWS (IN(MUSIC) | IN(SFX))
#define IN_COMPOSER (IN_ROWS | IN(INSTRUMENT))

/* Who holds a note on the playback. The computer's keys count from 1, and MIDI's from KEY_MIDI. */
enum { KEY_POINTER = 100, KEY_AUDITION, KEY_MIDI = 128 };
enum { EDIT_STEP_MAX = 16 };

typedef void InstrumentAnswer(Studio *studio, int number);

/* A note that has been written, and whose key is still down. */
typedef struct HeldNote {
    int key; /* 0 for none */
    int slot, row;
} HeldNote;

/* What is being played into a song. */
typedef struct Played {
    int64_t gesture; /* of the whole recording, or of the last chord */
    HeldNote held[SONG_CHANNELS];
    int first_channel, last_channel; /* of the last chord, which may be of one note */
    int64_t chord_frame;
    bool is_under_shift; /* which has been down since that chord began */
} Played;

/* An effect's values while they are typed in its cell. Until it `is_open`, this has the effect
   whose letter was last typed, in case digits follow. */
typedef struct ValueTyping {
    bool is_open;
    Effect effect;
    TextField field;
    const Document *document;
    SongCursor at, after; /* the second is where the letter left the cursor */
    int64_t gesture;      /* of the letter */
} ValueTyping;

typedef struct CellSearch {
    TextField fields[2]; /* what to find, and what to put there */
    int typed, scope;
} CellSearch;

/* All zeros is how a project starts, so some are counted from their usual values. */
typedef struct Composer {
    int octave_shift, step_shift;
    bool stays_put;  /* rather than follow what plays */
    bool roams;      /* the user has moved away from it, until the next play */
    bool has_chosen; /* an instrument, and not yet used it */
    bool is_recording, has_metronome;
    unsigned muted[LANE_COUNT];
    int scroll, slot_scroll, shown_slot;
    Spot shown;          /* the spot when the view last scrolled to it */
    bool has_a_one;      /* the first digit of a volume has been typed at `shown` */
    int64_t one_gesture; /* in which it was */
    Box cursor_box;      /* where it was last drawn, for menus to hang from */
    int pointer_note;
    InstrumentAnswer *instrument_answer;

    Song *library; /* the instruments that the last list offered */

    Played played;

    /* The pattern as it was when its length began to change. */
    Pattern uncut;
    int64_t resize_gesture;

    /* Of the numbered sounds and of the patterns, with the number that each was made for. */
    Document *numbered_views[2];
    int numbered_places[2];

    /* The included master of the open song, and a stamp of the recordings that it was chosen from.
     */
    const Document *master;
    uint64_t master_stamp;
    MasterFinder master_finder;

    Stopwatch stopwatch; /* of the open song */

    bool shows_rows; /* in the SFX editor, in place of the graph */
    bool shows_roll; /* in the tracker, in place of the rows */
    RollState roll;
    ValueTyping values;
    CellSearch search;
    bool links_parts;
    int64_t unlinked_gesture; /* whose edit stays in the patterns that it names */
} Composer;

static inline Composer *composer_of(Studio *studio) {
    return studio_state(studio, EDITOR_MUSIC);
}

static inline int composer_octave(const Composer *composer) {
    return 4 + composer->octave_shift;
}

/* The C that the lower row of keys begins with. */
static inline int composer_first_note(const Composer *composer) {
    return 12 * (composer_octave(composer) + 1);
}

static inline int composer_step(const Composer *composer) {
    return 1 + composer->step_shift;
}

/* spot.c */
/* NULL when the editor has nothing open that reads. */
Song *spot_song(const Studio *studio);
/* The rest need a song. */
Pattern *spot_pattern(const Studio *studio);
/* A sound has some more than its own, so that typing can lengthen it. */
int spot_row_count(const Studio *studio);
/* An empty one past a sound's end. */
Cell spot_cell(const Studio *studio);
/* The selection, or else the cursor's cell. */
CellBlock spot_block(const Studio *studio);
/* Has every note when there is no key, or the file is dissonant on purpose. */
MusicalKey spot_key(const Studio *studio);
Lane spot_lane(const Studio *studio);
/* The playhead if it is in this document, or NULL. */
const Playhead *spot_playhead(const Studio *studio);
/* Plays the spot's song or sound, named or numbered. */
void spot_play(Studio *studio, int slot, int row, bool loops_slot);
/* A numbered sound has other effects, and fewer steps of volume. */
const char *spot_effect_name(const Studio *studio, Effect effect);
int spot_shown_volume(const Studio *studio, int volume);
/* Whether the cursor is being carried along by the song. */
bool spot_follows(Studio *studio);
/* Takes up the instrument that the cursor's channel plays, unless one has just been chosen. */
void spot_adopt_instrument(Studio *studio);
/* Begins an edit of the cursor's cell, which is made if it lies past a sound's end. The edit may
   change the other cells of its pattern too. */
Cell *spot_edit_cell(Studio *studio, const char *label);
/* Goes on into the next or last place of a song's order. */
void spot_move_rows(Studio *studio, int count);
bool spot_is_in_graph(Studio *studio);
bool spot_is_in_roll(Studio *studio);
/* In neither, so the cursor is in one of a cell's fields. */
bool spot_has_columns(Studio *studio);
void spot_choose_channel(Studio *studio, int channel);
/* Release it with score_close(). */
Score spot_score(const Studio *studio);
/* In place of studio_edit_song(), just after an edit that was made through score_cell() alone. */
void spot_edit_reached(Studio *studio, const Score *score, const char *label);
int spot_score_row(const Studio *studio, const Score *score);
/* The effect with the values that it last had above that row of the spot's pattern. EFFECT_NONE
   gives whichever is nearest. */
CellEffect spot_effect_as_above(const Studio *studio, Effect effect, int row, int channel);

/* composer.c */
/* For an Editor's `settle`: finds a document of that kind, and keeps the cursor inside it. */
void composer_settle(Studio *studio, FileKind kind);
void composer_release(void *state);
void composer_open(Studio *studio, Document *document);
/* Lays out why there is nothing to edit, and returns true, if that is so. */
bool composer_lay_out_nothing(Studio *studio, Box area, FileKind kind);
/* For an Editor's `handle`: notes first, and then typing in the other columns. */
bool composer_handle(Studio *studio, const Event *event);
/* For an Action's `takes_key`. */
bool has_rows_in_focus(Studio *studio);

/* composer_widgets.c */
extern const uint8_t CHANNEL_COLOURS[SONG_CHANNELS];
int instrument_colour(int number);
/* Makes it the one that new notes get, and sounds it. */
void use_instrument(Studio *studio, int number);
/* The song's own, the waveforms, and then presets, which are added when they are chosen. */
void pick_instrument(Studio *studio, Box anchor, InstrumentAnswer *answer);
void lay_out_instrument_choice(Studio *studio, Box box);
void lay_out_octave(Studio *studio, Box box);
/* The octave, the edit step, the instrument and a menu of edits. */
void lay_out_entry_tools(Studio *studio, Box row);
void lay_out_length(Studio *studio, Box box);
void lay_out_key(Studio *studio, Box row);

/* instrument/library.c. The first adds to the open picker, with values from LIBRARY_FIRST, and has
   it sound each item. The second adds one of those to the song, and returns its number. */
enum { LIBRARY_FIRST = 1000 };
void library_offer(Studio *studio);
int library_take(Studio *studio, int value);

/* master_bar.c. The bar takes room from the top of `area` only when there is a master to tell of.
 */
void master_lay_out_bar(Studio *studio, Box *area);
void master_include(Studio *studio, int unused);

/* sound_files.c: a box that names the open song or sound, and leads to the others. */
void lay_out_sound_choice(Studio *studio, Box box, FileKind kind);
/* Opens it in the editor for its kind. */
void composer_show(Studio *studio, Document *document);

/* Adds a file to the cart, and opens it. */
bool composer_add(Studio *studio, FileKind kind, const char *name, Span text, Report *report);

/* numbered_panels.c: PICO-8's sounds and patterns, which the spot sees as model/numbered.h says. */
NumberedData *numbered_data(const Studio *studio);
bool numbered_are_offered(const Studio *studio);
Document *numbered_document(Studio *studio, bool is_song);
bool spot_is_numbered(const Studio *studio);
/* The rest are for a spot that is. This one stores an edit of the view, and renews the view. */
void numbered_settle(Studio *studio);
void numbered_lay_out_panel(Studio *studio, Box *column);
void numbered_lay_out_channel(Studio *studio, Box row, int channel);
Song *numbered_as_named(const Studio *studio);
void numbered_make_named(Studio *studio, int unused);

/* sfx/drawn_wave.c */
bool spot_is_drawn_wave(const Studio *studio);
void drawn_wave_hear(Studio *studio);

/* piano.c: notes from the computer's keys, a MIDI keyboard or the pointer. */
enum { PIANO_KEYS_IN_ROW = 17 };
/* By position on a US keyboard, in rising semitones. The upper row starts an octave higher. */
extern const char *const PIANO_KEY_ROWS[2];
/* Ends the note of a key that has come up, or all of them on EVENT_BLUR. */
void piano_release(Studio *studio, const Event *event);
/* Plays, and in the right place enters, the note of a key or a MIDI event. */
bool piano_handle(Studio *studio, const Event *event);
/* `volume` is -1 for whatever the channel has. */
void piano_press(Studio *studio, int key, int note, int volume, bool enters);
/* `key` is -1 for all. */
void piano_lift(Studio *studio, int key);
/* Sounds the cursor's cell for a moment. */
void piano_audition(Studio *studio, int row, int channel);
void piano_enter_off(Studio *studio, int unused);

/* piano_view.c */
enum { PIANO_HEIGHT = 23 };
void piano_lay_out(Studio *studio, Box box);
bool piano_key_is_black(int note);
/* 0 unless it is held or playing. */
int piano_sounding_colour(Studio *studio, int note);

/* grid.c: the rows, under a header for each channel. */
void grid_lay_out(Studio *studio, Box area);
/* Returns whether that cell differs from what it was before the last undo. */
bool grid_was_undone(const Studio *studio, int pattern, int row, int channel);
/* channel_header.c */
enum { CHANNEL_HEADER_HEIGHT = 29 };
/* They share what is left of the box after `gutter`, as four would. */
void channel_headers_lay_out(Studio *studio, Box box, int gutter, int count);
/* cell_typing.c: takes text for the instrument, volume and effect columns. */
bool cell_type(Studio *studio, const Event *event);
/* Offers the values of a field, for the cursor or the selection. */
void cell_choose(Studio *studio, Box anchor, Field field);
void pick_effect(Studio *studio, Box anchor, int current, PickerAnswer *answer);
void cell_ask_for_values(Studio *studio, int unused);
/* Those of the cursor's cell or, in the roll, of the first chosen note. */
Cell cells_effects(Studio *studio);
/* Gives them to the chosen cells or notes. `old` is what cells_effects() gave. */
void cells_give_effects(Studio *studio, const Cell *old, const Cell *effects);
/* effect_dialog.c */
void cell_offer_effects(Studio *studio);
/* Begins an edit of the selection, or of the cursor's cell, which is made if it lies past a sound's
 * end. */
CellBlock cells_edit(Studio *studio, const char *label);

/* value_typing.c. Notes a letter that was typed in the cell `at`. */
void values_expect(Studio *studio, Effect effect, SongCursor at);
/* Takes the cursor back to that cell if the letter was the last thing typed, and was another's. */
void values_return_to_letter(Studio *studio, Effect added);
/* Returns whether it has taken the text. */
bool values_begin(Studio *studio, const char *text);
/* Comes before anything else can take the event. */
void values_follow_keys(Studio *studio);
void values_paint(Studio *studio, Box cell, Box within);

/* cell_actions.c */
void cells_nudge(Studio *studio, int direction);
void cells_erase(Studio *studio, CellBlock block);
void cells_menu(Studio *studio, Box anchor);

/* clipboard_actions.c, search_dialog.c, chords.c and humanise.c */
void cells_copy(Studio *studio, int cuts);
void cells_paste(Studio *studio, int mixes);
void cells_search(Studio *studio, int goes_on);
void cells_offer_chords(Studio *studio, int unused);
void cells_offer_humanising(Studio *studio, int unused);

/* order_list.c */
void order_list_lay_out(Studio *studio, Box column);
void order_menu(Studio *studio, Box anchor);

/* part_actions.c: carries the edit in hand to the parts that are linked with those it changed. */
void parts_follow_edit(Studio *studio);

/* roll/. These act on the selected notes, or else on the one at the cursor. */
typedef void NotesEdit(const Score *score, int channel, RowSpan span, int value);
void roll_edit_notes(Studio *studio, const char *label, NotesEdit *edit, int value);
void roll_transpose(Studio *studio, int semitones);
/* EFFECT_NONE takes them all away. */
void roll_switch_effect(Studio *studio, int effect);
Cell roll_effects(Studio *studio);
void roll_change_effects(Studio *studio, const Cell *old, const Cell *effects);
/* Draws it at the cursor, one edit step long. */
void roll_enter_note(Studio *studio, Cell cell);
void roll_lay_out(Studio *studio, Box area);

/* The piano on the screen. */
#include "audio/song/key.h"
#include "studio/sound/composer.h"

enum { PIANO_LOWEST = 24, PIANO_OCTAVES = 7 };

bool piano_key_is_black(int note) {
    return ".x.x..x.x.x."[note % 12] == 'x';
}

static Box key_box(Box piano, int note) {
    static const int WHITES_BELOW[] = {0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6, 6};
    int whites = 7 * PIANO_OCTAVES + 1,
        index = (note - PIANO_LOWEST) / 12 * 7 + WHITES_BELOW[note % 12];
    int width = box_width(piano) / whites,
        left = piano.left + box_width(piano) % whites / 2 + index * width;
    if (piano_key_is_black(note))
        return box_at(left - (width * 5 / 7 + 1) / 2, piano.top, width * 5 / 7,
                      box_height(piano) * 11 / 20);
    return box_at(left, piano.top, width - 1, box_height(piano));
}

int piano_sounding_colour(Studio *studio, int note) {
    const Playhead *playhead = spot_playhead(studio);
    if (playback_holds(studio->playback, note))
        return COLOUR_ACCENT;
    for (int c = 0; playhead && c < SONG_CHANNELS; c++)
        if (playhead->notes[c] == note)
            return COLOUR_BLUE;
    return 0;
}

static void paint_key(Studio *studio, Box box, int note) {
    const Surface *surface = &studio->ui.surface;
    int semitones = note - composer_first_note(composer_of(studio)),
        sounding = piano_sounding_colour(studio, note);
    bool is_under_hands = semitones >= 0 && semitones < 12 + PIANO_KEYS_IN_ROW,
         is_in_key = key_has_note(spot_key(studio), note);
    int white = is_under_hands ? COLOUR_TEXT : COLOUR_FAINT;
    paint_fill(surface, box, sounding ? sounding : piano_key_is_black(note) ? COLOUR_WELL : white);
    if (!is_in_key)
        paint_fill(surface,
                   box_at(box.left + 1, box.bottom - (piano_key_is_black(note) ? 3 : 1),
                          box_width(box) - 2, 1),
                   24);
    char label[] = {is_under_hands
                        ? PIANO_KEY_ROWS[semitones >= 12][semitones - 12 * (semitones >= 12)]
                        : (char)('0' + note / 12 - 1),
                    '\0'};
    if (!piano_key_is_black(note) && (is_under_hands || note % 12 == 0))
        paint_tiny(surface, label, (Point){box.left + (box_width(box) - 2) / 2, box.bottom - 7},
                   is_under_hands ? COLOUR_FAINT : COLOUR_RAISED);
}

void piano_lay_out(Studio *studio, Box box) {
    Composer *composer = composer_of(studio);
    Ui *ui = &studio->ui;
    paint_fill(&ui->surface, box, COLOUR_PANEL);
    box = (Box){box.left, box.top + 2, box.right - 2, box.bottom - 1};
    if (studio->spot.editor != EDITOR_INSTRUMENT) {
        ui->skips_stops = true;
        action_button(studio, cut_right(&box, 21), "cell.off", (Look){.label = "off"});
        ui->skips_stops = false;
    }
    int pointed = 0;
    for (int black = 0; black < 2; black++) {
        for (int note = PIANO_LOWEST; note <= PIANO_LOWEST + 12 * PIANO_OCTAVES; note++) {
            Box key = key_box(box, note);
            if (piano_key_is_black(note) != black)
                continue;
            paint_key(studio, key, note);
            key.right += !black;
            pointed = box_holds(key, ui->pointer.x, ui->pointer.y) ? note : pointed;
        }
    }
    if (pointed)
        ui_help(ui, box, "%s. %s", note_name(pointed).text,
                studio->spot.editor == EDITOR_INSTRUMENT
                    ? "Click to hear it."
                    : "Click to enter it, or right-click only to hear it.");
    bool is_press = ui->event.kind == EVENT_PRESS;
    if (ui_take_drag(ui, box, MOUSE_LEFT | MOUSE_RIGHT) && pointed &&
        (is_press || pointed != composer->pointer_note))
        piano_press(studio, KEY_POINTER, composer->pointer_note = pointed, -1,
                    is_press && ui->held & MOUSE_LEFT);
    if (ui_take_release(ui, box))
        piano_lift(studio, KEY_POINTER);
}

/* The pointer and the keyboard's focus, for widgets that are laid out afresh on every pass. A pass
   runs for each event, painting nothing, and once a frame with no event, to paint. */
#pragma once

#include "studio/ui/picker.h"

/* A widget is known by its place. 0 is none, which for the focus means the editor's main area. */
typedef uint32_t WidgetId;

enum { UI_STOPS_MAX = 256, UI_HELP_SIZE = 240 };

typedef struct Stop {
    WidgetId id;
    int panel;
} Stop;

struct Ui {
    Surface surface;
    Clipboard clipboard;
    Event event; /* EVENT_NONE once something has taken it */
    Point pointer;
    unsigned held; /* mouse buttons */
    int64_t frame;
    /* Edits made under one number are one step of the history. */
    int64_t gesture;

    /* What is being laid out: 0 the editor, 1 a dialog, 2 a picker. Only the top one is live. */
    int layer, top_layer;
    WidgetId dragged, focus;
    Point press_at;
    double press_value;
    bool has_moved; /* since the press */

    WidgetId typed; /* the number that `field` is editing */
    TextField field;
    bool typing_returns; /* to the main area, because a click began it */
    WidgetId nudged;
    int64_t nudged_gesture;
    WidgetId picked; /* the choice that opened the picker, */
    int pick;        /* and the answer, or -1 */
    Picker picker;

    Stop stops[UI_STOPS_MAX];
    int stop_count, panel;
    bool skips_stops;   /* keeps the widgets that follow out of the keyboard's round */
    bool prefers_focus; /* for the help, because a key was the last thing used */
    char help[UI_HELP_SIZE];
    char composition[256]; /* see composition.h */
};

void ui_begin(Ui *ui, Event event, int top_layer);
/* Moves the focus if the event is still there and is a key that does so. */
void ui_navigate(Ui *ui);
/* Moves it to the first widget of the next or previous panel, by way of the main area. */
void ui_focus_panel(Ui *ui, int direction);
/* The widgets that follow are a panel of their own. */
void ui_next_panel(Ui *ui);

WidgetId ui_id(const Ui *ui, Box box);
/* Puts the box in the keyboard's round, and returns whether it has the focus. */
bool ui_stop(Ui *ui, Box box);
bool ui_has_focus(const Ui *ui, Box box);
bool ui_hovers(const Ui *ui, Box box);
/* Sets the status line, if the box is under the pointer or has the focus. */
void ui_help(Ui *ui, Box box, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Each takes the event if it is the one described. */
bool ui_take_key(Ui *ui, const char *chord);
bool ui_take_press(Ui *ui, Box box, unsigned buttons);
/* A press in the box, or a move while that press is held. */
bool ui_take_drag(Ui *ui, Box box, unsigned buttons);
bool ui_take_release(Ui *ui, Box box);
int ui_take_wheel(Ui *ui, Box box);
bool ui_take_typing(Ui *ui, TextField *field);

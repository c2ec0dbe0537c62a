/* Buttons, numbers, choices and lists. Each works by pointer and by keyboard, and explains itself
   in the status line. */
#pragma once

#include "studio/ui/ui.h"

enum { WIDGET_HEIGHT = 11, WIDGET_PITCH = 12, SCROLL_BAR_WIDTH = 4 };

/* What a widget shows. Any part may be missing. */
typedef struct Look {
    const char *label, *help;
    Icon icon;
    const char *value;   /* in place of a number's own digits */
    bool is_on, is_idle; /* an idle one is greyed, and does nothing */
    int colour;          /* while it is on, or of a choice's value; 0 for the usual */
} Look;

/* The next row of a column of widgets, and the next widget of a row. */
Box ui_next_row(Box *column);
Box ui_next_cell(Box *row, int width);
/* The first of `count` equal cells that fill the rest of the row. */
Box ui_next_share(Box *row, int count);
int look_width(Look look);

void ui_set_help(Ui *ui, const char *help);
/* The ground of a dialog or menu, and a caption over a group of widgets. */
void ui_sheet(Ui *ui, Box box);
void ui_heading(Ui *ui, Box *column, const char *text);

/* True when it is clicked, or Enter is pressed on it. */
bool ui_clicked(Ui *ui, Box box);
bool ui_button(Ui *ui, Box box, Look look);
/* A box to tick. Returns true when `*value` has changed. */
bool ui_toggle(Ui *ui, Box box, Look look, bool *value);
/* A button that shows a value, as a choice does. */
bool ui_opener(Ui *ui, Box box, Look look, const char *value);
/* `choices` ends with NULL. Returns true when `*value` has changed. */
bool ui_choice(Ui *ui, Box box, Look look, const char *const *choices, int *value);

typedef struct Range {
    double low, high, step;
    bool is_curved; /* the step grows with the value, as suits times and frequencies */
    const char *unit;
} Range;

/* Changes by dragging, the wheel, Left and Right, or typing. Returns true when it has. */
bool ui_number(Ui *ui, Box box, Look look, Range range, double *value);
bool ui_whole(Ui *ui, Box box, Look look, int low, int high, int *value);
/* Makes this event one gesture with the last, if that nudged the same box. */
void ui_continue_nudge(Ui *ui, Box box);

/* Takes Up, Down and the page keys. Returns true if it moved `*index`. */
bool ui_take_list_keys(Ui *ui, int *index, int count, int page);
void scroll_to_show(int *scroll, int index, int visible);
/* Follows the wheel, and cuts a scroll bar off `box` if there is more than is visible. */
void ui_scroll(Ui *ui, Box *box, int *scroll, int count, int visible);

/* A list in a well, of which one row is the current. A zeroed ListView starts at the top. */
enum { LIST_ROW_HEIGHT = 10 };

typedef struct ListView {
    int scroll;
    int shown; /* the current row when it last scrolled there */
    Box rows;
    int end; /* after the last row on show */
} ListView;

/* Paints the well and the current row's ground. Returns the row that was clicked or, if it
   `has_keys`, moved to; or else -1. */
int ui_list(Ui *ui, Box box, ListView *view, int count, int current, bool has_keys);
/* Where the text of a row from `scroll` to `end` goes. */
Box list_row(const ListView *view, int index);
/* As ui_stop(), with the outline that shows the focus. */
bool ui_outlined_stop(Ui *ui, Box box);

/* Rows of letters to click, so that a name can be given without a keyboard. */
enum { LETTERS_HEIGHT = 2 * WIDGET_PITCH };
void ui_letters(Ui *ui, Box box, TextField *field);

/* A level along the box's longer side, up to full scale. `held` gets a mark, unless it is 0. */
enum { METER_RANGE_DB = 48 };
void ui_meter(Ui *ui, Box box, float peak, float held);

/* A list that pops up over everything, and that typing narrows: menus, choices and the list of
   commands. */
#pragma once

#include "studio/ui/text_field.h"

typedef struct Ui Ui;

typedef struct PickerItem {
    char *label, *detail; /* the second is set to the right, as a key is in a menu */
    const char *help;
    int value;
    int colour; /* of the label; 0 for the usual */
} PickerItem;

typedef void PickerAnswer(void *context, int value);

typedef struct Picker {
    bool is_open;
    Box anchor; /* it hangs from this; when empty, it stands in the middle */
    const char *hint;
    PickerItem *items;
    size_t count;
    void *context;
    PickerAnswer *choose;
    /* May be set after opening: for F2, or a right click. */
    PickerAnswer *change_detail;
    /* So may this, which is told of each item that the user moves to, and leaves the list open. */
    PickerAnswer *preview;
    const PickerItem *previewed;
    TextField filter;
    int highlight, scroll; /* among the items that match */
} Picker;

/* `hint` must outlive it. It has closed by the time that `choose` is called. */
void picker_open(Picker *picker, Box anchor, const char *hint, PickerAnswer *choose, void *context);
/* The item is valid until the next is added. */
PickerItem *picker_add(Picker *picker, const char *label, const char *detail, int value);
void picker_highlight_last(Picker *picker);
void picker_close(Picker *picker);
void picker_lay_out(Ui *ui);

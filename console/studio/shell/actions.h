/* Everything that the studio can be told to do, listed once as data. Keys, buttons, menus, the list
   of commands and the key reference all come from these tables. Users know an action as a command.
 */
#pragma once

#include "studio/studio.h"
#include "studio/ui/widgets.h"

typedef struct Action {
    const char *name; /* in studio.txt, so it never changes */
    const char *title;
    const char *keys; /* the defaults, parted by " or " */
    unsigned editors;
    void (*run)(Studio *studio, int argument);
    int argument;
    /* Whether its key works now. When this is NULL it always does. */
    bool (*takes_key)(Studio *studio);
} Action;

typedef struct ActionGroup {
    const char *title;
    const Action *actions; /* ends with one whose name is NULL */
} ActionGroup;

/* Ends with NULL. */
extern const ActionGroup *const ACTION_GROUPS[];

/* For `takes_key`: no widget has the focus. */
bool in_main_area(Studio *studio);

/* Runs the action that the event's key stands for, if there is one. */
bool actions_handle(Studio *studio, const Event *event);
void action_run(Studio *studio, const char *name);
/* Its first key, or "". */
const char *action_key(const Studio *studio, const char *name);
/* A button that runs it, and whose help is its title and key. */
void action_button(Studio *studio, Box box, const char *name, Look look);
/* The same as the next of a row, as wide as its look. */
void action_cell(Studio *studio, Box *row, const char *name, Look look);
/* Pops up a menu of them. `names` ends with NULL. */
void actions_menu(Studio *studio, Box anchor, const char *const *names);
void actions_list_all(Studio *studio, int unused);

/* Undo, tabs and the other commands that belong to no one editor. */
#include "studio/shell/shell.h"

enum { MARK_FRAMES = 45 };

static void step_history(Studio *studio, int direction) {
    History *history = &studio->project->history;
    if (direction < 0 ? !history->done : history->done == history->count) {
        studio_say(studio, "There is nothing to %s", direction < 0 ? "undo" : "redo");
        return;
    }
    const Step *step = &history->steps[history->done - (direction < 0)];
    Spot spot = direction < 0 ? step->before : step->after;
    song_snapshot_free(&studio->undone);
    if (spot.document && spot.document->song)
        studio->undone = document_snapshot(spot.document);
    studio->undone_until = studio->ui.frame + MARK_FRAMES;
    (direction < 0 ? history_undo : history_redo)(history);
    if (EDITORS[spot.editor]->name) {
        studio_go(studio, (EditorId)spot.editor);
        studio->spot = spot;
    }
    studio_say(studio, "%s: %s", direction < 0 ? "Undone" : "Redone", step->label);
}

static void go_to(Studio *studio, int editor) {
    studio_go(studio, (EditorId)editor);
}

static void go_beside(Studio *studio, int direction) {
    int from = studio->spot.editor;
    for (int editor = from; (editor = (editor + direction + EDITOR_COUNT) % EDITOR_COUNT) != from &&
                            studio->spot.editor == from;)
        if (EDITORS[editor]->name)
            studio_go(studio, (EditorId)editor);
}

static void focus_panel(Studio *studio, int direction) {
    ui_focus_panel(&studio->ui, direction);
}

static void switch_fullscreen(Studio *studio, int unused) {
    (void)unused;
    studio->host->settings->fullscreen = !studio->host->settings->fullscreen;
}

static void change_volume(Studio *studio, int step) {
    int *volume = &studio->host->settings->volume;
    *volume = int_clamp(*volume + step, 0, SETTINGS_VOLUME_MAX);
    studio_say(studio, "Speaker volume %d of %d", *volume, SETTINGS_VOLUME_MAX);
}

const ActionGroup SHELL_ACTIONS = {
    "Everywhere",
    (const Action[]){
        {"studio.commands", "List every command", "F1 or Ctrl+P", IN_TABS | IN(START),
         actions_list_all, 0, NULL},
        {"edit.undo", "Undo", "Ctrl+Z", IN_TABS, step_history, -1, NULL},
        {"edit.redo", "Redo", "Ctrl+Y or Ctrl+Shift+Z", IN_TABS, step_history, 1, NULL},
        {"tab.code", "Go to the code editor", "Alt+1", IN_PROJECT, go_to, EDITOR_CODE, NULL},
        {"tab.sprite", "Go to the sprite editor", "Alt+2", IN_PROJECT, go_to, EDITOR_SPRITE, NULL},
        {"tab.map", "Go to the map editor", "Alt+3", IN_PROJECT, go_to, EDITOR_MAP, NULL},
        {"tab.sfx", "Go to the SFX editor", "Alt+4", IN_PROJECT, go_to, EDITOR_SFX, NULL},
        {"tab.music", "Go to the tracker", "Alt+5", IN_PROJECT, go_to, EDITOR_MUSIC, NULL},
        {"tab.instrument", "Go to the instrument editor", "Alt+6", IN_PROJECT, go_to,
         EDITOR_INSTRUMENT, NULL},
        {"tab.mixer", "Go to the mixing desk", "Alt+7", IN_PROJECT, go_to, EDITOR_MIXER, NULL},
        {"tab.next", "Next tab", "Alt+Right", IN_TABS, go_beside, 1, NULL},
        {"tab.previous", "Previous tab", "Alt+Left", IN_TABS, go_beside, -1, NULL},
        {"focus.next", "Move the keyboard to the next panel", "F10 or Ctrl+Tab",
         IN_TABS | IN(START), focus_panel, 1, NULL},
        {"focus.previous", "Move the keyboard to the previous panel", "Shift+F10 or Ctrl+Shift+Tab",
         IN_TABS | IN(START), focus_panel, -1, NULL},
        {"studio.fullscreen", "Fullscreen on or off", "F11 or Alt+Enter", ~0u, switch_fullscreen, 0,
         NULL},
        {"studio.zoom_in", "Zoom the studio in", "Ctrl+= or Ctrl++ or Ctrl+Keypad +", ~0u,
         zoom_change, 1, NULL},
        {"studio.zoom_out", "Zoom the studio out", "Ctrl+- or Ctrl+Keypad -", ~0u, zoom_change, -1,
         NULL},
        {"studio.zoom_to_suit", "Zoom the studio to suit its window", "Ctrl+0", ~IN(SPRITE),
         zoom_change, 0, NULL},
        {"studio.louder", "Speaker louder", "", ~0u, change_volume, 1, NULL},
        {"studio.quieter", "Speaker quieter", "", ~0u, change_volume, -1, NULL},
        {0},
    },
};

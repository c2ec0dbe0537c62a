/* The editors and the tables of actions, each listed once. */
#include "studio/shell/shell.h"
#include "studio/sound/bring_in.h"

extern const Editor START_SCREEN, CODE_EDITOR, SPRITE_EDITOR, MAP_EDITOR, SFX_EDITOR, MUSIC_EDITOR,
    INSTRUMENT_EDITOR, MIXER_EDITOR, RUN_VIEW, TILED_EDITOR;

const Editor *const EDITORS[EDITOR_COUNT] = {
    [EDITOR_START] = &START_SCREEN,
    [EDITOR_CODE] = &CODE_EDITOR,
    [EDITOR_SPRITE] = &SPRITE_EDITOR,
    [EDITOR_MAP] = &MAP_EDITOR,
    [EDITOR_SFX] = &SFX_EDITOR,
    [EDITOR_MUSIC] = &MUSIC_EDITOR,
    [EDITOR_INSTRUMENT] = &INSTRUMENT_EDITOR,
    [EDITOR_MIXER] = &MIXER_EDITOR,
    [EDITOR_RUN] = &RUN_VIEW,
    [EDITOR_TILED] = &TILED_EDITOR,
};

extern const ActionGroup FILE_ACTIONS, SHELL_ACTIONS, RUN_ACTIONS, SOUND_FILE_ACTIONS, PLAY_ACTIONS,
    CURSOR_ACTIONS, CELL_ACTIONS, ORDER_ACTIONS, TIME_ACTIONS, ROLL_ACTIONS, PART_ACTIONS,
    SFX_ACTIONS, INSTRUMENT_ACTIONS, MIXER_ACTIONS;

extern const ActionGroup TILED_ACTIONS, SPRITE_ACTIONS, MAP_ACTIONS, SHEET_ACTIONS, EASEL_ACTIONS,
    CODE_ACTIONS, CODE_HELP_ACTIONS, CODE_SEARCH_ACTIONS, CODE_TYPING_ACTIONS, CODE_CURSOR_ACTIONS;

/* Of those that take a key, the first has it: Esc closes the find bar before it runs the cart. */
const ActionGroup *const ACTION_GROUPS[] = {
    &FILE_ACTIONS,
    &SHELL_ACTIONS,
    &PLAY_ACTIONS,
    &CELL_ACTIONS,
    &ORDER_ACTIONS,
    &TIME_ACTIONS,
    &PART_ACTIONS,
    &ROLL_ACTIONS,
    &SFX_ACTIONS,
    &INSTRUMENT_ACTIONS,
    &MIXER_ACTIONS,
    &SOUND_FILE_ACTIONS,
    &CURSOR_ACTIONS,
    &CODE_ACTIONS,
    &CODE_HELP_ACTIONS,
    &CODE_SEARCH_ACTIONS,
    &CODE_TYPING_ACTIONS,
    &CODE_CURSOR_ACTIONS,
    &SPRITE_ACTIONS,
    &MAP_ACTIONS,
    &SHEET_ACTIONS,
    &EASEL_ACTIONS,
    &TILED_ACTIONS,
    &RUN_ACTIONS,
    NULL,
};

EditorId first_editor(const Project *project) {
    if (project->is_cart)
        return EDITOR_CODE;
    return file_kind(project->path) == FILE_SONG ? EDITOR_MUSIC : EDITOR_SFX;
}

bool open_midi(Studio *studio, const char *path, Report *report) {
    return midi_dialog_open(studio, path, false, report);
}

void studio_tab_names(const char *names[STUDIO_TABS_MAX + 1]) {
    for (int editor = 0; editor < EDITOR_COUNT; editor++)
        if (EDITORS[editor]->name)
            *names++ = EDITORS[editor]->name;
    *names = NULL;
}

/* The studio's life: events become passes over the layout, and edits become steps of the history.
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "os/clock.h"
#include "os/file.h"
#include "studio/edits/song_edit.h"
#include "studio/shell/shell.h"
#include "studio/ui/composition.h"

enum { WARNING_FRAMES_LEAST = 3 * FRAMES_PER_SECOND };

static void set_notice(Studio *studio, bool is_warning, const char *format, va_list arguments) {
    vsnprintf(studio->notice, sizeof studio->notice, format, arguments);
    studio->notice[strcspn(studio->notice, "\n")] = '\0';
    studio->notice_is_warning = is_warning;
    studio->notice_from = studio->ui.frame;
    /* Long enough to read. */
    studio->notice_until =
        studio->ui.frame + 90 + (int64_t)strlen(studio->notice) * (is_warning ? 5 : 3);
}

void studio_say(Studio *studio, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_notice(studio, false, format, arguments);
    va_end(arguments);
}

void studio_warn(Studio *studio, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_notice(studio, true, format, arguments);
    va_end(arguments);
}

void studio_warn_of(Studio *studio, const char *prefix, Report *report) {
    /* The status line has no room for a folder that the user knows. */
    const char *folders[] = {studio->host->data_folder,
                             studio->project ? studio->project->folder : ""};
    Span text = buffer_span(&report->errors);
    const char *folder = folders[!span_starts_with(text, folders[0])];
    if (report->error_count)
        studio_warn(studio, "%s%s", prefix,
                    text.data + (span_starts_with(text, folder) ? strlen(folder) : 0));
    report_free(report);
}

static const Editor *current_editor(const Studio *studio) {
    return EDITORS[studio->spot.editor];
}

static void settle(Studio *studio) {
    if (current_editor(studio)->settle)
        current_editor(studio)->settle(studio);
}

/* A tab goes back to whichever of its editors was left with a document. */
static EditorId editor_under_tab(const Studio *studio, EditorId tab) {
    for (int editor = 0; tab != EDITOR_START && editor < EDITOR_COUNT; editor++)
        if (EDITORS[editor]->shared_tab == tab &&
            (editor == studio->spot.editor ? &studio->spot : &studio->spots[editor])->document)
            return (EditorId)editor;
    return tab;
}

void studio_go(Studio *studio, EditorId editor) {
    editor = editor_under_tab(studio, editor);
    const Editor *next = EDITORS[editor];
    if ((int)editor == studio->spot.editor || (next->suits && !next->suits(studio->project)))
        return;
    if (current_editor(studio)->leave)
        current_editor(studio)->leave(studio);
    if (current_editor(studio)->name || current_editor(studio)->shared_tab)
        studio->last_tab = studio->spot.editor;
    studio->spots[studio->spot.editor] = studio->spot;
    studio->spot = studio->spots[editor];
    studio->spot.editor = (int)editor;
    studio->ui.focus = studio->ui.typed = 0;
    if (next->enter)
        next->enter(studio);
    settle(studio);
}

static void close_editors(Studio *studio) {
    if (studio->states[0] && current_editor(studio)->leave)
        current_editor(studio)->leave(studio);
    playback_silence(studio->playback);
    for (int editor = 0; editor < EDITOR_COUNT; editor++) {
        if (studio->states[editor] && EDITORS[editor]->release)
            EDITORS[editor]->release(studio->states[editor]);
        free(studio->states[editor]);
    }
    song_snapshot_free(&studio->undone);
    project_free(studio->project);
}

void studio_set_project(Studio *studio, Project *project) {
    close_editors(studio);
    for (int editor = 0; editor < EDITOR_COUNT; editor++) {
        studio->states[editor] = memory_new(1, EDITORS[editor]->state_size + 1);
        studio->spots[editor] = (Spot){.editor = editor};
    }
    studio->project = project;
    studio->spot = studio->spots[EDITOR_START];
    studio->edit_label = NULL;
    studio->recovered_change = 0;
    studio->ui.focus = studio->ui.typed = 0;
    if (!project) {
        EDITORS[EDITOR_START]->enter(studio);
        return;
    }
    studio_go(studio, first_editor(project));
    if (!project->is_unnamed)
        preferences_note_recent(studio, project->path);
}

void studio_edit(Studio *studio, Document *document, const char *label) {
    if (!studio->edit_label) {
        studio->edit_label = label;
        studio->edit_start = studio->spot;
    }
    if (document)
        document->touch = TOUCHED_ANYWHERE;
}

Song *studio_edit_song(Studio *studio, const char *label) {
    studio_edit(studio, studio->spot.document, label);
    return studio->spot.document->song;
}

Song *studio_edit_cells(Studio *studio, const Pattern *pattern, const char *label) {
    studio_edit(studio, NULL, label);
    document_touch_narrowly(studio->spot.document, pattern);
    return studio->spot.document->song;
}

Song *studio_edit_settings(Studio *studio, const char *label) {
    return studio_edit_cells(studio, NULL, label);
}

static void mend_songs(Studio *studio) {
    for (size_t i = 0; i < studio->project->count; i++) {
        Document *document = studio->project->documents[i];
        if (document->touch && studio->refuses_edit)
            document_restore(document);
        if (!document->touch || !document->song)
            continue;
        (document->touch == TOUCHED_NARROWLY ? song_mend_instruments : song_mend)(document->song);
        const char *excess = song_excess(document->song);
        if (excess) {
            document_restore(document);
            studio_warn(studio, "That would pass the limit of %s, so nothing was changed", excess);
        }
    }
}

void studio_commit(Studio *studio) {
    if (!studio->edit_label)
        return;
    mend_songs(studio);
    if (studio->refuses_edit && studio->spot.editor == studio->edit_start.editor)
        studio->spot = studio->edit_start;
    settle(studio);
    project_commit(
        studio->project,
        (Step){.label = studio->edit_label,
               .gesture = studio->joined_gesture ? studio->joined_gesture : studio->ui.gesture,
               .before = studio->edit_start,
               .after = studio->spot});
    studio->edit_label = NULL;
    studio->joined_gesture = 0;
    studio->refuses_edit = false;
}

static void give_to_editor(Studio *studio) {
    Ui *ui = &studio->ui;
    const Event *event = &ui->event;
    if (ui->typed && event->kind == EVENT_KEY)
        return;
    bool is_used = actions_handle(studio, event) || (current_editor(studio)->handle &&
                                                     current_editor(studio)->handle(studio, event));
    studio->skips_text |= is_used && event->kind == EVENT_KEY;
}

/* Painting comes in the pass without an event, when nothing changes under the widgets' feet. */
static void run_pass(Studio *studio, Event event) {
    Ui *ui = &studio->ui;
    int top_layer = ui->picker.is_open ? 2 : studio->dialog.lay_out ? 1 : 0;
    bool paints = event.kind == EVENT_NONE;
    ui_begin(ui, event, top_layer);
    ui->surface.clip = paints ? box_at(0, 0, ui->surface.width, ui->surface.height) : (Box){0};
    settle(studio);
    chrome_lay_out(studio);
    if (top_layer && studio->dialog.lay_out) {
        paint_shade(&ui->surface);
        ui->layer = 1;
        studio->dialog.lay_out(studio);
    }
    ui->layer = top_layer;
    if (top_layer == 2)
        picker_lay_out(ui);
    else if (!ui->picker.is_open)
        ui_navigate(ui);
    chrome_status(studio);

    studio_commit(studio);
    const char *clicked = studio->clicked_action;
    studio->clicked_action = NULL;
    if (clicked)
        action_run(studio, clicked);
    else if (!top_layer && ui->event.kind != EVENT_NONE)
        give_to_editor(studio);
    studio_commit(studio);
}

/* A cart that stops throws its player into the code, with keys still held or on their way down. */
static bool is_meant_for_game(Studio *studio, const Event *event) {
    if (!studio->game_keys_until || (event->kind != EVENT_KEY && event->kind != EVENT_PRESS))
        return false;
    const char *key = event->kind == EVENT_KEY ? event->position : "";
    bool is_command = event->mods & (MOD_CTRL | MOD_ALT) || (key[0] == 'F' && key[1]) ||
                      event_is_chord(event, "Esc");
    if (event->kind == EVENT_KEY && !is_command &&
        (event->repeats || studio->ui.frame < studio->game_keys_until))
        return true;
    studio->game_keys_until = 0;
    return false;
}

static void take_drop(Studio *studio, const char *path) {
    for (int editor = 0; studio->project && editor < EDITOR_COUNT; editor++)
        if (EDITORS[editor]->take_drop && EDITORS[editor]->take_drop(studio, path))
            return;
    files_open(studio, path);
}

/* Returns whether the event was the input method's. While it has text, so are the keys. */
static bool take_composition(Ui *ui, const Event *event) {
    if (event->kind == EVENT_COMPOSE)
        snprintf(ui->composition, sizeof ui->composition, "%s", event->text);
    if (event->kind == EVENT_TEXT || event->kind == EVENT_BLUR || event->kind == EVENT_PRESS)
        ui->composition[0] = '\0';
    return event->kind == EVENT_COMPOSE || (event->kind == EVENT_KEY && ui->composition[0]);
}

void studio_handle(Studio *studio, Event event) {
    if (take_composition(&studio->ui, &event))
        return;
    if (event.kind == EVENT_KEY || event.kind == EVENT_KEY_UP ||
        (event.kind == EVENT_TEXT && studio->skips_text)) {
        studio->skips_text = false;
        if (event.kind == EVENT_TEXT)
            return;
    }
    if (is_meant_for_game(studio, &event)) {
        studio->skips_text = true;
        return;
    }
    /* Once the user has moved on, the status line goes back to helping. */
    if (event.kind == EVENT_PRESS || (event.kind == EVENT_KEY && event_chord(&event).text[0]))
        studio->notice_until = studio->notice_is_warning &&
                                       studio->ui.frame < studio->notice_from + WARNING_FRAMES_LEAST
                                   ? studio->notice_until
                                   : 0;
    /* A number that is being typed goes to its owner before anything can choose another. */
    if (studio->ui.typed &&
        (event.kind == EVENT_PRESS || event.kind == EVENT_QUIT || event.kind == EVENT_DROP)) {
        studio->ui.focus = 0;
        run_pass(studio, (Event){0});
    }
    bool is_release = event.kind == EVENT_KEY_UP || event.kind == EVENT_BLUR ||
                      (event.kind == EVENT_NOTE && !event.velocity);
    if (event.kind == EVENT_QUIT) {
        files_quit(studio);
    } else if (event.kind == EVENT_DROP) {
        take_drop(studio, event.text);
    } else if (is_release) {
        /* A note must end whatever has opened since it began. */
        ui_begin(&studio->ui, event, 0);
        for (int editor = 0; editor < EDITOR_COUNT; editor++)
            if (EDITORS[editor]->take_release)
                EDITORS[editor]->take_release(studio, &event);
        studio_commit(studio);
    } else {
        run_pass(studio, event);
    }
}

const Surface *studio_frame(Studio *studio, int frames) {
    for (int i = 0; i < frames; i++) {
        studio->ui.frame++;
        if (current_editor(studio)->tick)
            current_editor(studio)->tick(studio);
    }
    playback_update(studio->playback);
    autosave_tick(studio);
    export_tick(studio);
    studio->ui.surface.caret = (Caret){0};
    run_pass(studio, (Event){0});
    if (studio->ui.composition[0])
        composition_paint(&studio->ui.surface, span_of(studio->ui.composition));
    return &studio->ui.surface;
}

void studio_resize(Studio *studio, int width, int height) {
    Surface *surface = &studio->ui.surface;
    if (width == surface->width && height == surface->height)
        return;
    free(surface->pixels);
    *surface = surface_new(width, height);
}

void studio_render(void *studio, float *out, size_t frame_count) {
    playback_render(((Studio *)studio)->playback, out, frame_count);
}

Studio *studio_new(const StudioHost *host, const char *path, const char *tab, Report *report) {
    Project *project = NULL;
    FileFacts facts = path ? file_facts(path) : (FileFacts){0};
    bool is_new = path && (!file_exists(path) || (facts.type == FILE_IS_REGULAR && !facts.size));
    bool is_midi = path && file_is_midi(path);
    if (path && !is_midi && !(project = (is_new ? project_create : project_open)(path, report)))
        return NULL;
    Studio *studio = memory_new(1, sizeof *studio);
    char *recovery_folder = text_printf("%srecovery", host->data_folder);
    *studio =
        (Studio){.host = host,
                 .ui = {.clipboard = host->clipboard, .pointer = {-1, -1}, .prefers_focus = true},
                 .playback = playback_new(host),
                 .random = (uint64_t)clock_wall_time().seconds,
                 .recovery = recovery_open(recovery_folder)};
    free(recovery_folder);
    studio_fit(studio, (Point){STUDIO_WIDTH_MIN, STUDIO_HEIGHT_MIN});
    keymap_open(&studio->keymap);
    preferences_load(studio);
    studio_set_project(studio, project);
    for (int editor = 0; project && tab && editor < EDITOR_COUNT; editor++)
        if (EDITORS[editor]->name && strcmp(tab, EDITORS[editor]->name) == 0)
            studio_go(studio, (EditorId)editor);
    if (is_midi && !open_midi(studio, path, report)) {
        studio_free(studio, report);
        return NULL;
    }
    if (!is_midi)
        autosave_offer(studio);
    if (project && report->warning_count && !studio->dialog.lay_out)
        allowing_ask(studio, path);
    return studio;
}

void studio_free(Studio *studio, Report *report) {
    autosave_close(studio, report);
    share_forget(studio);
    export_free(studio->export, report);
    dialog_close(studio);
    picker_close(&studio->ui.picker);
    close_editors(studio);
    project_free(studio->pending.project);
    playback_free(studio->playback);
    recent_free(&studio->recent);
    keymap_close(&studio->keymap);
    free(studio->offered);
    free(studio->ui.surface.pixels);
    free(studio);
}

bool studio_has_quit(const Studio *studio) {
    return studio->has_quit;
}

const char *studio_title(Studio *studio) {
    const Project *project = studio->project;
    snprintf(studio->title, sizeof studio->title, "%s%.255s%sSprat",
             project && project_is_unsaved(project) ? "*" : "",
             project ? file_base_name(project->path) : "", project ? " - " : "");
    return studio->title;
}

/* The cart as it stands, unsaved edits and all, running in the studio's window. */
#include <stdio.h>
#include <stdlib.h>

#include "studio/frame/frame.h"

typedef struct Run {
    Session *session;
    char *save_folder;
    Report report;
    Buffer failure;
    Box screen;
    uint8_t picture[SCREEN_SIZE * SCREEN_SIZE];
} Run;

static const char *should_stop(void *context) {
    const StudioHost *host = ((Studio *)context)->host;
    return host->should_stop ? host->should_stop(host->context) : NULL;
}

static void start_audio(void *studio, const SoundBank *sounds, uint64_t seed) {
    deck_load_mixer(((Studio *)studio)->deck, sounds, seed);
}

static void send_audio(void *studio, MixerLink *link) {
    deck_send(((Studio *)studio)->deck, link);
}

static void take_audio_status(void *studio, MixerStatus *status) {
    deck_take_status(((Studio *)studio)->deck, status);
}

static void collect_messages(Run *run) {
    fflush(stdout);
    fputs(buffer_text(&run->report.errors), stderr);
    fputs(buffer_text(&run->report.warnings), stderr);
    buffer_append_span(&run->failure, buffer_span(&run->report.errors));
    report_free(&run->report);
}

static void watch(Studio *studio, Session *session) {
    if (studio->host->watch)
        studio->host->watch(session);
}

static void stop(Studio *studio) {
    Run *run = studio_state(studio, EDITOR_RUN);
    watch(studio, NULL);
    deck_load_mixer(studio->deck, NULL, 0);
    session_close(run->session);
    collect_messages(run);
    buffer_free(&run->failure);
    free(run->save_folder);
    *run = (Run){0};
}

static void start(Studio *studio) {
    Run *run = studio_state(studio, EDITOR_RUN);
    deck_silence(studio->deck);
    files_check_disk(studio);
    /* A cart that never ends its frame must not stand between the work and the disk. */
    if (project_is_unsaved(studio->project))
        recovery_keep_now(studio->recovery, studio->project, false);
    run->save_folder = text_printf("%ssaves", studio->host->data_folder);
    SessionOptions options = {
        .host = {studio, should_stop, start_audio, send_audio, take_audio_status},
        .seed = maths_random(&studio->random) & UINT32_MAX,
        .system_languages = studio->host->system_languages,
        .save_folder = run->save_folder,
        .settings = studio->host->settings};
    Cart *cart = project_cart(studio->project, &run->report);
    run->session = cart ? session_open_cart(cart, &options, &run->report) : NULL;
    if (run->session) {
        watch(studio, run->session);
        session_start(run->session);
        session_picture(run->session, run->picture);
    }
    collect_messages(run);
}

static void go_back(Studio *studio, int unused) {
    (void)unused;
    studio_go(studio, (EditorId)studio->last_tab);
}

static void tick(Studio *studio) {
    Run *run = studio_state(studio, EDITOR_RUN);
    const StudioHost *host = studio->host;
    Input input = host->sample_input ? host->sample_input(host->context) : (Input){0};
    if (!run->session || session_has_failed(run->session) || studio->dialog.lay_out)
        return;
    if (session_is_over(run->session)) {
        go_back(studio, 0);
        return;
    }
    session_frame(run->session, &input);
    session_picture(run->session, run->picture);
    collect_messages(run);
}

static void lay_out(Studio *studio, Box area) {
    Run *run = studio_state(studio, EDITOR_RUN);
    Ui *ui = &studio->ui;
    paint_fill(&ui->surface, area, COLOUR_BLACK);
    int scale = int_min(box_width(area) - 200, box_height(area)) / SCREEN_SIZE,
        size = scale * SCREEN_SIZE;
    int left = run->failure.size ? 7 : (box_width(area) - size) / 2;
    run->screen = box_at(left, (box_height(area) - size) / 2, size, size);
    paint_outline(&ui->surface, box_inset(run->screen, -1, -1), COLOUR_PANEL);
    paint_picture(&ui->surface, run->picture, (Point){SCREEN_SIZE, SCREEN_SIZE},
                  (Point){run->screen.left, run->screen.top}, scale);

    Box side = {run->screen.right + 8, run->screen.top, area.right - 7, run->screen.bottom};
    static const char *const BUTTONS[][2] = {{"cart.back", "Back"}, {"cart.run", "Restart"}};
    ui->skips_stops = true;
    for (int i = 0; i < 2; i++) {
        Box row = ui_next_row(&side);
        action_button(studio, ui_next_cell(&row, 44), BUTTONS[i][0],
                      (Face){.label = BUTTONS[i][1]});
        paint_label(&ui->surface, box_inset(row, 3, 0), action_key(studio, BUTTONS[i][0]),
                    ALIGN_LEFT, COLOUR_FAINT);
    }
    cut_top(&side, 8);
    paint_wrapped(&ui->surface, side, buffer_text(&run->failure), COLOUR_PINK);
}

static bool suits(const Project *project) {
    return project->is_cart;
}

const Editor RUN_VIEW = {.fills_window = true,
                         .state_size = sizeof(Run),
                         .suits = suits,
                         .enter = start,
                         .leave = stop,
                         .tick = tick,
                         .lay_out = lay_out};

Session *studio_running(Studio *studio, Box *screen) {
    Run *run = studio_state(studio, EDITOR_RUN);
    *screen = run->screen;
    return studio->dialog.lay_out ? NULL : run->session;
}

/* A song or sound on its own is run by playing it. */
static void run_cart(Studio *studio, int unused) {
    (void)unused;
    if (!studio->project->is_cart) {
        action_run(studio, studio->spot.editor == EDITOR_MUSIC ? "play.song" : "play.toggle");
    } else if (studio->spot.editor == EDITOR_RUN) {
        stop(studio);
        start(studio);
    } else {
        studio_go(studio, EDITOR_RUN);
    }
}

const ActionGroup RUN_ACTIONS = {
    "Running",
    (const Action[]){
        {"cart.run", "Run the cart", "Ctrl+R", IN_PROJECT, run_cart, 0, NULL},
        {"cart.back", "Stop the cart and come back", "Esc", IN(RUN), go_back, 0, NULL},
        {0},
    },
};

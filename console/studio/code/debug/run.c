/* The cart's run in the studio: it joins session/runner.h to the project, the debugger and the
   studio's sound. */
#include <stdlib.h>
#include <string.h>

#include "disk/save_folder.h"
#include "os/clock.h"
#include "os/terminal.h"
#include "studio/code/debug/debug.h"
#include "studio/code/debug/packer.h"

/* A step gives up on a cart that runs no line. */
enum { STEP_FRAMES_MAX = 8 };
enum { WATCH_FRAMES = 6 };
/* How long a player may take to see that the cart has stopped. */
enum { REACTION_FRAMES = 40 };

static const char *should_stop(void *context) {
    const StudioHost *host = ((Studio *)context)->host;
    return host->should_stop ? host->should_stop(host->context) : NULL;
}

static void start_audio(void *studio, const SoundBank *sounds, uint64_t seed) {
    playback_load_mixer(((Studio *)studio)->playback, sounds, seed);
}

static void send_audio(void *studio, MixerLink *link) {
    playback_send(((Studio *)studio)->playback, link);
}

static void take_audio_status(void *studio, MixerStatus *status) {
    playback_take_status(((Studio *)studio)->playback, status);
}

void run_watch(const Run *run, bool watches) {
    if (run->host->watch)
        run->host->watch(watches ? run->runner.session : NULL);
}

bool run_has_failed(const Run *run) {
    return run->failure.size > 0;
}

bool run_is_held(const Run *run) {
    return run->runner.session && session_is_held(run->runner.session);
}

bool run_is_catching_up(const Run *run) {
    return runner_is_catching_up(&run->runner);
}

static void print_messages(Run *run) {
    terminal_print_report(&run->report);
    report_free(&run->report);
}

/* What the debugger knows refers to the cart that it was running. */
static void reset_debugger(Run *run) {
    run->profiled_frames = 0;
    run->debugger.step = DEBUG_STEP_NONE;
    memset(run->debugger.profile, 0, sizeof run->debugger.profile);
    stop_forget(run);
}

static void close_session(Run *run) {
    runner_pause(&run->runner);
    runner_set_session(&run->runner, NULL);
    reset_debugger(run);
}

void run_release(void *state) {
    Run *run = state;
    close_session(run);
    print_messages(run);
    prompt_free(&run->prompt);
    variables_free(&run->variables);
    free(run->debugger.breakpoints);
    free(run->save_folder);
}

void run_pause(Studio *studio) {
    Run *run = run_of(studio);
    run->is_paused = true;
    runner_pause(&run->runner);
}

/* Nothing stops or is timed on the way to a moment that has been seen already. */
static void prepare(Studio *studio) {
    Run *run = run_of(studio);
    run->debugger.breakpoint_count = 0;
    run->debugger.clock_seconds =
        run->shows_profile && !run_is_catching_up(run) ? clock_now_seconds : NULL;
    if (!run_is_catching_up(run))
        stop_set_breakpoints(studio);
    stop_forget(run);
    run_watch(run, true);
}

static void conclude(Studio *studio) {
    Run *run = run_of(studio);
    run_watch(run, false);
    if (run->runner.session && session_has_started(run->runner.session))
        session_picture(run->runner.session, run->picture);
    if (!run->runner.session || session_has_failed(run->runner.session) || run_is_held(run)) {
        run_pause(studio);
        stop_note(studio, buffer_span(&run->report.errors));
    }
    run->watches_lag = !run->call_count;
    /* Often enough to follow, and no more, since each watch is compiled afresh. */
    if (!run->call_count && !run_is_catching_up(run) &&
        (run->is_paused || studio->ui.frame % WATCH_FRAMES == 0))
        watches_refresh(studio);
    const char *notice = run->runner.session ? session_take_notice(run->runner.session) : NULL;
    if (notice)
        studio_warn(studio, "%s", notice);
    print_messages(run);
}

/* A cart that never ends its frame must not stand between the work and the disk. */
static Cart *take_cart(Studio *studio) {
    Run *run = run_of(studio);
    if (project_is_unsaved(studio->project) && run->change != studio->project->history.change_count)
        recovery_keep_now(studio->recovery, studio->project);
    run->change = studio->project->history.change_count;
    return project_cart(studio->project, &run->report);
}

static void set_up(Studio *studio) {
    Run *run = run_of(studio);
    if (run->host)
        return;
    run->host = studio->host;
    run->runner =
        (Runner){.clock_seconds = clock_now_seconds,
                 .timeline = {.bytes_max = TIMELINE_BYTES_MAX, .packer = &SNAPSHOT_PACKER}};
    run->save_folder = text_printf("%s" TEST_SAVES_FOLDER_NAME, studio->host->data_folder);
    run->disk.save_folder = run->save_folder;
}

void run_start(Studio *studio) {
    Run *run = run_of(studio);
    const StudioHost *host = studio->host;
    set_up(studio);
    close_session(run);
    print_messages(run);
    autosave_check_disk(studio);
    studio_go(studio, EDITOR_RUN);
    playback_silence(studio->playback);
    SessionOptions options = {.host = {studio, should_stop, start_audio, send_audio,
                                       take_audio_status, terminal_print_line},
                              .storage = disk_storage(&run->disk),
                              .seed = maths_random(&studio->random) & UINT32_MAX,
                              .clock = host->today ? host->today() : (Clock){0},
                              .system_languages = host->system_languages,
                              .stays_on_show = true,
                              .settings = host->settings,
                              .keeps_past = true,
                              .debugger = &run->debugger};
    Cart *cart = take_cart(studio);
    runner_set_session(&run->runner, cart ? session_open(cart, &options, &run->report) : NULL);
    run->is_paused = run->was_edited_while_paused = false;
    memset(run->picture, 0, sizeof run->picture);
    if (run->runner.session) {
        prepare(studio);
        runner_play(&run->runner, (Input){0});
    }
    conclude(studio);
}

void run_start_afresh(Studio *studio) {
    Run *run = run_of(studio);
    NameList names = {0};
    set_up(studio);
    for (int i = 0; run->runner.session && session_save_name(run->runner.session, i); i++)
        name_list_add(&names, span_copy(span_of(session_save_name(run->runner.session, i))));
    close_session(run);
    Report found = {0};
    Cart *cart = project_cart(studio->project, &found);
    report_free(&found);
    if (cart)
        save_folder_add_names(run->save_folder, cart, &names);
    cart_free(cart);
    for (size_t i = 0; i < names.count; i++)
        save_folder_clear(run->save_folder, names.names[i], &found);
    name_list_free(&names);
    run_start(studio);
    if (found.error_count)
        studio_warn(studio, "%s", buffer_text(&found.errors));
    else
        studio_say(studio, "Running with no save data. A player's own saves are kept apart.");
    report_free(&found);
}

static void catch_up(Studio *studio) {
    prepare(studio);
    runner_catch_up(&run_of(studio)->runner);
    conclude(studio);
}

static void explain_replay(Studio *studio) {
    const Buffer *why = &run_of(studio)->runner.why_replayed;
    if (why->size)
        studio_say(studio, "Played again from the start. %s", why->data);
}

/* A cart that does not load leaves the run as it was. */
static void take_changes(Studio *studio) {
    Run *run = run_of(studio);
    if (!run->runner.session || run->change == studio->project->history.change_count)
        return;
    Cart *cart = take_cart(studio);
    bool has_new_code = cart && session_code_differs(run->runner.session, cart);
    run_watch(run, true);
    Swap swap = cart ? runner_take_cart(&run->runner, cart, &run->report) : SWAP_FAILED;
    run_watch(run, false);
    if (swap == SWAP_FAILED) {
        studio_warn(studio, "Not taken in: %s", buffer_text(&run->report.errors));
        print_messages(run);
    } else if (swap == SWAP_NEEDS_RERUN) {
        reset_debugger(run);
        catch_up(studio);
        explain_replay(studio);
    } else if (has_new_code) {
        reset_debugger(run);
        watches_refresh(studio);
        studio_say(studio, "The new code is running. %s plays your input again under it.",
                   action_key(studio, "cart.replay"));
    }
}

void run_replay(Studio *studio) {
    Run *run = run_of(studio);
    bool was_playing = !run->is_paused || run_has_failed(run);
    Cart *cart = take_cart(studio);
    if (!cart || !runner_replay(&run->runner, cart, &run->report)) {
        studio_warn(studio, "Not taken in: %s", buffer_text(&run->report.errors));
        print_messages(run);
        return;
    }
    studio_go(studio, EDITOR_RUN);
    run->is_paused = !was_playing;
    reset_debugger(run);
    catch_up(studio);
}

void run_go_to(Studio *studio, int64_t frame) {
    Run *run = run_of(studio);
    if (!run->runner.session)
        return;
    run_pause(studio);
    runner_go_to(&run->runner, frame);
    take_changes(studio);
    run->debugger.step = DEBUG_STEP_NONE;
    if (run_is_catching_up(run))
        catch_up(studio);
    if (run_is_catching_up(run) || !run_has_failed(run))
        studio_go(studio, EDITOR_RUN);
}

void run_resume(Studio *studio) {
    Run *run = run_of(studio);
    take_changes(studio);
    run->is_paused = run_has_failed(run);
}

static void note_frame(Run *run) {
    run->profiled_frames += run->shows_profile && !run_is_held(run);
    if (!run->runner.has_measured)
        return;
    run->runner.has_measured = false;
    run->cpu_samples[run->next_sample] = run->runner.meters.cpu_permille;
    run->next_sample = (run->next_sample + 1) % METER_SAMPLES;
}

void run_tick(Studio *studio) {
    Run *run = run_of(studio);
    const StudioHost *host = studio->host;
    Input input = host->sample_input ? host->sample_input(host->context) : (Input){0};
    if (input.buttons[0] | input.buttons[1])
        run->played_until = studio->ui.frame + REACTION_FRAMES;
    if (!run->runner.session || studio->dialog.lay_out || studio->ui.picker.is_open)
        return;
    if (run->change != studio->project->history.change_count) {
        /* The pause that an error made ends with the edit, and the user's own does not. */
        run->is_paused &= !run_has_failed(run) || run->was_edited_while_paused;
        run->was_edited_while_paused = run->is_paused;
        take_changes(studio);
        run->is_paused |= run_has_failed(run);
    } else if (run_is_catching_up(run)) {
        catch_up(studio);
    } else if (!run->is_paused && session_is_over(run->runner.session)) {
        close_session(run);
        studio_go(studio, (EditorId)studio->last_tab);
    } else if (!run->is_paused) {
        run->was_edited_while_paused = false;
        prepare(studio);
        runner_play(&run->runner, input);
        note_frame(run);
        conclude(studio);
        if (studio->spot.editor != EDITOR_RUN)
            studio->game_keys_until =
                studio->ui.frame + (studio->ui.frame < run->played_until ? REACTION_FRAMES : 0);
    }
}

void run_step(Studio *studio, DebugStep step) {
    Run *run = run_of(studio);
    run_pause(studio);
    take_changes(studio);
    if (!run->runner.session || run_has_failed(run) || run_is_catching_up(run))
        return;
    run->debugger.step = step && !run_is_held(run) ? DEBUG_STEP_INTO : step;
    prepare(studio);
    int count = step ? STEP_FRAMES_MAX : session_frames_per_update(run->runner.session);
    for (int i = 0; i < count && !session_is_over(run->runner.session); i++) {
        runner_step(&run->runner);
        note_frame(run);
        if (run_is_held(run))
            break;
        run->debugger.step = step ? DEBUG_STEP_INTO : DEBUG_STEP_NONE;
    }
    run->debugger.step = DEBUG_STEP_NONE;
    conclude(studio);
}

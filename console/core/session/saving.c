/* When a session writes its save data, and what the player is told if that goes wrong. */
#include <string.h>

#include "session/state.h"

enum {
    /* A cart that saves in every frame must not wear out the disk. */
    SAVE_INTERVAL_FRAMES = FRAMES_PER_SECOND,
    NOTICE_INTERVAL_FRAMES = 30 * FRAMES_PER_SECOND,
};

SaveData *session_open_save(void *context, const char *file_name, const char **why_not) {
    Session *session = context;
    Saves *saves = &session->saves;
    int known_count = saves->count;
    SaveData *save = saves_open(saves, file_name, session->report);
    *why_not = buffer_text(&saves->refusal);
    if (session->options.record && saves->count > known_count)
        recorder_add_save(&session->recorder, file_name, save);
    if (saves->found_damage)
        session->notice = "The save was damaged. It is set aside, and the game starts afresh.";
    saves->found_damage = false;
    return save;
}

/* A report's line is `path: what: why`, and a small screen has room only for the why. */
static Span cause_of(const Report *found) {
    Span rest = buffer_span(&found->errors), line, part;
    span_take_until(&rest, '\n', &line);
    while (span_take_until(&line, ':', &part))
        ;
    return span_trim(part);
}

/* A failure is a warning here, because the last try, at the end, may yet succeed. */
static void try_to_save(Session *session) {
    Buffer *failure = &session->save_failure;
    Report found = {0};
    if (saves_flush(&session->saves, &found)) {
        report_add(session->report, &found);
        session->notice = failure->size ? "Progress is being saved again." : session->notice;
        buffer_truncate(failure, 0);
    } else if (!failure->size) {
        report_add_as_warnings(session->report, &found);
        report_warning(session->report, where_file(session->cart->path),
                       "progress is not being saved");
        buffer_printf(failure, "Progress is not being saved: %.*s", SPAN_QUOTE(cause_of(&found)));
        session->next_notice_frame = 0;
    }
    report_free(&found);
}

/* While a run goes over its past again, its saves are those of the past. */
static bool is_in_the_present(const Session *session) {
    return session->mode == MODE_PLAYING || session->now.number >= session_last_frame(session);
}

void session_save_when_due(Session *session) {
    if (session->now.number < session->next_save_frame || !saves_changed(&session->saves) ||
        !is_in_the_present(session))
        return;
    session->next_save_frame = session->now.number + SAVE_INTERVAL_FRAMES;
    try_to_save(session);
}

void session_save_now(Session *session) {
    if (saves_changed(&session->saves) && is_in_the_present(session))
        try_to_save(session);
    session->next_notice_frame = 0;
}

void session_save_at_end(Session *session) {
    session_save_now(session);
    if (session->save_failure.size)
        report_error(session->report, where_file(session->cart->path),
                     "the run has ended with its progress unsaved");
}

const char *session_take_notice(Session *session) {
    const char *notice = session->notice;
    session->notice = NULL;
    if (notice || !session->save_failure.size || session->now.number < session->next_notice_frame)
        return notice;
    session->next_notice_frame = session->now.number + NOTICE_INTERVAL_FRAMES;
    return buffer_text(&session->save_failure);
}

const char *session_save_name(const Session *session, int index) {
    return index < session->saves.count ? session->saves.files[index].file_name : NULL;
}

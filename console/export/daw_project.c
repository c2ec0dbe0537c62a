#include "export/daw_project.h"

#include <stdlib.h>
#include <string.h>

#include "audio/song/file.h"
#include "base/memory.h"
#include "convert/daw/dawproject.h"
#include "convert/daw/reaper_song.h"

enum { PROJECT_SIZE_MAX = 256 << 20 };

static void add_notes(const Job *job, DawSong *daw) {
    const Song *song = job->plan.song;
    Take take = bounce_take(&job->plan);
    /* A looped file may stop inside a pass, and its notes are cut to that. */
    if (job->plan.loops)
        take.passes = job->plan.loop.passes;
    take.equal_passes = false;
    double last_tick = daw_crotchets_at(daw, daw->rows_seconds) * daw->ticks_per_crotchet;
    Performance channels[SONG_CHANNELS];
    midi_perform(take, false, channels);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        Performance notes = channels[c];
        midi_cut_short(&notes, (int64_t)(last_tick + 0.5));
        if (!notes.count || job->plan.silenced >> c & 1) {
            free(notes.messages);
            continue;
        }
        daw->parts[c].notes = notes;
        daw->parts[c].name = song->channel_names[c][0]
                                 ? text_printf("%s notes", song->channel_names[c])
                                 : text_printf("%s %d notes", daw->name, c + 1);
    }
}

static DawSong describe(const Job *job, int64_t frames, const Span *recordings) {
    const BouncePlan *plan = &job->plan;
    int64_t first = plan->loops ? plan->loop.first : 0;
    DawSong daw = {
        .name = job->name.text,
        .rate_hz = plan->rate_hz,
        .sides = plan->sides,
        .seconds = job_seconds(job, frames),
        .rows_seconds = job_seconds(job, job->row_frames),
        .tempo = tempo_map(bounce_take(plan), job_seconds(job, job->row_frames)),
        .markers = markers_find(bounce_take(plan), plan->rate_hz, first, first + job->row_frames),
        .ticks_per_crotchet = midi_ticks_per_crotchet(plan->song)};
    if (plan->loops) {
        daw.loop_start = job_seconds(job, plan->loop.start - first);
        daw.loop_end = job_seconds(job, plan->loop.end - first);
    }
    for (int i = 0; i < job->file_count; i++) {
        if (job->files[i].stem == THE_MIX)
            continue;
        const Stem *stem = &plan->stems.items[job->files[i].stem];
        *ARRAY_PUSH(daw.stems, daw.stem_count) =
            (DawStem){stem->title[0] ? text_printf("%s", stem->title)
                                     : text_printf("%s %s", daw.name, stem->word),
                      recordings ? text_printf("%s.wav", stem->word)
                                 : text_printf("%s", file_base_name(job->files[i].path)),
                      recordings ? recordings[i] : (Span){0}};
    }
    add_notes(job, &daw);
    return daw;
}

static bool write_new(const Job *job, const DawSong *daw, const char *path, bool force,
                      Report *report) {
    Buffer text = {0};
    reaper_write_song(daw, &text);
    bool ok = output_write(path, &text, force, report);
    if (ok)
        export_finished(job->options, path, "Reaper project");
    buffer_free(&text);
    return ok;
}

/* The first of theme.WORD.rpp, theme.WORD-2.rpp and so on that `is_free` allows. */
static char *path_beside(const Job *job, const char *word, bool (*is_free)(const char *path)) {
    int stem_size = (int)(strlen(job->project_path) - strlen(".rpp"));
    char *path = text_printf("%.*s.%s.rpp", stem_size, job->project_path, word);
    for (int number = 2; !is_free(path); number++) {
        free(path);
        path = text_printf("%.*s.%s-%d.rpp", stem_size, job->project_path, word, number);
    }
    return path;
}

static bool is_missing(const char *path) {
    return !file_exists(path);
}

/* The backup is on disk before the project is touched. Neither gets a checksum, so both go on
   counting as the user's. */
static bool save_update(const Job *job, Span old, const ReaperUpdate *update, Report *report) {
    char *backup = update->has_users_changes ? path_beside(job, "backup", is_missing) : NULL;
    bool ok = (!backup || file_write(backup, old, report)) &&
              file_write(job->project_path, buffer_span(&update->text), report);
    char *summary =
        text_printf("brought up to date, keeping your mix%s%s", backup ? "; the old one is " : "",
                    backup ? file_base_name(backup) : "");
    if (ok)
        export_finished(job->options, job->project_path, summary);
    free(summary);
    free(backup);
    return ok;
}

static bool update_kept(const Job *job, const DawSong *daw, Report *report) {
    Buffer old = {0};
    Report unread = {0};
    ReaperUpdate update = {0};
    char *folder = file_real_folder(job->project_path);
    if (file_read(job->project_path, PROJECT_SIZE_MAX, &old, &unread))
        update = reaper_update(buffer_span(&old), daw, folder ? folder : "");
    else
        buffer_append_text(&update.obstacle, "it cannot be read");
    bool ok = true;
    if (update.obstacle.size) {
        char *path = path_beside(job, "new", overwrite_is_safe);
        report_warning(
            report, where_file(job->project_path),
            "it was left as it is, since %s; the new project is %s, and --force replaces the old",
            buffer_text(&update.obstacle), file_base_name(path));
        ok = write_new(job, daw, path, false, report);
        free(path);
    } else if (update.is_same) {
        export_finished(job->options, job->project_path, "up to date, with your mix");
    } else {
        ok = save_update(job, buffer_span(&old), &update, report);
        if (ok && update.remarks.size)
            report_warning(report, where_file(job->project_path), "%s",
                           buffer_text(&update.remarks));
    }
    reaper_update_free(&update);
    report_free(&unread);
    buffer_free(&old);
    free(folder);
    return ok;
}

/* Forcing an export is often only about its stems, so even then the user's mix is not lost. */
static bool replace_kept(const Job *job, const DawSong *daw, Report *report) {
    Buffer old = {0};
    char *backup = path_beside(job, "backup", is_missing);
    bool ok = file_read(job->project_path, PROJECT_SIZE_MAX, &old, report) &&
              file_write(backup, buffer_span(&old), report);
    if (ok)
        export_finished(job->options, backup, "the project that was there");
    free(backup);
    buffer_free(&old);
    return ok && write_new(job, daw, job->project_path, true, report);
}

bool job_write_reaper(const Job *job, int64_t frames, Report *report) {
    DawSong daw = describe(job, frames, NULL);
    bool ok = overwrite_is_safe(job->project_path)
                  ? write_new(job, &daw, job->project_path, false, report)
              : job->options->replaces_project ? replace_kept(job, &daw, report)
                                               : update_kept(job, &daw, report);
    daw_song_free(&daw);
    return ok;
}

bool job_write_dawproject(const Job *job, int64_t frames, const Span *recordings, Report *report) {
    DawSong daw = describe(job, frames, recordings);
    Buffer bytes = {0}, summary = {0};
    dawproject_write(&daw, &bytes);
    duration_write(daw.seconds, &summary);
    buffer_printf(&summary, ", %zu stem%s", daw.stem_count, daw.stem_count == 1 ? "" : "s");
    bool ok = output_write(job->path, &bytes, job->options->force, report);
    if (ok)
        export_finished(job->options, job->path, buffer_text(&summary));
    buffer_free(&bytes);
    buffer_free(&summary);
    daw_song_free(&daw);
    return ok;
}

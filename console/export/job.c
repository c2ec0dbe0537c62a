#include "export/job.h"

#include <math.h>
#include <stdlib.h>

#include "audio/dsp/limiter.h"
#include "audio/song/file.h"
#include "base/memory.h"
#include "convert/daw/dawproject.h"
#include "convert/daw/reaper.h"
#include "convert/midi/write.h"
#include "export/job_audio.h"
#include "export/song_picture.h"

Job job_of(const ExportOptions *options, const SoundBank *bank, const Sound *sound, int variant) {
    const Song *song = sound->song;
    bool has_stems = options->stems || options->format == EXPORT_DAWPROJECT;
    Job job = {
        .options = options,
        .name = variant_name(sound, variant),
        .sound = sound,
        .trim = 1,
        .peak = NAN,
        .plan = {.song = song,
                 .waves = &bank->waves,
                 .numbered = options->clean ? (NumberedTake){0} : sound->numbered,
                 .variant = variant,
                 .rate_hz = options->rate_hz,
                 .sides = options->mono ? 1 : 2,
                 .passes = options->repeat,
                 .silenced = options->silenced,
                 .is_dry = options->dry && !has_stems,
                 .skips_ending = options->loop,
                 .plays_ending = options->split && song_loop_end(song) < song_place_count(song),
                 .gain = 1}};
    int group = sound->numbered.data         ? GROUP_MASTER
                : sound->group != GROUP_NONE ? sound->group
                : song->is_sound             ? GROUP_SFX
                                             : GROUP_MUSIC;
    job.plan.has_groups = options->groups;
    job.plan.groups[0] = group == GROUP_MASTER ? GROUP_MIX_PLAIN : bank->mixes[group];
    job.plan.groups[1] = bank->mixes[GROUP_MASTER];
    if (has_stems)
        job.plan.stems = stems_of(song, variant, options->stems_by,
                                  ALL_CHANNELS & ~options->silenced, options->dry);
    return job;
}

void job_free(Job *job) {
    free(job->files);
    free(job->plan.stems.items);
    song_player_free(job->plan.loop.head_start);
    job->files = NULL;
    job->plan.stems.items = NULL;
    job->plan.loop.head_start = NULL;
}

void job_add_file(Job *job, JobFile file) {
    *ARRAY_PUSH(job->files, job->file_count) = file;
    job->path = job->files->path;
}

static bool check_dawproject(const Job *job, double seconds, Report *report) {
    const ExportOptions *options = job->options;
    double bytes =
        seconds * options->rate_hz * job->plan.sides * options->bits / 8 * job->file_count;
    if (!job->file_count)
        return report_error(report, where_file(job->source),
                            "it has no notes on the chosen channels, so there are no stems");
    return bytes <= DAWPROJECT_SIZE_MAX ||
           report_error(report, where_file(job->source),
                        "its stems would take %.1f GiB, and the limit for a .dawproject is 1 GiB; "
                        "use a lower rate, fewer bits, or --stems",
                        bytes / (1 << 30));
}

bool job_check(const Job *job, Report *report) {
    const ExportOptions *options = job->options;
    Where where = where_file(job->source);
    double seconds = job_seconds(job, bounce_row_frames(&job->plan));
    double tail = song_player_tail_seconds(job->plan.song) + bounce_group_seconds(&job->plan);
    if (job->plan.numbered.data && (options->dry || options->stems_by == STEMS_BY_INSTRUMENT))
        return report_error(report, where,
                            "PICO-8's own voices cannot be parted by instrument or from their "
                            "echoes; add --clean");
    return (!job->project_path || reaper_check_name(job->name.text, where, report)) &&
           export_check_length(options, seconds, tail, job->source, report) &&
           (options->format != EXPORT_DAWPROJECT || check_dawproject(job, seconds + tail, report));
}

void job_begin_pass(Job *job, double share) {
    job->stage_start = job->stage_end;
    job->stage_end += (1 - job->stage_end) * share;
}

bool job_show_progress(const Job *job, int64_t frames) {
    double done = fmin((double)frames / (double)job->row_frames, 1);
    return export_progress(job->options, job->path,
                           job->stage_start + (job->stage_end - job->stage_start) * done);
}

int64_t job_survey(Job *job, Meter *loudness) {
    BouncePlan plan = job->plan;
    plan.unlimited = true;
    job_begin_pass(job, job->options->format == EXPORT_WAV ? 0.4 : 0.05);
    Bounce *bounce = bounce_new(&plan);
    int64_t frames = 0;
    bool ok = true;
    for (StereoRun run; ok && (run = bounce_read(bounce)).count;) {
        if (loudness)
            meter_add(loudness, run);
        ok = job_show_progress(job, frames += (int64_t)run.count);
    }
    job->peak = (float)(bounce_peak(bounce) / plan.gain);
    bounce_free(bounce);
    return ok ? frames : -1;
}

bool job_prepare(Job *job) {
    BouncePlan *plan = &job->plan;
    if (job->options->format == EXPORT_MIDI)
        return true;
    if (job->options->loop && plan->song->loop_to) {
        if (plan->numbered.data)
            bounce_plan_numbered_loop(plan);
        else
            plan->loop = loop_plan((LoopRequest){plan->song, plan->waves, plan->variant,
                                                 plan->rate_hz, plan->passes, job->options->split,
                                                 bounce_group_seconds(plan)});
        plan->loops = true;
    }
    job->row_frames = bounce_row_frames(plan);
    if (plan->numbered.data && !plan->loops) {
        /* Nothing rings on, so the last row ends as gently as any classic note does. */
        plan->fade_end = job->row_frames;
        plan->fade_frames = (int64_t)fmin(
            fmax(job->options->fade_seconds, 0.003) * plan->rate_hz + 0.5, (double)plan->fade_end);
    } else if (job->options->fade_seconds > 0) {
        plan->fade_end = plan->song->loop_to ? job->row_frames : job_survey(job, NULL);
        if (plan->fade_end < 0)
            return false;
        job->peak = NAN;
        plan->fade_frames =
            (int64_t)fmin(job->options->fade_seconds * plan->rate_hz + 0.5, (double)plan->fade_end);
    }
    return true;
}

bool job_measure(Job *job, Meter *loudness) {
    meter_start(loudness, job->plan.rate_hz, job->plan.sides);
    int64_t frames = job_survey(job, loudness);
    if (frames < 0)
        return false;
    meter_pad(loudness);
    return true;
}

bool job_fit_loop(Job *job) {
    if (isnan(job->peak) && job_survey(job, NULL) < 0)
        return false;
    float peak = (float)(job->peak * job->plan.gain);
    job->plan.unlimited = true;
    job->plan.gain *= peak > LIMITER_CEILING ? LIMITER_CEILING / peak : 1;
    return true;
}

static bool make_picture(Job *job, Buffer *png, Buffer *summary, Report *report) {
    double asked_gain = job->plan.gain;
    int64_t frames = job_survey(job, NULL);
    if (frames < 0 || (job->plan.loops && !job_fit_loop(job)))
        return false;
    job_begin_pass(job, 1);
    SongPicture *picture = song_picture_new(&job->plan, frames);
    Bounce *bounce = bounce_new(&job->plan);
    Meter meter;
    meter_start(&meter, job->plan.rate_hz, job->plan.sides);
    bool ok = true;
    for (StereoRun run; ok && (run = bounce_read(bounce)).count;) {
        song_picture_add(picture, run);
        meter_add(&meter, run);
        ok = job_show_progress(job, meter.frames);
    }
    bounce_free(bounce);
    meter_describe(&meter, job->plan.rate_hz, summary);
    if (job->plan.gain < asked_gain)
        buffer_printf(summary, ", turned down %.1f dB to fit",
                      gain_to_db(asked_gain / job->plan.gain));
    char *caption = text_printf("%s: %s", job->name.text, buffer_text(summary));
    if (!song_picture_finish(picture, caption, png))
        ok = report_error(report, where_file(job->path), "cannot encode the picture");
    free(caption);
    return ok;
}

bool job_write(Job *job, Report *report) {
    if (job->options->format != EXPORT_MIDI && job->options->format != EXPORT_PNG)
        return job_write_audio(job, report);
    Buffer bytes = {0}, summary = {0};
    bool ok = true;
    if (job->options->format == EXPORT_MIDI) {
        midi_write(bounce_take(&job->plan), job->options->loop, job->plan.silenced, &bytes);
        duration_write(job_seconds(job, bounce_row_frames(&job->plan)), &summary);
    } else {
        ok = make_picture(job, &bytes, &summary, report);
    }
    ok = ok && output_write(job->path, &bytes, job->options->force, report);
    if (ok)
        export_finished(job->options, job->path, buffer_text(&summary));
    buffer_free(&bytes);
    buffer_free(&summary);
    return ok;
}

#include "export/job.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/dsp/limiter.h"
#include "audio/song/file.h"
#include "base/memory.h"
#include "convert/midi/write.h"
#include "convert/sound/reaper.h"
#include "export/song_picture.h"

Job job_of(const ExportOptions *options, const SoundBank *bank, const Sound *sound, int variant) {
    return (Job){.options = options,
                 .name = variant_name(sound, variant),
                 .sound = sound,
                 .trim = 1,
                 .plan = {.song = sound->song,
                          .waves = &bank->waves,
                          .numbered = options->clean ? (NumberedTake){0} : sound->numbered,
                          .variant = variant,
                          .rate_hz = options->rate_hz,
                          .sides = options->mono ? 1 : 2,
                          .passes = options->repeat,
                          .with_stems = options->stems,
                          .skips_ending = options->loop,
                          .gain = 1}};
}

static double to_seconds(const Job *job, int64_t frames) {
    return (double)frames / job->plan.rate_hz;
}

bool job_check(const Job *job, Report *report) {
    if (job->project_path && !reaper_check_name(job->name.text, where_file(job->source), report))
        return false;
    return export_check_length(job->options, to_seconds(job, bounce_row_frames(&job->plan)),
                               song_player_tail_seconds(job->plan.song), job->source, report);
}

typedef struct Survey {
    int64_t frame_count;
    float peak;
} Survey;

static bool show_progress(const Job *job, int64_t frames) {
    return export_progress(job->options, job->path, (double)frames / (double)job->row_frames);
}

/* Renders without the limiter, and writes nothing. `loudness` may be NULL. */
static bool survey(const Job *job, Meter *loudness, Survey *found) {
    BouncePlan plan = job->plan;
    plan.unlimited = true;
    Bounce *bounce = bounce_new(&plan);
    bool ok = true;
    *found = (Survey){0};
    for (StereoRun run; ok && (run = bounce_read(bounce)).count;) {
        found->frame_count += (int64_t)run.count;
        if (loudness)
            meter_add(loudness, run);
        ok = show_progress(job, found->frame_count);
    }
    found->peak = (float)bounce_peak(bounce);
    bounce_free(bounce);
    return ok;
}

bool job_prepare(Job *job) {
    BouncePlan *plan = &job->plan;
    if (job->options->format == EXPORT_MIDI)
        return true;
    if (job->options->loop && plan->song->loop_to) {
        if (plan->numbered.data)
            bounce_plan_numbered_loop(plan);
        else
            plan->loop =
                loop_plan(plan->song, plan->variant, plan->waves, plan->rate_hz, plan->passes);
        plan->loops = true;
    }
    job->row_frames = bounce_row_frames(plan);
    if (plan->numbered.data && !plan->loops) {
        /* Nothing rings on, so the last row ends as gently as any classic note does. */
        plan->fade_end = job->row_frames;
        plan->fade_frames = (int64_t)fmin(
            fmax(job->options->fade_seconds, 0.003) * plan->rate_hz + 0.5, (double)plan->fade_end);
    } else if (job->options->fade_seconds > 0) {
        Survey found = {.frame_count = job->row_frames};
        if (!plan->song->loop_to && !survey(job, NULL, &found))
            return false;
        plan->fade_end = found.frame_count;
        plan->fade_frames =
            (int64_t)fmin(job->options->fade_seconds * plan->rate_hz + 0.5, (double)plan->fade_end);
    }
    return true;
}

/* The standard has no figure for less than 400 ms, so a shorter sound is padded to that. */
static bool measure_loudness(const Job *job, Meter *loudness) {
    static const float silence[BOUNCE_FRAMES];
    Survey found;
    if (!survey(job, loudness, &found))
        return false;
    for (int64_t frames = found.frame_count; to_seconds(job, frames) < 0.401;
         frames += BLOCK_FRAMES)
        meter_add(loudness, (StereoRun){{silence, silence}, BLOCK_FRAMES, 0});
    return true;
}

bool jobs_set_loudness(Job *jobs, size_t count, double lufs, Report *report) {
    Meter all = {0}, one;
    for (size_t i = 0; i < count; i++) {
        meter_start(&one, jobs[i].plan.rate_hz, jobs[i].plan.sides);
        if (!measure_loudness(&jobs[i], &one))
            return false;
        meter_pool(&all, &one);
    }
    double measured;
    if (!meter_lufs(&all, &measured)) {
        report_warning(report, where_file(jobs->source),
                       "it is too quiet to have a loudness, so its level is left alone");
        return true;
    }
    /* In whole hundredths of a decibel, so that the meter's last bits never reach the samples. */
    for (size_t i = 0; i < count; i++)
        jobs[i].plan.gain = gain_from_db(round((lufs - measured) * 100) / 100);
    return true;
}

/* A limiter's memory of the end would show at the seam, so a loop is turned down as a whole. */
static bool fit_loop(Job *job, char *remark, size_t remark_size) {
    Survey found;
    if (!survey(job, NULL, &found))
        return false;
    job->plan.unlimited = true;
    if (found.peak > LIMITER_CEILING) {
        job->plan.gain *= LIMITER_CEILING / found.peak;
        snprintf(remark, remark_size, ", turned down %.1f dB to fit",
                 gain_to_db(found.peak / LIMITER_CEILING));
    }
    return true;
}

typedef float RunRoom[2][BOUNCE_FRAMES];

/* The mix of a bounce for `file` 0, and its stems from 1. */
static StereoRun run_of_file(const Job *job, Bounce *bounce, StereoRun mix, int file,
                             RunRoom room) {
    StereoRun run = file ? bounce_stem(bounce, file - 1) : mix;
    if (job->trim == 1)
        return run;
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < run.count; i++)
            room[side][i] = run.sides[side][i] * job->trim;
    return stereo_run(room[0], room[job->plan.sides - 1], run.count);
}

static int file_count(const Job *job) {
    return job->plan.with_stems ? 1 + SONG_CHANNELS : 1;
}

/* Encodes and decodes every file of the job, and writes nothing. */
static bool try_ogg(const Job *job, float *decoded_peak, Report *report) {
    AudioSpec spec = export_spec(job->options);
    spec.decoded_peak = decoded_peak;
    *decoded_peak = 0;
    AudioWriter *writers[1 + SONG_CHANNELS] = {0};
    bool ok = true;
    for (int i = 0; ok && i < file_count(job); i++)
        ok = (writers[i] = audio_writer_open((Sink){0}, &spec, job->path, report));
    Bounce *bounce = bounce_new(&job->plan);
    RunRoom room;
    int64_t frames = 0;
    for (StereoRun run; ok && (run = bounce_read(bounce)).count;) {
        for (int i = 0; i < file_count(job); i++)
            audio_writer_add(writers[i], run_of_file(job, bounce, run, i, room));
        ok = show_progress(job, frames += (int64_t)run.count);
    }
    bounce_free(bounce);
    for (int i = 0; i < file_count(job) && writers[i]; i++)
        audio_writer_close(writers[i]);
    return ok;
}

/* Vorbis overshoots by an amount that only a trial tells. What is trimmed after the limiter is
 * added before it, which lowers its ceiling and keeps the level. A loop has no limiter. */
static bool fit_ogg(Job *job, Report *report) {
    Survey found;
    if (!survey(job, NULL, &found))
        return false;
    for (float peak; found.peak > OGG_SAFE_PEAK;) {
        if (!try_ogg(job, &peak, report))
            return false;
        if (peak <= OGG_DECODED_PEAK_MAX)
            break;
        float step = ogg_trim_step(peak);
        job->trim *= step;
        job->plan.gain /= job->plan.unlimited ? 1 : step;
    }
    return true;
}

static TempoMap tempo_of(const Job *job) {
    return tempo_map(bounce_take(&job->plan), to_seconds(job, bounce_row_frames(&job->plan)));
}

static AudioSpec spec_of(const Job *job, Report *report) {
    const BouncePlan *plan = &job->plan;
    AudioSpec spec = export_spec(job->options);
    int64_t first = plan->loops ? plan->loop.first : 0;
    spec.markers =
        markers_find(bounce_take(plan), plan->rate_hz, first, first + bounce_row_frames(plan));
    if (spec.markers.has_more)
        report_warning(report, where_file(job->path), "only the first %d markers are kept",
                       MARKERS_MAX);
    if (!job->sound->numbered.data)
        spec.origin = origin_of(span_of(job->sound->name), plan->song);
    TempoMap tempo = tempo_of(job);
    spec.bpm = plan->song->is_sound || !tempo.is_steady ? 0 : tempo.points->crotchet_bpm;
    spec.metre = tempo.points->metre;
    free(tempo.points);
    if (plan->loops) {
        spec.loop_start = plan->loop.start - first;
        spec.loop_end = plan->loop.end - first;
    }
    return spec;
}

static bool write_project(const Job *job, const AudioSpec *spec, int64_t frames, Report *report) {
    const Song *song = job->plan.song;
    if (!job->options->replaces_project && !overwrite_is_safe(job->project_path)) {
        export_finished(job->options, job->project_path, "kept as it is; --force replaces it");
        return true;
    }
    TempoMap tempo = tempo_of(job);
    Reaper reaper = reaper_begin(&tempo, spec->rate_hz);
    free(tempo.points);
    if (spec->loop_end)
        reaper_loop(&reaper, to_seconds(job, spec->loop_start), to_seconds(job, spec->loop_end));
    for (size_t i = 0; i < spec->markers.count; i++)
        reaper_marker(&reaper, to_seconds(job, spec->markers.items[i].frame),
                      spec->markers.items[i].name);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        char *number = text_printf("%s %d", job->name.text, c + 1);
        const char *name = song->channel_names[c][0] ? song->channel_names[c] : number;
        reaper_track(&reaper, name, false);
        reaper_item(&reaper, &(ReaperItem){.name = name,
                                           .path = file_base_name(job->stem_paths[c]),
                                           .length = to_seconds(job, frames),
                                           .gain = 1});
        free(number);
    }
    reaper_end(&reaper);
    bool ok = output_write(job->project_path, &reaper.text, job->options->replaces_project, report);
    if (ok)
        export_finished(job->options, job->project_path, "Reaper project");
    buffer_free(&reaper.text);
    return ok;
}

static bool write_audio(Job *job, Report *report) {
    double asked_gain = job->plan.gain;
    char remark[64] = "";
    if (job->plan.loops && !fit_loop(job, remark, sizeof remark))
        return false;
    if (job->options->format == EXPORT_OGG && !fit_ogg(job, report))
        return false;
    AudioSpec spec = spec_of(job, report);
    ExportFile *files[1 + SONG_CHANNELS] = {0};
    int count = file_count(job);
    RunRoom room;
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = (files[i] = export_file_open(i ? job->stem_paths[i - 1] : job->path, &spec, report));

    Bounce *bounce = bounce_new(&job->plan);
    int64_t frames = 0;
    for (StereoRun run; ok && (run = bounce_read(bounce)).count;) {
        for (int i = 0; ok && i < count; i++)
            ok = export_file_add(files[i], run_of_file(job, bounce, run, i, room));
        ok = ok && show_progress(job, frames += (int64_t)run.count);
    }
    if (bounce_lowest_gain(bounce) < 1)
        snprintf(remark, sizeof remark, ", limited by up to %.1f dB",
                 -gain_to_db(bounce_lowest_gain(bounce)));
    else if (job->plan.loops && job->trim < 1)
        snprintf(remark, sizeof remark, ", turned down %.1f dB to fit",
                 gain_to_db(asked_gain / (job->plan.gain * job->trim)));
    bounce_free(bounce);

    for (int i = 0; ok && i < count; i++)
        ok = export_file_finish(files[i]);
    for (int i = 0; i < count; i++)
        ok = export_file_close(files[i], ok, i ? "" : remark, job->options, report);
    ok = ok && (!job->project_path || write_project(job, &spec, frames, report));
    free(spec.markers.items);
    return ok;
}

static bool make_picture(Job *job, Buffer *png, Buffer *summary, Report *report) {
    char remark[64] = "";
    Survey found;
    if ((job->plan.loops && !fit_loop(job, remark, sizeof remark)) || !survey(job, NULL, &found))
        return false;
    SongPicture *picture = song_picture_new(&job->plan, found.frame_count);
    Bounce *bounce = bounce_new(&job->plan);
    Meter meter;
    meter_start(&meter, job->plan.rate_hz, job->plan.sides);
    bool ok = true;
    for (StereoRun run; ok && (run = bounce_read(bounce)).count;) {
        song_picture_add(picture, run);
        meter_add(&meter, run);
        ok = show_progress(job, meter.frames);
    }
    bounce_free(bounce);
    meter_describe(&meter, job->plan.rate_hz, summary);
    buffer_append_text(summary, remark);
    char *caption = text_printf("%s: %s", job->name.text, buffer_text(summary));
    if (!song_picture_finish(picture, caption, png))
        ok = report_error(report, where_file(job->path), "cannot encode the picture");
    free(caption);
    return ok;
}

bool job_write(Job *job, Report *report) {
    if (job->options->format < EXPORT_MIDI)
        return write_audio(job, report);
    Buffer bytes = {0}, summary = {0};
    bool ok = true;
    if (job->options->format == EXPORT_MIDI) {
        midi_write(bounce_take(&job->plan), job->options->loop, 0, &bytes);
        duration_write(to_seconds(job, bounce_row_frames(&job->plan)), &summary);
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

#include "export/job_audio.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/dsp/limiter.h"
#include "audio/song/tempo_map.h"
#include "base/memory.h"
#include "export/daw_project.h"

/* Slow encoders work side by side on this much at a time, while the next is rendered. */
enum { CHUNK_RUNS = 64 };

typedef struct Chunk {
    float samples[CHUNK_RUNS][2][BOUNCE_FRAMES];
    StereoRun runs[CHUNK_RUNS];
    int count;
} Chunk;

typedef struct Output {
    ExportFile *file;
    AudioSpec spec;
    Report report;
    Chunk *chunks; /* two, which take turns; or NULL to write each run as it comes */
    float decoded_peak;
    bool has_failed;
} Output;

/* One pass through the song. */
typedef struct Pass {
    Job *job;
    Bounce *bounce;
    Output *outputs;
    int filling; /* which chunks */
    int64_t frames;
    bool is_over, was_called_off;
    bool stops_at_overload, has_overload;
} Pass;

/* Frames of the file, from its first. */
static int64_t passage_start(const Job *job, Passage passage) {
    const LoopPlan *loop = &job->plan.loop;
    return passage == PASSAGE_LOOP     ? loop->start - loop->first
           : passage == PASSAGE_ENDING ? loop->end - loop->first
                                       : 0;
}

static int64_t passage_end(const Job *job, Passage passage) {
    return passage == PASSAGE_INTRO || passage == PASSAGE_LOOP ? passage_start(job, passage + 1)
                                                               : INT64_MAX;
}

/* Such a file must not play in place of its source. */
static bool is_incomplete(const Job *job, const JobFile *file) {
    const BouncePlan *plan = &job->plan;
    return file->stem != THE_MIX || file->passage != PASSAGE_WHOLE || plan->silenced ||
           plan->is_dry || plan->has_groups ||
           (plan->skips_ending && song_loop_end(plan->song) < song_place_count(plan->song));
}

static AudioSpec spec_of(const Job *job, const JobFile *file, const AudioSpec *shared) {
    const BouncePlan *plan = &job->plan;
    AudioSpec spec = *shared;
    int64_t first = plan->loops ? plan->loop.first : 0, start = passage_start(job, file->passage);
    Take take = bounce_take(plan);
    int64_t end =
        file->passage == PASSAGE_WHOLE ? job->row_frames : passage_end(job, file->passage);
    if (file->passage == PASSAGE_ENDING)
        take.passes = plan->loop.passes;
    spec.markers =
        markers_find(take, plan->rate_hz, first + start, end == INT64_MAX ? end : first + end);
    spec.dither_seed = (uint64_t)(file - job->files);
    if (!job->sound->numbered.data && is_incomplete(job, file))
        spec.origin = origin_of(span_of(job->sound->name), NULL);
    if (plan->loops && (file->passage == PASSAGE_WHOLE || file->passage == PASSAGE_LOOP)) {
        spec.loop_start = plan->loop.start - first - start;
        spec.loop_end = plan->loop.end - first - start;
    }
    return spec;
}

static AudioSpec shared_spec(const Job *job) {
    const BouncePlan *plan = &job->plan;
    AudioSpec spec = export_spec(job->options);
    if (!job->sound->numbered.data)
        spec.origin = origin_of(span_of(job->sound->name), plan->song);
    TempoMap tempo = tempo_map(bounce_take(plan), job_seconds(job, job->row_frames));
    bool is_steady =
        tempo.is_steady && !(plan->plays_ending && song_traits(plan->song).changes_tempo);
    spec.bpm = plan->song->is_sound || !is_steady ? 0 : tempo.points->crotchet_bpm;
    spec.metre = tempo.points->metre;
    free(tempo.points);
    return spec;
}

/* A trial encodes and decodes, and leaves no files. */
static bool open_outputs(Pass *pass, bool is_trial) {
    Job *job = pass->job;
    AudioSpec shared = shared_spec(job);
    bool ok = true, shares_cores = job->crew && job->file_count > 1 && shared.format != AUDIO_WAV;
    bool is_in_memory = is_trial || job->options->format == EXPORT_DAWPROJECT;
    pass->outputs = memory_new((size_t)job->file_count, sizeof(Output));
    for (int i = 0; ok && i < job->file_count; i++) {
        Output *output = &pass->outputs[i];
        output->spec = spec_of(job, &job->files[i], &shared);
        output->spec.decoded_peak = is_trial ? &output->decoded_peak : NULL;
        output->chunks = shares_cores ? memory_new(2, sizeof(Chunk)) : NULL;
        output->file = (is_in_memory ? export_file_in_memory : export_file_open)(
            job->files[i].path, &output->spec, &output->report);
        ok = output->file;
        if (ok && job->files[i].passage == PASSAGE_WHOLE)
            export_file_expect(output->file, &output->spec, job->row_frames);
    }
    return ok;
}

static StereoRun copy_trimmed(const Job *job, StereoRun run, float room[2][BOUNCE_FRAMES]) {
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < run.count; i++)
            room[side][i] = run.sides[side][i] * job->trim;
    return (StereoRun){{room[0], room[job->plan.sides - 1]}, run.count, run.peak * job->trim};
}

/* Gives the output as much of the run as lies in its passage. */
static void pass_on(Pass *pass, int index, StereoRun mix) {
    const Job *job = pass->job;
    const JobFile *file = &job->files[index];
    Output *output = &pass->outputs[index];
    int64_t from = passage_start(job, file->passage) - pass->frames,
            to = passage_end(job, file->passage) - pass->frames;
    from = from > 0 ? from : 0;
    to = to < (int64_t)mix.count ? to : (int64_t)mix.count;
    if (from >= to)
        return;
    StereoRun run = file->stem == THE_MIX ? mix : bounce_stem(pass->bounce, file->stem);
    if (to - from < (int64_t)run.count)
        run = stereo_run(run.sides[0] + from, run.sides[1] + from, (size_t)(to - from));
    float room[2][BOUNCE_FRAMES];
    if (output->chunks) {
        Chunk *chunk = &output->chunks[pass->filling];
        chunk->runs[chunk->count] = copy_trimmed(job, run, chunk->samples[chunk->count]);
        chunk->count++;
    } else {
        output->has_failed |=
            !export_file_add(output->file, job->trim == 1 ? run : copy_trimmed(job, run, room));
    }
}

static void render_chunk(Pass *pass) {
    for (int i = 0; i < CHUNK_RUNS && !pass->is_over; i++) {
        StereoRun mix = bounce_read(pass->bounce);
        pass->has_overload = pass->stops_at_overload && bounce_peak(pass->bounce) > LIMITER_CEILING;
        pass->is_over = !mix.count || pass->has_overload;
        for (int file = 0; file < pass->job->file_count && !pass->is_over; file++)
            pass_on(pass, file, mix);
        pass->frames += (int64_t)mix.count;
    }
}

/* One task for each output, which encodes its last chunk, and then one that renders the next. */
static void do_task(void *context, size_t index) {
    Pass *pass = context;
    if (index == (size_t)pass->job->file_count) {
        render_chunk(pass);
        return;
    }
    Output *output = &pass->outputs[index];
    Chunk *chunk = &output->chunks[!pass->filling];
    for (int i = 0; i < chunk->count; i++)
        output->has_failed |= !export_file_add(output->file, chunk->runs[i]);
    chunk->count = 0;
}

static void finish_output(void *context, size_t index) {
    Output *output = &((Pass *)context)->outputs[index];
    output->has_failed |= !export_file_finish(output->file);
}

static bool is_going_well(const Pass *pass) {
    bool ok = !pass->was_called_off && !pass->has_overload;
    for (int i = 0; i < pass->job->file_count; i++)
        ok &= !pass->outputs[i].has_failed;
    return ok;
}

/* Leaves the files complete, but not yet in place. */
static bool run_pass(Pass *pass, bool is_trial) {
    Job *job = pass->job;
    if (!open_outputs(pass, is_trial))
        return false;
    pass->bounce = bounce_new(&job->plan);
    bool has_chunks = pass->outputs->chunks;
    for (bool is_last = false; !is_last && is_going_well(pass); pass->filling = !pass->filling) {
        is_last = pass->is_over;
        if (has_chunks)
            crew_run(job->crew, do_task, pass, (size_t)job->file_count + 1);
        else
            render_chunk(pass);
        pass->was_called_off = !job_show_progress(job, pass->frames);
    }
    if (is_going_well(pass))
        crew_run(has_chunks ? job->crew : NULL, finish_output, pass, (size_t)job->file_count);
    return is_going_well(pass);
}

/* `remark` ends the summary of each mix. Returns whether the files were kept. */
static bool end_pass(Pass *pass, bool keep, const char *remark, Report *report) {
    const Job *job = pass->job;
    for (int i = 0; i < job->file_count; i++) {
        Output *output = &pass->outputs[i];
        Buffer ending = {0};
        /* An engine that ignores loop points asks for this. */
        if (output->spec.loop_start && job->files[i].stem == THE_MIX)
            buffer_printf(&ending, ", loops from %.6f s",
                          job_seconds(job, output->spec.loop_start));
        buffer_append_text(&ending, job->files[i].stem == THE_MIX ? remark : "");
        keep = export_file_close(output->file, keep, buffer_text(&ending), job->options,
                                 &output->report);
        buffer_free(&ending);
        if (keep && output->spec.markers.has_more && !i)
            report_warning(report, where_file(job->path), "only the first %d markers are kept",
                           MARKERS_MAX);
        report_add(report, &output->report);
        report_free(&output->report);
        free(output->spec.markers.items);
        free(output->chunks);
    }
    if (pass->bounce)
        bounce_free(pass->bounce);
    free(pass->outputs);
    return keep;
}

/* A lossy codec overshoots by an amount that only a trial tells. What is trimmed after the limiter
   is added before it, which lowers its ceiling and keeps the level. A loop has no limiter. */
static bool fit_codec(Job *job, Report *report) {
    if (isnan(job->peak) && job_survey(job, NULL) < 0)
        return false;
    for (bool is_loud = job->peak * job->plan.gain > LOSSY_SAFE_PEAK; is_loud;) {
        Pass pass = {.job = job};
        job_begin_pass(job, 0.5);
        bool ok = run_pass(&pass, true);
        float peak = 0;
        for (int i = 0; i < job->file_count; i++)
            peak = fmaxf(peak, pass.outputs[i].decoded_peak);
        end_pass(&pass, false, "", report);
        if (!ok)
            return false;
        is_loud = peak > LOSSY_DECODED_PEAK_MAX;
        float step = is_loud ? lossy_trim_step(peak) : 1;
        job->trim *= step;
        job->plan.gain /= job->plan.unlimited ? 1 : step;
    }
    return true;
}

static bool writes_to_stream(const Job *job) {
    bool does = false;
    for (int i = 0; i < job->file_count; i++)
        does |= file_facts(job->files[i].path).type == FILE_IS_STREAM;
    return does;
}

/* Most loops fit, so one is first written as if it did. */
static bool write_final_pass(Pass *pass, Report *report) {
    Job *job = pass->job;
    bool is_lossy = audio_format_is_lossy(export_spec(job->options).format);
    bool hopes = job->plan.loops && isnan(job->peak) && !is_lossy && !writes_to_stream(job);
    if (hopes) {
        job->plan.unlimited = pass->stops_at_overload = true;
        job_begin_pass(job, 1);
        bool ok = run_pass(pass, false);
        if (!pass->has_overload)
            return ok;
        job->stage_end =
            job->stage_start +
            (1 - job->stage_start) * fmin(1, (double)pass->frames / (double)job->row_frames);
        end_pass(pass, false, "", report);
        *pass = (Pass){.job = job};
    }
    if ((job->plan.loops && !job_fit_loop(job)) || (is_lossy && !fit_codec(job, report)))
        return false;
    job_begin_pass(job, 1);
    return run_pass(pass, false);
}

static bool write_dawproject(const Pass *pass, Report *report) {
    const Job *job = pass->job;
    Span *recordings = memory_new((size_t)job->file_count, sizeof *recordings);
    for (int i = 0; i < job->file_count; i++)
        recordings[i] = buffer_span(&pass->outputs[i].file->memory.bytes);
    bool ok = job_write_dawproject(job, pass->frames, recordings, report);
    free(recordings);
    return ok;
}

bool job_write_audio(Job *job, Report *report) {
    double asked_gain = job->plan.gain;
    char remark[64] = "";
    Pass pass = {.job = job};
    bool ok = write_final_pass(&pass, report);
    if (!pass.outputs)
        return false;
    if (ok && bounce_lowest_gain(pass.bounce) < 1)
        snprintf(remark, sizeof remark, ", limited by up to %.1f dB",
                 -gain_to_db(bounce_lowest_gain(pass.bounce)));
    else if (job->plan.loops && job->plan.gain * job->trim < asked_gain)
        snprintf(remark, sizeof remark, ", turned down %.1f dB to fit",
                 gain_to_db(asked_gain / (job->plan.gain * job->trim)));
    if (job->options->format == EXPORT_DAWPROJECT) {
        ok = ok && write_dawproject(&pass, report);
        end_pass(&pass, false, "", report);
        return ok;
    }
    return end_pass(&pass, ok, remark, report) &&
           (!job->project_path || job_write_reaper(job, pass.frames, report));
}

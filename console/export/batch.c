#include "export/batch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "os/thread.h"

/* One job, and what it has to tell. It sees a host of its own, through its own options. */
typedef struct Slot {
    struct Batch *batch;
    Job *job;
    ExportOptions options;
    Report report;
    Buffer finished; /* a path and a summary for each file, each ending in a NUL */
    double weight, done;
    bool is_over;
    Meter *loudness;
} Slot;

typedef struct Batch {
    const ExportOptions *options;
    Slot *slots, **longest_first;
    size_t count, told_count;
    bool (*step)(Slot *slot);
    Crew crew;
    Semaphore *turn; /* with the host, and with what follows */
    double weight, done;
    atomic_bool has_stopped;
} Batch;

static void wait_for_turn(Batch *batch) {
    while (!semaphore_wait(batch->turn, 1))
        continue;
}

static bool note_progress(void *context, const char *path, double done) {
    Slot *slot = context;
    Batch *batch = slot->batch;
    wait_for_turn(batch);
    batch->done += (done - slot->done) * slot->weight;
    slot->done = done;
    if (!export_progress(batch->options, path, batch->done / batch->weight))
        batch->has_stopped = true;
    semaphore_post(batch->turn);
    return !batch->has_stopped;
}

static void note_file(void *context, const char *path, const char *summary) {
    Slot *slot = context;
    buffer_append(&slot->finished, path, strlen(path) + 1);
    buffer_append(&slot->finished, summary, strlen(summary) + 1);
}

static void tell_of_files(Batch *batch) {
    for (; batch->told_count < batch->count && batch->slots[batch->told_count].is_over;
         batch->told_count++) {
        const Buffer *told = &batch->slots[batch->told_count].finished;
        for (size_t at = 0; at < told->size;) {
            const char *path = told->data + at, *summary = path + strlen(path) + 1;
            export_finished(batch->options, path, summary);
            at += strlen(path) + strlen(summary) + 2;
        }
    }
}

static bool prepare(Slot *slot) {
    if (!job_prepare(slot->job) || !job_check(slot->job, &slot->report))
        return false;
    if (isnan(slot->options.lufs))
        return true;
    slot->loudness = memory_new_aligned(_Alignof(Meter), sizeof(Meter));
    return job_measure(slot->job, slot->loudness);
}

static bool write_files(Slot *slot) {
    bool ok = job_write(slot->job, &slot->report);
    job_free(slot->job);
    wait_for_turn(slot->batch);
    slot->is_over = true;
    tell_of_files(slot->batch);
    semaphore_post(slot->batch->turn);
    return ok;
}

static void take_step(void *context, size_t index) {
    Batch *batch = context;
    if (!batch->has_stopped && !batch->step(batch->longest_first[index]))
        batch->has_stopped = true;
}

static bool run_step(Batch *batch, bool (*step)(Slot *slot)) {
    batch->step = step;
    crew_run(&batch->crew, take_step, batch, batch->count);
    return !batch->has_stopped;
}

/* Gives all the jobs the one gain that brings them, taken together, to the loudness. */
static void set_loudness(Batch *batch, Report *report) {
    Meter all = {0};
    for (size_t i = 0; i < batch->count; i++)
        meter_pool(&all, batch->slots[i].loudness);
    double measured;
    if (!meter_lufs(&all, &measured)) {
        report_warning(report, where_file(batch->slots->job->source),
                       "it is too quiet to have a loudness, so its level is left alone");
        return;
    }
    /* In whole hundredths of a decibel, so that the meter's last bits never reach the samples. */
    for (size_t i = 0; i < batch->count; i++)
        batch->slots[i].job->plan.gain =
            gain_from_db(round((batch->options->lufs - measured) * 100) / 100);
}

static int compare_weights(const void *a, const void *b) {
    const Slot *first = *(Slot *const *)a, *second = *(Slot *const *)b;
    if (first->weight != second->weight)
        return first->weight > second->weight ? -1 : 1;
    return first < second ? -1 : 1;
}

void batch_write(Job *jobs, size_t count, const ExportOptions *options, Report *report) {
    Batch batch = {options, memory_new(count, sizeof(Slot)), memory_new(count, sizeof(Slot *)),
                   count, .turn = semaphore_new()};
    crew_start(&batch.crew);
    semaphore_post(batch.turn);
    for (size_t i = 0; i < count; i++) {
        Slot *slot = batch.longest_first[i] = &batch.slots[i];
        *slot = (Slot){&batch, &jobs[i], *jobs[i].options,
                       .weight = 1 + (double)bounce_row_frames(&jobs[i].plan)};
        slot->options.host = (ExportHost){slot, note_progress, note_file, NULL};
        jobs[i].options = &slot->options;
        jobs[i].crew = &batch.crew;
        batch.weight += slot->weight;
    }
    qsort(batch.longest_first, count, sizeof(Slot *), compare_weights);
    bool ok = run_step(&batch, prepare);
    if (ok && !isnan(options->lufs))
        set_loudness(&batch, report);
    if (ok && (!options->out_is_folder || file_make_folder(options->out, report)))
        run_step(&batch, write_files);
    for (size_t i = 0; i < count; i++)
        batch.slots[i].is_over = true;
    tell_of_files(&batch);
    for (Slot *slot = batch.slots; slot < batch.slots + count; slot++) {
        report_add(report, &slot->report);
        report_free(&slot->report);
        buffer_free(&slot->finished);
        memory_free_aligned(slot->loudness);
    }
    semaphore_free(batch.turn);
    free(batch.longest_first);
    free(batch.slots);
}

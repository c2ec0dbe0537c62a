#include <math.h>
#include <stdlib.h>

#include "base/choices.h"
#include "base/hash.h"
#include "base/memory.h"
#include "disk/cart_file.h"
#include "disk/sound_file.h"
#include "export/destinations.h"
#include "export/job.h"
#include "export/numbered.h"
#include "session/load_sounds.h"

typedef struct Source {
    const char *path;
    Cart *cart; /* NULL for a song or sound on its own */
    SoundBank *bank;
} Source;

typedef struct Batch {
    const ExportOptions *options;
    ExportOptions options_for_numbered;
    Report *report;
    Destinations files;
    Job *jobs;
    size_t job_count;
} Batch;

static void open_source(Source *source, Report *report) {
    FileKind kind = file_kind(source->path);
    if (kind == FILE_SONG || kind == FILE_SOUND)
        source->bank = sound_file_load(source->path, report);
    else if (!file_is_cart(source->path))
        report_error(report, where_file(source->path),
                     "this cannot be rendered; name a .song, .sfx, .cart, .p8 or .p8.png file");
    else if ((source->cart = cart_open(source->path, report)))
        source->bank = sounds_load_sources(source->cart, report);
}

static const char *file_of(const Source *source, const Sound *sound) {
    return sound->song_file ? sound->song_file : source->path;
}

static void name_files(Batch *batch, Job *job) {
    const ExportOptions *options = batch->options;
    const char *ending = EXPORT_FORMAT_NAMES[options->format];
    const char *name = job->name.text;
    job->path = destinations_add(&batch->files,
                                 options->out_is_folder ? export_path(options->out, name, ending)
                                                        : span_copy(span_of(options->out)),
                                 job->source);
    for (int c = 0; c < SONG_CHANNELS && options->stems; c++) {
        char *stem = text_printf("%s.%d", name, c + 1);
        job->stem_paths[c] =
            destinations_add(&batch->files, export_path(options->out, stem, ending), job->source);
        free(stem);
    }
    if (options->stems)
        job->project_path = destinations_add_optional(
            &batch->files, export_path(options->out, name, "rpp"), job->source);
}

static void add_jobs(Batch *batch, const Source *source, const Sound *sound) {
    const ExportOptions *options = sound->numbered.data && !batch->options->clean
                                       ? &batch->options_for_numbered
                                       : batch->options;
    int count = (int)song_variant_count(sound->song);
    int first = options->variant ? options->variant - 1 : 0;
    int end = options->variant || !options->out_is_folder ? first + 1 : count;
    if (first >= count)
        report_error(batch->report, where_file(file_of(source, sound)),
                     "there is no variant %d; it has %d", options->variant, count);
    for (int variant = first; variant < end && variant < count; variant++) {
        Job *job = ARRAY_PUSH(batch->jobs, batch->job_count);
        *job = job_of(options, source->bank, sound, variant);
        job->source = file_of(source, sound);
        name_files(batch, job);
        job_check(job, batch->report);
    }
}

static void choose_sounds(Batch *batch, const Source *source) {
    const SoundBank *bank = source->bank;
    const char *name = batch->options->name;
    Choices choices = {.word = span_of(name ? name : "")};
    bool by_number = numbered_is_named(batch->options) && (source->cart || batch->options->cart);
    for (size_t i = 0; i < bank->count; i++) {
        choices_add(&choices, bank->sounds[i].name);
        if (!name || bank->sounds[i].numbered.data || strcmp(name, bank->sounds[i].name) == 0)
            add_jobs(batch, source, &bank->sounds[i]);
    }
    if (!bank->count)
        report_error(batch->report, where_file(source->path),
                     name ? "it has no named sounds; give a number, or include a .song or .sfx file"
                          : "it has nothing to render; include a .song or .sfx file");
    else if (name && !by_number && bank_find(bank, choices.word) < 0)
        report_error(batch->report, where_file(source->path),
                     "there is no song or sound called '%s'; %s", name,
                     choices_advice(&choices).text);
}

static void write_batch(Batch *batch) {
    const ExportOptions *options = batch->options;
    bool ok = true;
    for (size_t i = 0; ok && i < batch->job_count; i++)
        ok = job_prepare(&batch->jobs[i]) && job_check(&batch->jobs[i], batch->report);
    if (ok && !isnan(options->lufs))
        ok = jobs_set_loudness(batch->jobs, batch->job_count, options->lufs, batch->report);
    ok = ok && (!options->out_is_folder || file_make_folder(options->out, batch->report));
    for (size_t i = 0; ok && i < batch->job_count; i++)
        ok = job_write(&batch->jobs[i], batch->report);
}

void export_sounds(const ExportOptions *options, Report *report) {
    int errors_before = report->error_count;
    Batch batch = {
        .options = options, .options_for_numbered = numbered_options(options), .report = report};
    Source *sources = memory_new((size_t)options->input_count, sizeof *sources);
    for (int i = 0; i < options->input_count; i++) {
        Source *source = &sources[i];
        source->path = options->inputs[i];
        if (options->cart)
            source->bank = sounds_load_sources(options->cart, report);
        else
            open_source(source, report);
        destinations_protect(&batch.files, source->path);
        const Cart *cart = options->cart ? options->cart : source->cart;
        if (cart)
            destinations_protect_cart(&batch.files, cart);
        if (source->bank && (!cart || numbered_add(source->bank, cart, options, report)))
            choose_sounds(&batch, source);
    }
    if (report->error_count == errors_before && destinations_check(&batch.files, options, report))
        write_batch(&batch);
    for (int i = 0; i < options->input_count; i++) {
        sounds_free(sources[i].bank);
        cart_free(sources[i].cart);
    }
    destinations_free(&batch.files);
    free(batch.jobs);
    free(sources);
}

uint64_t export_fingerprint(const ExportOptions *options) {
    uint64_t hash = 0;
    for (int i = 0; i < options->input_count; i++) {
        const char *path = options->inputs[i];
        Report report = {0};
        Buffer bytes = {0};
        Cart *cart = file_is_cart(path) ? cart_open(path, &report) : NULL;
        if (cart)
            buffer_printf(&bytes, "%llx", (unsigned long long)cart_fingerprint(cart));
        else
            file_read(path, CART_SIZE_MAX, &bytes, &report);
        hash = hash_bytes(hash_bytes(hash, buffer_span(&bytes)), buffer_span(&report.errors));
        cart_free(cart);
        buffer_free(&bytes);
        report_free(&report);
    }
    return hash;
}

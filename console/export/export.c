#include <math.h>
#include <stdlib.h>

#include "base/choices.h"
#include "base/hash.h"
#include "base/memory.h"
#include "disk/cart_file.h"
#include "disk/sound_file.h"
#include "export/batch.h"
#include "export/destinations.h"
#include "export/numbered.h"
#include "session/load_sounds.h"

typedef struct Source {
    const char *path;
    Cart *cart; /* NULL for a song or sound on its own */
    SoundBank *bank;
} Source;

typedef struct Request {
    const ExportOptions *options;
    ExportOptions options_for_numbered;
    Report *report;
    Destinations files;
    Job *jobs;
    size_t job_count;
} Request;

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

static void name_passage(Request *request, Job *job, Passage passage) {
    static const char *const PASSAGE_WORDS[] = {"", ".intro", ".loop", ".ending"};
    const ExportOptions *options = request->options;
    for (int stem = THE_MIX; stem < job->plan.stems.count; stem++) {
        char *name = text_printf("%s%s%s%s", job->name.text, stem == THE_MIX ? "" : ".",
                                 stem == THE_MIX ? "" : job->plan.stems.items[stem].word,
                                 PASSAGE_WORDS[passage]);
        char *path = options->out_is_folder
                         ? export_path(options->out, name, EXPORT_FORMAT_NAMES[options->format])
                         : span_copy(span_of(options->out));
        job_add_file(
            job, (JobFile){destinations_add(&request->files, path, job->source), stem, passage});
        free(name);
    }
}

static void name_files(Request *request, Job *job) {
    const ExportOptions *options = request->options;
    const Song *song = job->plan.song;
    if (options->format == EXPORT_DAWPROJECT) {
        job->path = destinations_add(&request->files,
                                     options->out_is_folder
                                         ? export_path(options->out, job->name.text, "dawproject")
                                         : span_copy(span_of(options->out)),
                                     job->source);
        for (int stem = 0; stem < job->plan.stems.count; stem++)
            job_add_file(job, (JobFile){job->path, stem, PASSAGE_WHOLE});
    } else if (options->split && song->loop_to) {
        if (song_intro_row_count(song))
            name_passage(request, job, PASSAGE_INTRO);
        name_passage(request, job, PASSAGE_LOOP);
        if (job->plan.plays_ending)
            name_passage(request, job, PASSAGE_ENDING);
    } else {
        name_passage(request, job, PASSAGE_WHOLE);
        if (options->stems)
            job->project_path = destinations_add_optional(
                &request->files, export_path(options->out, job->name.text, "rpp"), job->source);
    }
}

static void add_jobs(Request *request, const Source *source, const Sound *sound) {
    const ExportOptions *options = sound->numbered.data && !request->options->clean
                                       ? &request->options_for_numbered
                                       : request->options;
    int count = (int)song_variant_count(sound->song);
    int first = options->variant ? options->variant - 1 : 0;
    int end = options->variant || !options->out_is_folder ? first + 1 : count;
    if (first >= count)
        report_error(request->report, where_file(file_of(source, sound)),
                     "there is no variant %d; it has %d", options->variant, count);
    for (int variant = first; variant < end && variant < count; variant++) {
        Job *job = ARRAY_PUSH(request->jobs, request->job_count);
        *job = job_of(options, source->bank, sound, variant);
        job->source = file_of(source, sound);
        name_files(request, job);
        job_check(job, request->report);
    }
}

static void choose_sounds(Request *request, const Source *source) {
    const SoundBank *bank = source->bank;
    const char *name = request->options->name;
    Choices choices = {.word = span_of(name ? name : "")};
    bool by_number =
        numbered_is_named(request->options) && (source->cart || request->options->cart);
    for (size_t i = 0; i < bank->count; i++) {
        choices_add(&choices, bank->sounds[i].name);
        if (!name || bank->sounds[i].numbered.data || strcmp(name, bank->sounds[i].name) == 0)
            add_jobs(request, source, &bank->sounds[i]);
    }
    if (!bank->count)
        report_error(request->report, where_file(source->path),
                     name ? "it has no named sounds; give a number, or include a .song or .sfx file"
                          : "it has nothing to render; include a .song or .sfx file");
    else if (name && !by_number && bank_find(bank, choices.word) < 0)
        report_error(request->report, where_file(source->path),
                     "there is no song or sound called '%s'; %s", name,
                     choices_advice(&choices).text);
}

void export_sounds(const ExportOptions *options, Report *report) {
    int errors_before = report->error_count;
    Request request = {
        .options = options, .options_for_numbered = numbered_options(options), .report = report};
    Source *sources = memory_new((size_t)options->input_count, sizeof *sources);
    for (int i = 0; i < options->input_count; i++) {
        Source *source = &sources[i];
        source->path = options->inputs[i];
        if (options->cart)
            source->bank = sounds_load_sources(options->cart, report);
        else
            open_source(source, report);
        destinations_protect(&request.files, source->path);
        const Cart *cart = options->cart ? options->cart : source->cart;
        if (cart)
            destinations_protect_cart(&request.files, cart);
        if (source->bank && (!cart || numbered_add(source->bank, cart, options, report)))
            choose_sounds(&request, source);
    }
    if (report->error_count == errors_before && destinations_check(&request.files, options, report))
        batch_write(request.jobs, request.job_count, options, report);
    for (size_t i = 0; i < request.job_count; i++)
        job_free(&request.jobs[i]);
    for (int i = 0; i < options->input_count; i++) {
        sounds_free(sources[i].bank);
        cart_free(sources[i].cart);
    }
    destinations_free(&request.files);
    free(request.jobs);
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
        for (int group = 0; cart && options->groups && group < cart->group_count; group++)
            group_mix_write(&cart->groups[group], &bytes);
        hash = hash_bytes(hash_bytes(hash, buffer_span(&bytes)), buffer_span(&report.errors));
        cart_free(cart);
        buffer_free(&bytes);
        report_free(&report);
    }
    return hash;
}

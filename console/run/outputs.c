#include "run/outputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "convert/gif.h"
#include "convert/sound/writer.h"
#include "decode/checksum.h"
#include "decode/png.h"
#include "disk/cart_file.h"
#include "disk/overwrite.h"
#include "os/program.h"

struct Outputs {
    const Session *session;
    Report *report;
    int scale;
    bool force;
    FileDraft drafts[OUTPUT_COUNT];
    bool is_open[OUTPUT_COUNT];
    bool is_cut_short; /* by a write that failed */
    GifWriter *gif;
    Buffer gif_bytes;
    int64_t gif_size;
    Checksum gif_checksum;
    AudioWriter *wav;
};

static const char *const ENDINGS[OUTPUT_COUNT] = {[OUTPUT_SCREENSHOT] = ".png",
                                                  [OUTPUT_GIF] = ".gif",
                                                  [OUTPUT_WAV] = ".wav or .flac",
                                                  [OUTPUT_REPLAY] = ".replay"};

const char *outputs_advise_ending(OutputKind kind, const char *path) {
    /* No other program reads a replay, so any ending will do that promises nothing else. */
    bool fits =
        ending_fits(path, ENDINGS[kind]) || (kind == OUTPUT_REPLAY && !ending_is_known(path));
    return fits || ending_is_source(path) ? NULL : ENDINGS[kind];
}

/* Neither file need exist. */
static bool is_same_place(const char *a, const char *b) {
    char *first = file_real_folder(a), *second = file_real_folder(b);
    bool is_same = first && second && strcmp(first, second) == 0 &&
                   strcmp(file_base_name(a), file_base_name(b)) == 0;
    free(first);
    free(second);
    return is_same || file_is_same(a, b);
}

/* An exported game is an unchanged output too, and so could replace itself. */
static bool is_this_program(const char *path) {
    char *own = program_path();
    bool is_same = own && file_is_same(path, own);
    free(own);
    return is_same;
}

static bool check_path(const OutputOptions *options, OutputKind kind, const Cart *cart,
                       const char *replay_path, Report *report) {
    const char *path = options->paths[kind];
    if (cart_uses_path(cart, path) || is_this_program(path) ||
        (replay_path && file_is_same(path, replay_path)))
        return report_error(report, where_file(path),
                            "this run reads that file; give the output another name");
    /* As in `sprat run --record game.cart other.cart`, where the replay's name was left out. */
    if (ending_is_source(path))
        return report_error(report, where_file(path),
                            "this is the name of a source file; end it in %s", ENDINGS[kind]);
    for (OutputKind other = 0; other < kind; other++)
        if (options->paths[other] && is_same_place(options->paths[other], path))
            return report_error(report, where_file(path),
                                "two outputs have this name; give each its own");
    return overwrite_check(path, options->force, report);
}

static void discard(Outputs *outputs, OutputKind kind) {
    if (outputs->is_open[kind])
        file_draft_discard(&outputs->drafts[kind]);
    outputs->is_open[kind] = false;
}

Outputs *outputs_open(const OutputOptions *options, const Session *session, const char *replay_path,
                      Report *report) {
    Outputs *outputs = memory_new(1, sizeof *outputs);
    *outputs = (Outputs){.session = session,
                         .report = report,
                         .force = options->force,
                         .scale = options->scale ? options->scale : 1};
    bool ok = true;
    for (OutputKind kind = 0; ok && kind < OUTPUT_COUNT; kind++)
        if (options->paths[kind])
            ok = outputs->is_open[kind] =
                check_path(options, kind, session_cart(session), replay_path, report) &&
                file_draft_open(&outputs->drafts[kind], options->paths[kind], report);
    if (ok && outputs->is_open[OUTPUT_WAV]) {
        bool is_flac = span_ends_with(span_of(options->paths[OUTPUT_WAV]), ".flac");
        AudioSpec spec = {.format = is_flac ? AUDIO_FLAC : AUDIO_WAV,
                          .rate_hz = SESSION_RATE_HZ,
                          .channels = 2,
                          .bits = 16};
        outputs->wav = audio_writer_open(file_sink(outputs->drafts[OUTPUT_WAV].descriptor), &spec,
                                         options->paths[OUTPUT_WAV], report);
        ok = outputs->wav != NULL;
    }
    if (!ok) {
        for (OutputKind kind = 0; kind < OUTPUT_COUNT; kind++)
            discard(outputs, kind);
        free(outputs);
        return NULL;
    }
    if (outputs->is_open[OUTPUT_GIF])
        outputs->gif = gif_open(SCREEN_SIZE, outputs->scale, &outputs->gif_bytes);
    return outputs;
}

static bool write_bytes(Outputs *outputs, OutputKind kind, Buffer *bytes) {
    if (outputs->is_open[kind] && bytes->size &&
        !file_draft_write(&outputs->drafts[kind], buffer_span(bytes), outputs->report))
        discard(outputs, kind);
    buffer_truncate(bytes, 0);
    return outputs->is_open[kind];
}

static void write_whole(Outputs *outputs, OutputKind kind, Buffer *bytes) {
    checksum_embed(bytes);
    write_bytes(outputs, kind, bytes);
}

static bool write_gif_bytes(Outputs *outputs) {
    checksum_add(&outputs->gif_checksum, outputs->gif_size, buffer_span(&outputs->gif_bytes));
    outputs->gif_size += (int64_t)outputs->gif_bytes.size;
    return write_bytes(outputs, OUTPUT_GIF, &outputs->gif_bytes);
}

static void add_gif_picture(Outputs *outputs) {
    uint8_t colours[SCREEN_SIZE * SCREEN_SIZE];
    session_picture(outputs->session, colours);
    Palette palette = session_palette(outputs->session);
    gif_add(outputs->gif, colours, &palette);
}

static bool add_sound(Outputs *outputs) {
    if (session_frame_number(outputs->session) > EXPORT_SECONDS_MAX * FRAMES_PER_SECOND)
        return report_error(outputs->report, where_file(outputs->drafts[OUTPUT_WAV].path),
                            "the sound ends here, at the limit of %d hours; set --frames",
                            EXPORT_SECONDS_MAX / 3600);
    float left[SESSION_FRAME_SAMPLES], right[SESSION_FRAME_SAMPLES];
    samples_deinterleave(left, right, session_sound(outputs->session), SESSION_FRAME_SAMPLES);
    if (audio_writer_add(outputs->wav, stereo_run(left, right, SESSION_FRAME_SAMPLES)))
        return true;
    audio_writer_close(outputs->wav);
    outputs->wav = NULL;
    discard(outputs, OUTPUT_WAV);
    outputs->is_cut_short = true;
    return false;
}

bool outputs_add_frame(Outputs *outputs) {
    if (outputs->gif && session_frame_number(outputs->session) % 2 == 0) {
        add_gif_picture(outputs);
        outputs->is_cut_short |= !write_gif_bytes(outputs);
    }
    return !outputs->is_cut_short && (!outputs->wav || add_sound(outputs));
}

static void finish_gif(Outputs *outputs) {
    const FileDraft *draft = &outputs->drafts[OUTPUT_GIF];
    int64_t last = session_frame_number(outputs->session);
    if (last == 0 || last % 2 == 1)
        add_gif_picture(outputs);
    gif_close(outputs->gif);
    if (write_gif_bytes(outputs) &&
        !checksum_store(&outputs->gif_checksum, file_sink(draft->descriptor))) {
        report_error(outputs->report, where_file(draft->path), "cannot write it: %s",
                     strerror(errno));
        discard(outputs, OUTPUT_GIF);
    }
}

void outputs_close(Outputs *outputs) {
    Buffer bytes = {0};
    if (outputs->is_open[OUTPUT_SCREENSHOT]) {
        uint8_t colours[SCREEN_SIZE * SCREEN_SIZE];
        session_picture(outputs->session, colours);
        Palette palette = session_palette(outputs->session);
        if (!png_encode_colours(colours, SCREEN_SIZE, SCREEN_SIZE, outputs->scale, &palette,
                                &bytes)) {
            report_error(outputs->report, where_file(outputs->drafts[OUTPUT_SCREENSHOT].path),
                         "cannot encode the picture");
            discard(outputs, OUTPUT_SCREENSHOT);
        }
        write_whole(outputs, OUTPUT_SCREENSHOT, &bytes);
    }
    if (outputs->is_open[OUTPUT_REPLAY]) {
        session_write_replay(outputs->session, &bytes);
        write_whole(outputs, OUTPUT_REPLAY, &bytes);
    }
    if (outputs->gif)
        finish_gif(outputs);
    if (outputs->wav && !audio_writer_close(outputs->wav))
        discard(outputs, OUTPUT_WAV);
    for (OutputKind kind = 0; kind < OUTPUT_COUNT; kind++)
        if (outputs->is_open[kind] && outputs->is_cut_short &&
            file_exists(outputs->drafts[kind].path))
            discard(outputs, kind);
        else if (outputs->is_open[kind])
            output_commit(&outputs->drafts[kind], outputs->force, outputs->report);
    buffer_free(&bytes);
    buffer_free(&outputs->gif_bytes);
    free(outputs);
}

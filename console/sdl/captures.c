#include "sdl/captures.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "convert/gif.h"
#include "decode/png.h"
#include "disk/overwrite.h"
#include "os/clock.h"

/* A GIF takes every other frame. */
enum { RING_SIZE = CAPTURE_GIF_SECONDS * FRAMES_PER_SECOND / 2 };

typedef struct Shot {
    uint8_t colours[SCREEN_SIZE * SCREEN_SIZE];
    Palette palette;
} Shot;

/* Belongs to the thread until `done` is set. */
typedef struct Job {
    SDL_Thread *thread;
    SDL_atomic_t done;
    Shot *pictures; /* NULL when there is no job */
    int count;
    bool is_gif;
    char *path;
    Report report;
} Job;

struct Captures {
    char *folder;
    int scale;
    int64_t frame_count;
    Job job;
    Shot ring[RING_SIZE];
};

Captures *captures_new(const char *folder, int scale) {
    Captures *captures = memory_new(1, sizeof *captures);
    captures->folder = span_copy(span_of(folder));
    captures->scale = scale;
    return captures;
}

void captures_free(Captures *captures) {
    free(captures->folder);
    free(captures);
}

void captures_add(Captures *captures, const uint8_t colours[SCREEN_SIZE * SCREEN_SIZE],
                  const Palette *palette) {
    Shot *shot = &captures->ring[captures->frame_count++ / 2 % RING_SIZE];
    memcpy(shot->colours, colours, sizeof shot->colours);
    shot->palette = *palette;
}

static int write_file(void *context) {
    Captures *captures = context;
    Job *job = &captures->job;
    Buffer bytes = {0};
    if (job->is_gif) {
        GifWriter *gif = gif_open(SCREEN_SIZE, captures->scale, &bytes);
        for (int i = 0; i < job->count; i++)
            gif_add(gif, job->pictures[i].colours, &job->pictures[i].palette);
        gif_close(gif);
    } else if (!png_encode_colours(job->pictures->colours, SCREEN_SIZE, SCREEN_SIZE,
                                   captures->scale, &job->pictures->palette, &bytes)) {
        report_error(&job->report, where_file(job->path), "cannot encode the picture");
    }
    if (!job->report.error_count && file_make_folder(captures->folder, &job->report))
        output_write(job->path, &bytes, false, &job->report);
    buffer_free(&bytes);
    SDL_AtomicSet(&job->done, true);
    return 0;
}

static char *unused_path(const char *folder, Span name, const char *ending) {
    Clock today = clock_today();
    DateText date =
        clock_write_date("%Y%m%d-%H%M%S", today.utc_seconds + today.offset_minutes * 60L);
    const char *stamp = date.text;
    char *path = text_printf("%s/%.*s-%s.%s", folder, SPAN_QUOTE(name), stamp, ending);
    for (int number = 2; file_exists(path); number++) {
        free(path);
        path = text_printf("%s/%.*s-%s-%d.%s", folder, SPAN_QUOTE(name), stamp, number, ending);
    }
    return path;
}

static bool start_job(Captures *captures, Span name, bool is_gif) {
    Job *job = &captures->job;
    int64_t end = (captures->frame_count + 1) / 2;
    if (job->pictures || end == 0)
        return false;
    *job = (Job){.count = is_gif ? (int)SDL_min(end, RING_SIZE) : 1,
                 .is_gif = is_gif,
                 .path = unused_path(captures->folder, name, is_gif ? "gif" : "png")};
    job->pictures = memory_new((size_t)job->count, sizeof(Shot));
    for (int i = 0; i < job->count; i++)
        job->pictures[i] = captures->ring[(end - job->count + i) % RING_SIZE];
    job->thread = SDL_CreateThread(write_file, "capture", captures);
    if (!job->thread)
        write_file(captures);
    return true;
}

bool captures_save_screenshot(Captures *captures, Span name) {
    return start_job(captures, name, false);
}

bool captures_save_gif(Captures *captures, Span name) {
    return start_job(captures, name, true);
}

bool captures_take_result(Captures *captures, bool wait, Buffer *path, Report *report) {
    Job *job = &captures->job;
    if (!job->pictures || !(wait || SDL_AtomicGet(&job->done)))
        return false;
    SDL_WaitThread(job->thread, NULL);
    buffer_append_text(path, job->path);
    *report = job->report;
    free(job->path);
    free(job->pictures);
    *job = (Job){0};
    return true;
}

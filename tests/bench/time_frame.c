/* time-frame CART [FRAMES]: prints the CPU microseconds of one of the cart's frames, with its sound
   mixed and its picture made. It is the least of several batches, as other work only ever adds
   time; or, for a cart whose load varies, the mean of FRAMES after the first few. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "disk/storage.h"

enum { BATCHES = 21, BATCH_FRAMES = 10 };

static double cpu_microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static double time_batch(Session *session, long frames) {
    static uint8_t colours[SCREEN_SIZE * SCREEN_SIZE];
    double start = cpu_microseconds();
    for (long i = 0; i < frames; i++) {
        session_frame(session, NULL);
        session_picture(session, colours);
    }
    return (cpu_microseconds() - start) / (double)frames;
}

static double time_frame(Session *session, long frames) {
    session_start(session);
    double least = time_batch(session, BATCH_FRAMES);
    for (int batch = 1; batch < BATCHES && !frames; batch++)
        least = fmin(least, time_batch(session, BATCH_FRAMES));
    return frames ? time_batch(session, frames) : least;
}

int main(int count, char **words) {
    Report report = {0};
    Session *session = disk_open_session(count >= 2 ? words[1] : "",
                                         &(SessionOptions){.keep_sound = true}, &report);
    if (session)
        printf("%.2f\n", time_frame(session, count > 2 ? strtol(words[2], NULL, 10) : 0));
    session_close(session);
    fputs(buffer_text(&report.errors), stderr);
    return report.error_count != 0;
}

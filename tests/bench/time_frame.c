/* time-frame CART: prints the CPU microseconds of one of the cart's frames, with its sound mixed
   and its picture made. It is the least of several batches, as other work only ever adds time. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "disk/storage.h"

enum { BATCHES = 21, BATCH_FRAMES = 10 };

static double cpu_microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static double time_frame(Session *session) {
    static uint8_t colours[SCREEN_SIZE * SCREEN_SIZE];
    double least = INFINITY;
    session_start(session);
    for (int batch = 0; batch < BATCHES; batch++) {
        double start = cpu_microseconds();
        for (int i = 0; i < BATCH_FRAMES; i++) {
            session_frame(session, NULL);
            session_picture(session, colours);
        }
        least = fmin(least, (cpu_microseconds() - start) / BATCH_FRAMES);
    }
    return least;
}

int main(int count, char **words) {
    Report report = {0};
    Session *session = disk_open_session(count == 2 ? words[1] : "",
                                         &(SessionOptions){.keep_sound = true}, &report);
    if (session)
        printf("%.2f\n", time_frame(session));
    session_close(session);
    fputs(buffer_text(&report.errors), stderr);
    return report.error_count != 0;
}

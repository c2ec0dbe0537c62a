/* time-steps CART FRAMES: plays the cart at random as the studio would, and then goes to frames at
   random. Prints the mean and longest CPU milliseconds of a step back and of a jump, the MiB that
   the snapshots take, and their share of the playing time in percent. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/maths.h"
#include "disk/storage.h"
#include "session/runner.h"
#include "studio/code/debug/packer.h"

enum { TRIES = 100 };

static double cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void time_going(Runner *runner, bool jumps) {
    uint64_t luck = 1;
    int64_t last = session_last_frame(runner->session);
    double total = 0, longest = 0;
    for (int i = 1; i <= TRIES; i++) {
        double start = cpu_seconds();
        runner_go_to(runner, jumps ? (int64_t)(maths_random(&luck) % (uint64_t)last) : last - i);
        while (runner_is_catching_up(runner))
            runner_catch_up(runner);
        total += cpu_seconds() - start;
        longest = fmax(longest, cpu_seconds() - start);
    }
    printf("%.1f %.1f ", total / TRIES * 1000, longest * 1000);
}

/* The studio's mixer is on another thread, so none runs here. */
static void hear_nothing(void *context, MixerStatus *status) {
    (void)context;
    *status = (MixerStatus){0};
}

int main(int count, char **words) {
    Report report = {0};
    SessionOptions options = {.host.take_audio_status = hear_nothing,
                              .has_monkey = true,
                              .stays_on_show = true,
                              .keeps_past = true};
    Runner runner = {.clock_seconds = cpu_seconds,
                     .timeline = {.bytes_max = TIMELINE_BYTES_MAX, .packer = &SNAPSHOT_PACKER}};
    runner_set_session(&runner, disk_open_session(count == 3 ? words[1] : "", &options, &report));
    if (runner.session) {
        double start = cpu_seconds();
        for (long left = strtol(words[2], NULL, 10); left >= 0; left--)
            runner_play(&runner, (Input){0});
        double share = (cpu_seconds() - start) / runner.work_seconds - 1;
        time_going(&runner, false);
        time_going(&runner, true);
        printf("%zu %.0f\n", runner.timeline.bytes >> 20, share * 100);
    }
    runner_set_session(&runner, NULL);
    fputs(buffer_text(&report.errors), stderr);
    return report.error_count != 0;
}

#define _GNU_SOURCE /* NOLINT: for sched_getaffinity() */
#include "os/thread.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/clock.h"

struct Thread {
    pthread_t handle;
    void (*work)(void *context);
    void *context;
};

static void *run(void *context) {
    Thread *thread = context;
    sigset_t urgent;
    sigemptyset(&urgent);
    sigaddset(&urgent, SIGURG);
    pthread_sigmask(SIG_UNBLOCK, &urgent, NULL);
    thread->work(thread->context);
    return NULL;
}

Thread *thread_start(void (*work)(void *context), void *context) {
    Thread *thread = memory_new(1, sizeof *thread);
    *thread = (Thread){.work = work, .context = context};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    bool has_started = pthread_create(&thread->handle, &attributes, run, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (has_started)
        return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    if (thread)
        pthread_join(thread->handle, NULL);
    free(thread);
}

/* A program may be confined to some of the cores. */
int thread_core_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

/* A signal handler can reach only globals. */
static struct {
    void (*call)(void *context);
    void *context;
    atomic_bool is_pending;
} interruption;

static void on_interruption(int number) {
    (void)number;
    if (interruption.is_pending)
        interruption.call(interruption.context);
    interruption.is_pending = false;
}

/* The signal is only borrowed, since the program may be somebody else's. */
void thread_interrupt(Thread *thread, void (*call)(void *context), void *context) {
    struct sigaction ours = {.sa_handler = on_interruption, .sa_flags = SA_RESTART}, theirs;
    interruption.call = call;
    interruption.context = context;
    interruption.is_pending = true;
    sigaction(SIGURG, &ours, &theirs);
    if (pthread_kill(thread->handle, SIGURG) == 0)
        while (interruption.is_pending)
            clock_sleep(0.0002);
    sigaction(SIGURG, &theirs, NULL);
}

/* macOS has no sem_timedwait(). */
struct Semaphore {
    pthread_mutex_t mutex;
    pthread_cond_t posted;
    int count;
};

Semaphore *semaphore_new(void) {
    Semaphore *semaphore = memory_new(1, sizeof *semaphore);
    pthread_mutex_init(&semaphore->mutex, NULL);
    pthread_cond_init(&semaphore->posted, NULL);
    return semaphore;
}

void semaphore_free(Semaphore *semaphore) {
    pthread_cond_destroy(&semaphore->posted);
    pthread_mutex_destroy(&semaphore->mutex);
    free(semaphore);
}

void semaphore_post(Semaphore *semaphore) {
    pthread_mutex_lock(&semaphore->mutex);
    semaphore->count++;
    pthread_cond_signal(&semaphore->posted);
    pthread_mutex_unlock(&semaphore->mutex);
}

bool semaphore_wait(Semaphore *semaphore, double seconds) {
    WallTime now = clock_wall_time();
    int64_t nanoseconds = now.nanoseconds + (int64_t)(seconds * 1e9);
    struct timespec end = {now.seconds + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_mutex_lock(&semaphore->mutex);
    for (int failure = 0; !semaphore->count && !failure;)
        failure = pthread_cond_timedwait(&semaphore->posted, &semaphore->mutex, &end);
    bool was_posted = semaphore->count > 0;
    semaphore->count -= was_posted;
    pthread_mutex_unlock(&semaphore->mutex);
    return was_posted;
}

/* Work on another thread. */
#pragma once

#include <stdbool.h>

/* As large as a main thread's. */
enum { THREAD_STACK_SIZE = 8 << 20 };

typedef struct Thread Thread;

/* Returns NULL if there is no thread to be had. */
Thread *thread_start(void (*work)(void *context), void *context);
/* Waits for the work to end, and releases the thread, which may be NULL. */
void thread_join(Thread *thread);
/* Stops a thread that has not ended, wherever it is, while `call` runs. That may do only what a
   signal handler may. Only one thread may use this. */
void thread_interrupt(Thread *thread, void (*call)(void *context), void *context);

/* How many threads can run at once, which is at least 1. */
int thread_core_count(void);

/* Counts posts, for another thread to wait on. */
typedef struct Semaphore Semaphore;

Semaphore *semaphore_new(void);
void semaphore_free(Semaphore *semaphore);
void semaphore_post(Semaphore *semaphore);
/* Takes one post. Returns false if none came in time. */
bool semaphore_wait(Semaphore *semaphore, double seconds);

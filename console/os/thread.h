/* Work on another thread. */
#pragma once

#include <stdbool.h>

typedef struct Thread Thread;

/* Returns NULL if there is no thread to be had. Its stack is as large as a main thread's. */
Thread *thread_start(void (*work)(void *context), void *context);
/* Waits for the work to end, and releases the thread, which may be NULL. */
void thread_join(Thread *thread);

/* Counts posts, for another thread to wait on. */
typedef struct Semaphore Semaphore;

Semaphore *semaphore_new(void);
void semaphore_free(Semaphore *semaphore);
void semaphore_post(Semaphore *semaphore);
/* Takes one post. Returns false if none came in time. */
bool semaphore_wait(Semaphore *semaphore, double seconds);

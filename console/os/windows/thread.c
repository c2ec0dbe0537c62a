#include "os/thread.h"

#include <limits.h>
#include <process.h>
#include <stdlib.h>

#include "base/memory.h"
#include "os/windows/wide.h"

struct Thread {
    HANDLE handle;
    void (*work)(void *context);
    void *context;
};

static unsigned __stdcall run(void *context) {
    Thread *thread = context;
    thread->work(thread->context);
    return 0;
}

Thread *thread_start(void (*work)(void *context), void *context) {
    Thread *thread = memory_new(1, sizeof *thread);
    *thread = (Thread){.work = work, .context = context};
    thread->handle = (HANDLE)_beginthreadex(NULL, THREAD_STACK_SIZE, run, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

int thread_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

void thread_join(Thread *thread) {
    if (!thread)
        return;
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

void thread_interrupt(Thread *thread, void (*call)(void *context), void *context) {
    handle_interrupt(thread->handle, call, context);
}

Semaphore *semaphore_new(void) {
    return CreateSemaphoreW(NULL, 0, LONG_MAX, NULL);
}

void semaphore_free(Semaphore *semaphore) {
    CloseHandle(semaphore);
}

void semaphore_post(Semaphore *semaphore) {
    ReleaseSemaphore(semaphore, 1, NULL);
}

bool semaphore_wait(Semaphore *semaphore, double seconds) {
    return WaitForSingleObject(semaphore, (DWORD)(1000 * seconds)) == WAIT_OBJECT_0;
}

#include "export/crew.h"

#include <stdlib.h>

#include "base/memory.h"
#include "os/thread.h"

typedef struct Work {
    Crew *crew;
    CrewTask *task;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_int workers;
} Work;

void crew_start(Crew *crew) {
    crew->idle = thread_core_count() - 1;
}

/* Whoever runs out of tasks gives up a core, but for the last, whose core the caller goes on with.
 */
static void work_on(void *context) {
    Work *work = context;
    for (size_t index; (index = work->next++) < work->count;)
        work->task(work->context, index);
    if (--work->workers)
        work->crew->idle++;
}

static bool take_core(Crew *crew) {
    int idle = crew ? crew->idle : 0;
    while (idle > 0 && !atomic_compare_exchange_weak(&crew->idle, &idle, idle - 1))
        continue;
    return idle > 0;
}

void crew_run(Crew *crew, CrewTask *task, void *context, size_t count) {
    Work work = {crew, task, context, count, 0, 1};
    Thread **helpers = NULL;
    size_t helper_count = 0;
    while (helper_count + 1 < count && take_core(crew)) {
        work.workers++;
        if (!(*ARRAY_PUSH(helpers, helper_count) = thread_start(work_on, &work))) {
            work.workers--;
            break;
        }
    }
    work_on(&work);
    for (size_t i = 0; i < helper_count; i++)
        thread_join(helpers[i]);
    free(helpers);
}

/* The processor's cores, shared among the work of one export. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

typedef struct Crew {
    atomic_int idle; /* cores that nothing is using */
} Crew;

/* The calling thread has one of the cores. */
void crew_start(Crew *crew);

typedef void CrewTask(void *context, size_t index);

/* Does the task for each index below `count`, in that order of starting, on this thread and on any
   cores that are idle. A task may call this too. With a NULL crew there is only this thread. */
void crew_run(Crew *crew, CrewTask *task, void *context, size_t count);

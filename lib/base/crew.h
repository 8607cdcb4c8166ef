/* Works through numbered items on several threads. The part of each that must be in order is. */
#ifndef TT_BASE_CREW_H
#define TT_BASE_CREW_H

#include "base/arena.h"

typedef struct tt_task {
    int64_t item;
    int worker;    /* from 0 */
    void *context; /* the crew's */
    void *result;  /* for one step to leave to the next; null at first */
} tt_task;

/* The steps of an item, in order. Each has a tt_task as its context, and may be null. */
typedef struct tt_crew {
    int64_t items;
    int workers; /* the calling thread is one; fewer work if the system gives no more threads */
    void (*prepare)(tt_arena *scratch, void *task); /* `scratch` lasts through the item's steps */
    void (*in_turn)(tt_arena *shared, void *task); /* one at a time, by rising item, in tt_crew_run's arena */
    void (*finish)(tt_arena *own, void *task);     /* `own` lasts through the worker's items */
    void (*gather)(tt_arena *shared, void *task);  /* for each worker at the end, on the calling thread */
    void *context;
} tt_crew;

/* Gives up if any step runs out of memory. */
void tt_crew_run(tt_arena *arena, const tt_crew *crew);

/* The processors that this thread may use. */
int tt_usable_processors(void);

#endif

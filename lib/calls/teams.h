/* The few events that an OpenMP runtime's wrappers report: fork, a member's body, a wait, a task, join.
 *
 * A parallel construct is a region on each member's own tree, so no thread writes another's data. A wait is
 * no region: it is booked on the one that is open. What a worker loses at the join is what its row lacks. */
#ifndef TT_CALLS_TEAMS_H
#define TT_CALLS_TEAMS_H

#include "record/node.h"

/* Lasts from fork to join, and may serve again. Zero it before its first use. */
typedef struct tt_team {
    _Atomic(tt_node *) construct; /* in the primary thread's tree; null if the team is not recorded */
    _Atomic int64_t forked_at;    /* 0 for a brief construct */
    _Atomic bool is_folded;       /* the construct was open already */
} tt_team;

/* A store would take the line out of the workers' caches, which costs more than all else in a brief team. */
#define TT_SET_IF_OTHER(field, value)                                                                        \
    do {                                                                                                     \
        if (TT_PEEK(field) != (value)) {                                                                     \
            TT_SET(field, value);                                                                            \
        }                                                                                                    \
    } while (0)

/* On the primary thread. `name` must stay where it is, unchanged. */
TT_SHARED void tt_team_fork(tt_team *team, const char *name, size_t length);
TT_SHARED void tt_team_backdate(tt_team *team, int64_t since); /* the fork began then already */
TT_SHARED void tt_team_begin_as_primary(const tt_team *team, int size);
TT_SHARED void tt_team_join(const tt_team *team, int size); /* 0 if it never began */

/* On the others. The first returns what the second needs, which may be null. */
TT_SHARED tt_node *tt_worker_begin(const tt_team *team);
TT_SHARED void tt_worker_end(tt_node *construct);

/* For a barrier that may turn out to be the join: ends the worker's time, and returns false if it cannot. */
TT_SHARED bool tt_worker_pause(tt_node *construct, bool has_paused_before);
TT_SHARED void tt_worker_end_pause(tt_node *construct, bool was_join);

/* A wait for other threads or for tasks. Tasks that run meanwhile are no part of it. */
TT_SHARED void tt_barrier_begin(void);
TT_SHARED void tt_barrier_end(void);

/* A wait for a critical section, a lock or an ordered turn. The first returns 0 if it is not recorded. */
TT_SHARED int64_t tt_lock_wait_begin(void);
TT_SHARED void tt_lock_wait_end(int64_t began);

/* The region that a task made now belongs under; null outside recorded teams. */
TT_SHARED const tt_node *tt_task_home(void);

enum {
    TT_MOST_SUSPENDED = 8
};

/* What a thread left, in order to run a task. */
typedef struct tt_task_frame {
    bool was_at_barrier;
    tt_node *left;   /* the innermost open region; null if the task runs right there */
    tt_node *shared; /* the deepest region that both paths have */
    tt_node *home;
    int64_t elapsed[TT_MOST_SUSPENDED]; /* of the calls that are suspended, from the outermost */
} tt_task_frame;

TT_SHARED void tt_task_begin(tt_task_frame *frame, const tt_node *home);
TT_SHARED void tt_task_end(tt_task_frame *frame);

/* Starts the library if need be, as if `ago_ns` before now, and reads the clock. Returns false if it is
 * switched off. */
TT_SHARED bool tt_teams_prepare(int64_t ago_ns, int64_t *now);

#endif

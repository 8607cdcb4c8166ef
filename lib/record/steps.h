/* Time per step, for each region of the thread that counts steps, in bounded memory. All the work is done
 * at a step's end, so starts and stops cost no more for it, and it visits only the regions that have run of
 * late. */
#ifndef TT_RECORD_STEPS_H
#define TT_RECORD_STEPS_H

#include "profile/profile.h"
#include "record/threads.h"

typedef enum tt_step_source {
    TT_STEP_BY_CALL,
    TT_STEP_BY_REGION /* TICKTREE_STEP; once its region has stopped, ticktree_step no longer counts */
} tt_step_source;

/* Returns a status code. */
int tt_end_step(tt_thread *thread, tt_step_source source);

/* For a start of a node that is TT_DORMANT. */
void tt_steps_wake(tt_node *node);

/* Whether TICKTREE_STEP names this region. */
TT_SHARED bool tt_name_ends_step(const char *name);

/* Whether the node or one above it ends steps. A namesake inside it, such as a kernel, must not do so too. */
bool tt_is_within_step_region(const tt_node *node);

void tt_steps_reset(void);

/* Sets profile->steps if `tree` is the one that counts them. regions[i] is the profile's region for the
 * node of index i, or TT_NONE. Async-signal-safe. */
void tt_steps_capture(tt_arena *arena, tt_profile *profile, const tt_tree *tree, const tt_integers *regions);

/* TICKTREE_STEP_LENGTH; but 0 where a reset took all the steps, which is no mistake. Async-signal-safe. */
int64_t tt_step_length(const tt_profile *profile);

/* Notes a TICKTREE_STEP that never matched. Async-signal-safe. */
void tt_steps_add_notes(tt_arena *arena, tt_profile *profile);

/* The deviation in ticks of `count` values from their sum and the sum of their squares. */
int64_t tt_deviation(int64_t count, int64_t sum, double squares);

#endif

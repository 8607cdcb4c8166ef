/* The regions that TICKTREE_EXCLUDE and TICKTREE_DEPTH leave out. They never get a node, so no fast path
 * matches them, and only the general path needs to ask. */
#ifndef TT_CALLS_LEFT_OUT_H
#define TT_CALLS_LEFT_OUT_H

#include "base/options.h"
#include "record/stack.h"
#include "record/threads.h"

/* The others need not be called without this. */
TT_INLINE bool tt_may_leave_out(void)
{
    return TT_UNLIKELY(tt_option_number(TT_OPTION_EXCLUDE) || tt_option_number(TT_OPTION_DEPTH));
}

/* Whether a call that began now would be left out. */
bool tt_is_left_out(tt_thread *thread, tt_name name, tt_restart restart);

/* These return true if they have dealt with the call. A stop may know only its name's hash. */
bool tt_start_left_out(tt_thread *thread, tt_name name, tt_restart restart);
bool tt_stop_left_out(tt_thread *thread, tt_name name);

/* The same with less ado, for a name as the caller gave it. They deal only with plain cases, of a name that
 * the thread has met, and so need thread->verdicts. */
bool tt_start_left_out_again(tt_thread *thread, const char *bytes, size_t length, tt_restart restart);
bool tt_stop_left_out_again(tt_thread *thread, const char *bytes, size_t length);

/* Whether a pattern of TICKTREE_EXCLUDE matches. It is slow, so keep the answer. */
TT_SHARED bool tt_is_excluded(tt_arena *arena, const char *name);

#endif

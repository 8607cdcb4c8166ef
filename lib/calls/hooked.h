/* For hooks whose exit need not name what it ends. Each thread keeps a stack of its open calls, which also
 * keeps stops matched when a function is dropped while open. A token is any address that entry and exit
 * share. */
#ifndef TT_CALLS_HOOKED_H
#define TT_CALLS_HOOKED_H

#include "calls/functions.h"

/* `function` may be null, here and below. */
TT_SHARED void tt_hooked_enter(tt_function *function, const void *token);

/* Returns false, having done nothing, unless the innermost call has that token. */
TT_SHARED bool tt_hooked_leave_innermost(const void *token);

/* Ends the innermost call that has either. Those inside it, or an exit that matches none, are mistakes for
 * the results to name. */
TT_SHARED void tt_hooked_leave(const tt_function *function, const void *token);

#endif

/* Writing the results when the process exits. */
#ifndef TT_RUNTIME_EXIT_H
#define TT_RUNTIME_EXIT_H

/* Called once, at start-up. That call also brings the destructor into a static link. */
void tt_prepare_for_team_exit(void);

#endif

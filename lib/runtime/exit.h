/* Writing the results when the process exits. */
#ifndef TT_RUNTIME_EXIT_H
#define TT_RUNTIME_EXIT_H

/* Called once, at start-up. */
void tt_prepare_for_team_exit(void);

/* Only the first call writes. */
void tt_finish_at_exit(void);

#endif

/* What probes and drop-ins have to tell the user, kept for the rank's results. */
#ifndef TT_PROBES_NOTES_H
#define TT_PROBES_NOTES_H

#include "profile/profile.h"

/* A note for this rank's profile, from any thread. The texts are copied; equal notes are counted. */
TT_SHARED void tt_leave_note(tt_note_kind kind, const char *subject, const char *detail);

/* Async-signal-safe. */
void tt_notes_capture(tt_arena *arena, tt_profile *profile);

#endif

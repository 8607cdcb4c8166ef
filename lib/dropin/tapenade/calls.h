/* The recording calls of Tapenade's event-log profiler, under their Fortran linker names. A name comes with
 * its length and needs no terminator. All are thread-safe and not collective. */
#ifndef TT_DROPIN_TAPENADE_CALLS_H
#define TT_DROPIN_TAPENADE_CALLS_H

#include <ticktree/ticktree.h>

/* A routine is also a region of its name, and a snapshot one called "NAME (snapshot)". */
TICKTREE_API void profilebegin_(const char *name, int length);
TICKTREE_API void profileend_(const char *name, int length);
TICKTREE_API void profilebeginsnapshot_(const char *name, int length);
TICKTREE_API void profileendsnapshot_(const char *name, int length);

/* These mark the log only. */
TICKTREE_API void profileendfwd_(const char *name, int length);
TICKTREE_API void profileendorig_(const char *name, int length);

/* Writes tapenade.prof in the current folder. A failure gets a message, and the program goes on. */
TICKTREE_API void printprofile_(void);

/* Does nothing: the log has no place for a line number. */
TICKTREE_API void profileline_(const int *line);

/* Returns the clock's ticks. */
TICKTREE_API uint64_t mytime_(void);

/* Raises SIGTRAP, to stop in a debugger. */
TICKTREE_API void halt_(void);

#endif

/* The C side of the module perf_mod, whose routines say what these do. Counted names may end in blanks. */
#ifndef TT_DROPIN_PERFMOD_MODULE_H
#define TT_DROPIN_PERFMOD_MODULE_H

#include "dropin/perfmod/group.h"
#include "dropin/perfmod/settings.h"

/* Only while it is not initialised. Rank 0 of `comm` reads the file if that is present, and else every rank
 * does. `max_threads` is 0 if it is not known. A rank that read puts lines for its log in `log`, cut to
 * `log_size` bytes with their terminator.
 */
void tt_perfmod_init(const char *path, tt_optional_comm comm, int max_threads, char *log, size_t log_size);
void tt_perfmod_finalize(void);

void tt_perfmod_start(const char *name, size_t length);
void tt_perfmod_stop(const char *name, size_t length);
void tt_perfmod_add(const char *name, size_t length, double seconds, int calls);

void tt_perfmod_disable(void);
void tt_perfmod_enable(void);
void tt_perfmod_adjust_detail(int adjustment);

/* Untimed for an empty name. */
void tt_perfmod_barrier(const char *name, size_t length, tt_optional_comm comm);

bool tt_perfmod_is_initialised(void);
bool tt_perfmod_is_on(void);
bool tt_perfmod_has_barriers(void);
bool tt_perfmod_has_single_file(void);

const tt_perfmod_settings *tt_perfmod_settings_in_force(void);

/* Each is TT_PERFMOD_ABSENT, or overrules the namelist. */
typedef struct tt_print_arguments {
    int num_outpe;
    int stride_outpe;
    int single_file;
    int global_stats;
    int output_thispe;
} tt_print_arguments;

#define TT_PERFMOD_ABSENT (-INT_MAX)

/* An empty `path` means the default. */
void tt_perfmod_print(const char *path, tt_optional_comm comm, const tt_print_arguments *arguments);

#endif

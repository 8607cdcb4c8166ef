/* What t_initf reads from its file. */
#ifndef TT_DROPIN_PERFMOD_SETTINGS_H
#define TT_DROPIN_PERFMOD_SETTINGS_H

#include "dropin/gptl/events.h"

enum {
    TT_PERFMOD_COUNTERS = 4,
    TT_PERFMOD_COMPONENTS = 9
};

/* It holds no pointer, since it is broadcast. */
typedef struct tt_perfmod_settings {
    /* &prof_inparm, less "profile_" */
    int disable;
    int timer;
    int depth_limit;
    int detail_limit;
    int barrier;
    int outpe_num;
    int outpe_stride;
    int single_file;
    int global_stats;
    int ovhd_measurement;
    int add_detail;
    int papi_enable;
    bool is_from_file;                                           /* any of the above */
    char counters[TT_PERFMOD_COUNTERS][TT_GPTL_EVENT_NAME_SIZE]; /* &papi_inparm; "" for none */
    int coupling_seconds[TT_PERFMOD_COMPONENTS]; /* &seq_timemgr_inparm; 0 for none, TT_NONE if unreadable */
} tt_perfmod_settings;

extern const tt_perfmod_settings tt_perfmod_defaults;

/* A missing file or group gives the defaults. With `speak`, each mistake gets a message; the rest still
 * holds.
 */
tt_perfmod_settings tt_perfmod_read_settings(const char *path, bool speak);

/* The lines for the model's log. */
void tt_perfmod_describe(tt_out *out, const tt_perfmod_settings *settings);

#endif

/* GPTLsetoption. */
#include "dropin/gptl/events.h"
#include "dropin/gptl/state.h"

#include <stdio.h>

enum {
    MOST_THREADS = 65536 /* each gets a table in the report */
};

static const tt_gptl_option_info common_options[TT_GPTL_OPTION_COUNT] = {
    [GPTLsync_mpi] = {"GPTLsync_mpi", 0, TT_GPTL_ANY_VALUE, true},
    [GPTLwall] = {"GPTLwall", 1, TT_GPTL_ANY_VALUE, true},
    [GPTLcpu] = {"GPTLcpu", 0, TT_GPTL_ANY_VALUE, true},
    [GPTLabort_on_error] = {"GPTLabort_on_error", 0, TT_GPTL_ANY_VALUE, true},
    [GPTLoverhead] = {"GPTLoverhead", 1, TT_GPTL_ANY_VALUE, true},
    [GPTLdepthlimit] = {"GPTLdepthlimit", 99999, TT_GPTL_ANY_VALUE, false},
    [GPTLverbose] = {"GPTLverbose", 0, TT_GPTL_ANY_VALUE, false},
    [GPTLpercent] = {"GPTLpercent", 0, TT_GPTL_ANY_VALUE, false},
    [GPTLpersec] = {"GPTLpersec", 1, TT_GPTL_ANY_VALUE, false},
    [GPTLmultiplex] = {"GPTLmultiplex", 0, TT_GPTL_ANY_VALUE, false},
    [GPTLdopr_preamble] = {"GPTLdopr_preamble", 1, TT_GPTL_ANY_VALUE, false},
    [GPTLdopr_threadsort] = {"GPTLdopr_threadsort", 1, TT_GPTL_ANY_VALUE, false},
    [GPTLdopr_multparent] = {"GPTLdopr_multparent", 1, TT_GPTL_ANY_VALUE, false},
    [GPTLdopr_collision] = {"GPTLdopr_collision", 0, TT_GPTL_ANY_VALUE, false},
    [GPTLprint_method] = {"GPTLprint_method", GPTLmost_frequent, GPTLfirst_parent, GPTLfull_tree, true},
    [GPTLtablesize] = {"GPTLtablesize", 1023, 2, INT_MAX, false},
    [GPTLmaxthreads] = {"GPTLmaxthreads", 0, 1, MOST_THREADS, false}, /* 0 is OpenMP's own number */
};

static struct {
    bool is_set;
    int value;
} settings[TT_GPTL_OPTION_COUNT];

const char *const tt_gptl_method_words[] = {
    [GPTLfirst_parent] = "first_parent",
    [GPTLlast_parent] = "last_parent",
    [GPTLmost_frequent] = "most_frequent",
    [GPTLfull_tree] = "full_tree",
};

static const tt_gptl_option_info *info_of(int option)
{
    return common_options[option].name ? &common_options[option] : &tt_gptl_own_options[option];
}

int tt_gptl_option(int option)
{
    return settings[option].is_set ? settings[option].value : info_of(option)->initial;
}

void tt_gptl_reset_options(void)
{
    for (int option = 0; option < TT_GPTL_OPTION_COUNT; option++) {
        settings[option].is_set &= info_of(option)->outlasts_finalize;
    }
    tt_gptl_reset_events();
}

bool tt_gptl_require_uninitialised(const char *caller)
{
    if (!tt_gptl_is(TT_GPTL_UNINITIALISED)) {
        tt_gptl_fail("%s: it must come before GPTLinitialize", caller);
    }
    return tt_gptl_is(TT_GPTL_UNINITIALISED);
}

static bool set_multiplexing(bool on)
{
    tt_ensure_options();
    return on == (tt_option_number(TT_OPTION_MULTIPLEX) != 0) ||
           ticktree_set_option("multiplex", on ? "on" : "off") == TICKTREE_OK;
}

int GPTLsetoption(int option, int val)
{
    if (!tt_gptl_require_uninitialised(__func__)) {
        return -1;
    }
    if (option < 0 || option >= TT_GPTL_OPTION_COUNT || !info_of(option)->name) {
        return tt_gptl_set_event(option, val != 0);
    }
    const tt_gptl_option_info *info = info_of(option);
    if (val < info->least || val > info->most) {
        tt_gptl_fail("GPTLsetoption: %s must be from %d to %d, not %d", info->name, info->least, info->most,
                     val);
        return option == GPTLprint_method ? 0 : -1; /* GPTL objects to a bad method only when it prints */
    }
    if ((option == GPTLpersec || option == GPTLmultiplex) && !tt_counters_built_in()) {
        return tt_gptl_fail("GPTLsetoption: %s needs a ticktree that was built with PAPI", info->name);
    }
    if (option == GPTLmultiplex && !set_multiplexing(val != 0)) {
        return tt_gptl_fail("GPTLsetoption: recording has begun; set TICKTREE_MULTIPLEX instead");
    }
    settings[option].is_set = true;
    settings[option].value = val;
    if (tt_gptl_option(GPTLverbose)) {
        printf("GPTLsetoption: %s = %d\n", info->name, val);
    }
    return 0;
}

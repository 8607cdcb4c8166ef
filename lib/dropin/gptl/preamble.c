#include "dropin/gptl/preamble.h"

#include "dropin/gptl/state.h"

void tt_gptl_write_version(tt_out *out, bool had_errors)
{
    tt_out_printf(out, "GPTL version info: 8.1.1 (served by ticktree %s)\n", ticktree_version());
    if (had_errors) {
        tt_out_text(out, "WARNING: some GPTL calls failed in this run.\n"
                         "The first few are on standard error, in lines that start with GPTL.\n");
    }
}

/* The name that GPTL has for the clock in use. */
static const char *clock_name(const tt_profile *profile)
{
    return strcmp(profile->clock, "monotonic") == 0 ? "clock_gettime" : "nanotime";
}

static const char *truth(bool holds)
{
    return holds ? "true" : "false";
}

static void write_build(tt_out *out, const tt_profile *profile)
{
    tt_out_printf(out, "HAVE_LIBMPI was %s\n", truth(tt_gptl_has_mpi()));
    tt_out_printf(out, "  ENABLE_PMPI was %s\n", truth(profile->mpi_wrapped));
    tt_out_printf(out, "HAVE_PAPI was %s\n", truth(tt_counters_built_in()));
    tt_out_printf(out, "Underlying timing routine was %s.\n", clock_name(profile));
    tt_out_printf(out, "One start and stop cost %.1e seconds", (double)profile->pair_cost_ps / 1e12);
    if (profile->probed_pair_cost_ps > 0) {
        tt_out_printf(out, ", or %.1e with CPU times or counters",
                      (double)profile->probed_pair_cost_ps / 1e12);
    }
    tt_out_text(out, ".\n");
}

static void write_legend(tt_out *out)
{
    tt_out_printf(out, "Print method was %s.\n", tt_gptl_method_words[tt_gptl_option(GPTLprint_method)]);
    tt_out_text(out,
                "\n"
                "Times are in seconds, and include those of the timers inside.\n"
                "selfOH is the part of a timer's own cost that its time includes; parentOH is the rest.\n"
                "A percent column refers to thread 0's first timer; a rate is in millions a second.\n"
                "The mark * means several parents: the row adds up the calls from all of them.\n"
                "The mark ! means still running: the row has only the calls that have finished.\n"
                "\n");
}

void tt_gptl_write_preamble(tt_out *out, const tt_profile *profile, bool is_flat)
{
    tt_gptl_write_version(out, GPTLnum_errors() > 0);
    if (is_flat) {
        tt_out_text(out, "WARNING: IMPERFECT NESTING. A timer was stopped while another ran inside it, so\n"
                         "these tables are flat. ticktree's own summary has the tree, and names both.\n");
    }
    write_build(out, profile);
    if (tt_gptl_option(GPTLdopr_preamble)) {
        write_legend(out);
    }
    int64_t memory[TT_SLOT_COUNT];
    tt_probes_read(TT_PROBE_MEMORY, memory);
    tt_out_printf(out, "Process size=%f MB rss=%f MB\n", tt_ratio(memory[TT_SLOT_VIRTUAL], 1 << 20),
                  tt_ratio(memory[TT_SLOT_RESIDENT], 1 << 20));
}

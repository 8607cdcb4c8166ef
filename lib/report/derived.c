#include "report/derived.h"

enum {
    LINE_BYTES = 64 /* what a miss in the last cache brings from memory */
};

enum {
    IPC,
    MFLOPS,
    LOADS_AND_STORES,
    BANDWIDTH,
    INTENSITY,
    L1_MISSES,
    L2_MISSES,
    L3_MISSES,
    FIGURES
};

static const double absent = -1;

tt_table tt_derived_table(tt_arena *arena, bool is_estimate)
{
    const char *title = is_estimate ? "From the counters (estimates)" : "From the counters";
    const char *headings[] = {title,    "IPC",     "Mflop/s", "loads+stores", "memory B/s",
                              "flop/B", "L1 miss", "L2 miss", "L3 miss",      NULL};
    return tt_table_new(arena, (const char **)tt_copy(arena, (const void *)headings, TT_COUNT_OF(headings),
                                                      sizeof *headings));
}

static double quotient(double part, double whole)
{
    return part >= 0 && whole > 0 ? part / whole : absent;
}

static double either(double preferred, double other)
{
    return preferred >= 0 ? preferred : other;
}

static void derive(double *figures, double seconds, tt_count_finder find, const void *source)
{
    double doubles = find(source, "PAPI_DP_OPS");
    double singles = find(source, "PAPI_SP_OPS");
    double flops = doubles >= 0 && singles >= 0 ? doubles + singles : either(doubles, singles);
    flops = either(find(source, "PAPI_FP_OPS"), flops);
    double loads = find(source, "PAPI_LD_INS");
    double stores = find(source, "PAPI_SR_INS");
    double accesses =
        either(find(source, "PAPI_LST_INS"), loads >= 0 && stores >= 0 ? loads + stores : absent);
    double l1_misses = find(source, "PAPI_L1_DCM");
    double l2_misses = either(find(source, "PAPI_L2_DCM"), find(source, "PAPI_L2_TCM"));
    double l3_misses = find(source, "PAPI_L3_TCM");

    figures[IPC] = quotient(find(source, "PAPI_TOT_INS"), find(source, "PAPI_TOT_CYC"));
    figures[MFLOPS] = quotient(flops, 1e6 * seconds);
    figures[LOADS_AND_STORES] = accesses;
    figures[BANDWIDTH] = quotient(l3_misses * LINE_BYTES, seconds);
    figures[INTENSITY] = quotient(flops, l3_misses * LINE_BYTES);
    figures[L1_MISSES] = quotient(l1_misses, either(find(source, "PAPI_L1_DCA"), accesses));
    figures[L2_MISSES] = quotient(l2_misses, either(find(source, "PAPI_L2_DCA"), l1_misses));
    figures[L3_MISSES] = quotient(l3_misses, either(find(source, "PAPI_L3_TCA"), l2_misses));
}

static tt_figure figure_text(int column, double value)
{
    if (value < 0) {
        return (tt_figure){""};
    }
    if (column == LOADS_AND_STORES || (column == MFLOPS && value >= 1000)) {
        return tt_count(tt_round(value));
    }
    return column >= L1_MISSES ? tt_percent(value) : tt_amount_of(value);
}

void tt_derived_row(tt_table *table, int64_t depth, const char *name, const char *suffix, int64_t wall,
                    tt_count_finder find, const void *source)
{
    double figures[FIGURES];
    derive(figures, (double)wall / 1e9, find, source);
    bool has_any = false;
    for (int column = 0; column < FIGURES; column++) {
        has_any |= figures[column] >= 0;
    }
    if (!has_any) {
        return;
    }
    tt_table_row(table, depth, name, suffix);
    for (int column = 0; column < FIGURES; column++) {
        tt_table_cell(table, figure_text(column, figures[column]).text);
    }
}

#include "measures.h"

#define BIT(number) (1 << (number))

enum {
    MEMORY_MEASURES = BIT(FT_MEASURE_RESIDENT) | BIT(FT_MEASURE_VIRTUAL) | BIT(FT_MEASURE_HIGH_WATER),
    COUNTED_MEASURES = BIT(FT_MEASURE_FLOPS) | BIT(FT_MEASURE_ACCESSES)
};

static const struct {
    const char *method;
    const char *events[2]; /* the measure is their sum */
} measures[FT_MEASURE_COUNT] = {
    [FT_MEASURE_RESIDENT] = {"measure_allocated_memory", {NULL}},
    [FT_MEASURE_VIRTUAL] = {"measure_virtual_memory", {NULL}},
    [FT_MEASURE_HIGH_WATER] = {"measure_max_allocated_memory", {NULL}},
    [FT_MEASURE_FLOPS] = {"measure_flops", {"PAPI_DP_OPS"}},
    [FT_MEASURE_ACCESSES] = {"measure_memory_bandwidth", {"PAPI_LD_INS", "PAPI_SR_INS"}},
};

static const struct {
    const char *option;
    int needs;
} columns[FT_COLUMN_COUNT] = {
    [FT_COLUMN_RESIDENT] = {"print_allocated_memory", BIT(FT_MEASURE_RESIDENT)},
    [FT_COLUMN_VIRTUAL] = {"print_virtual_memory", BIT(FT_MEASURE_VIRTUAL)},
    [FT_COLUMN_HIGH_WATER] = {"print_max_allocated_memory", BIT(FT_MEASURE_HIGH_WATER)},
    [FT_COLUMN_FLOPS] = {"print_flop_count", BIT(FT_MEASURE_FLOPS)},
    [FT_COLUMN_FLOP_RATE] = {"print_flop_rate", BIT(FT_MEASURE_FLOPS)},
    [FT_COLUMN_ACCESSES] = {"print_ldst", BIT(FT_MEASURE_ACCESSES)},
    [FT_COLUMN_BANDWIDTH] = {"print_memory_bandwidth", BIT(FT_MEASURE_ACCESSES)},
    [FT_COLUMN_INTENSITY] = {"print_ai", COUNTED_MEASURES},
};

/* An event keeps its slot for the life of the process, so all timers share these. */
static _Atomic tt_slot_set slots_of[FT_MEASURE_COUNT] = {
    [FT_MEASURE_RESIDENT] = BIT(TT_SLOT_RESIDENT),
    [FT_MEASURE_VIRTUAL] = BIT(TT_SLOT_VIRTUAL),
    [FT_MEASURE_HIGH_WATER] = BIT(TT_SLOT_HIGH_WATER),
};

unsigned ft_probes_of(const ft_timer *timer)
{
    return (timer->measures & MEMORY_MEASURES ? TT_PROBE_MEMORY : 0U) |
           (timer->measures & COUNTED_MEASURES ? TT_PROBE_COUNTERS : 0U);
}

void ft_amounts_add_reading(ft_amounts *amounts, int slot, int64_t reading)
{
    for (int measure = 0; measure < FT_MEASURE_COUNT; measure++) {
        if (TT_GET(slots_of[measure]) & (1U << slot)) {
            amounts->of[measure] = tt_sum(amounts->of[measure], reading);
        }
    }
}

void ft_amounts_add(ft_amounts *amounts, const ft_amounts *other, int sign)
{
    amounts->ticks = tt_sum(amounts->ticks, sign * other->ticks);
    for (int measure = 0; measure < FT_MEASURE_COUNT; measure++) {
        amounts->of[measure] = tt_sum(amounts->of[measure], sign * other->of[measure]);
    }
}

/* A program may make thousands of timers with the same settings: each complaint is made once. */
static bool is_first_time(_Atomic int *said, int subject)
{
    return !(atomic_fetch_or(said, BIT(subject)) & BIT(subject));
}

static bool start_counting(int measure)
{
    static _Atomic int said;
    tt_ensure_started();
    tt_slot_set slots = 0;
    for (int i = 0; i < TT_COUNT_OF(measures[0].events) && measures[measure].events[i]; i++) {
        const char *event = measures[measure].events[i];
        tt_counters_request(event);
        int slot = tt_counter_slot(event);
        if (slot == TT_NONE) {
            if (is_first_time(&said, measure)) {
                tt_say("ftimings: %s stays off, as %s cannot be counted %s", measures[measure].method, event,
                       tt_counters_built_in() ? "on this machine" : "by a ticktree built without PAPI");
            }
            return false;
        }
        slots |= 1U << slot;
    }
    TT_SET(slots_of[measure], slots);
    return true;
}

void ft_timer_measure(ft_timer *timer, int measure, int enabled)
{
    if (enabled && (!measures[measure].events[0] || start_counting(measure))) {
        timer->measures |= BIT(measure);
    } else {
        timer->measures &= ~BIT(measure);
    }
    ft_timer_enable(timer, TT_PEEK(timer->enabled));
}

void ft_timer_show(ft_timer *timer, int column, int shown)
{
    static _Atomic int said;
    timer->columns = shown ? timer->columns | BIT(column) : timer->columns & ~BIT(column);
    int missing = columns[column].needs & ~timer->measures;
    if (shown && missing && is_first_time(&said, column)) {
        tt_say("ftimings: %s is on while %s is off, so expect zeros", columns[column].option,
               measures[__builtin_ctz((unsigned)missing)].method);
    }
}

/* The providers by index: their names, and the sums for the table. Each build also goes to the core. */
#include "irpf90.h"

#include <errno.h>

enum {
    LABEL_SIZE = 64,
    MAX_INDEX = 1 << 20
};

typedef struct {
    const char *name;
    _Atomic int64_t calls;
    _Atomic int64_t cycles;
} provider;

/* irp_profile_label of the generated module irp_timer, as gfortran, Intel's compilers and Flang spell it. */
#define LABELS_NAMED(symbol) __asm__(symbol) __attribute__((weak, visibility("default")))
extern const char gfortran_labels[][LABEL_SIZE] LABELS_NAMED("__irp_timer_MOD_irp_profile_label");
extern const char intel_labels[][LABEL_SIZE] LABELS_NAMED("irp_timer_mp_irp_profile_label_");
extern const char flang_labels[][LABEL_SIZE] LABELS_NAMED("_QMirp_timerEirp_profile_label");

static tt_lock lock;
static tt_arena arena;

/* By index, and untouched beyond those in use; so readers need no lock, and it takes little memory. */
static _Atomic(provider *) providers[MAX_INDEX + 1];
static _Atomic int highest_index;

/* Counting from here keeps single cycles within a double's precision. */
static _Atomic int64_t origin;
static _Atomic bool has_origin;

static void start_clock(void)
{
    tt_ensure_started();
    tt_ticks_per_second(); /* may wait for a moment, which no provider should be charged for */
    tt_lock_take(&lock);
    if (!TT_GET(has_origin)) {
        TT_SET(origin, tt_clock_read());
        TT_SET(has_origin, true);
    }
    tt_lock_release(&lock);
}

double tt_irp_cycles(void)
{
    if (TT_UNLIKELY(!TT_GET(has_origin))) {
        start_clock();
    }
    return (double)(tt_clock_read() - TT_GET(origin));
}

void tt_irp_init(void)
{
    start_clock();
    for (int index = 1; index <= TT_GET(highest_index); index++) {
        provider *known = TT_GET(providers[index]);
        if (known) {
            TT_SET(known->calls, 0);
            TT_SET(known->cycles, 0);
        }
    }
}

/* The array's length is not known, so this is only for an index that generated code has passed. */
static const char *label_of(int index)
{
    if (gfortran_labels) {
        return gfortran_labels[index - 1];
    }
    if (intel_labels) {
        return intel_labels[index - 1];
    }
    return flang_labels ? flang_labels[index - 1] : "";
}

static void add_provider(tt_arena *memory, void *context)
{
    int index = *(const int *)context;
    if (TT_GET(providers[index])) {
        return;
    }
    const char *label = label_of(index);
    int length = (int)tt_trimmed_length(label, strnlen(label, LABEL_SIZE));
    provider *added = TT_NEW(memory, provider, 1);
    added->name =
        length > 0 ? tt_format(memory, "%.*s", length, label) : tt_format(memory, "provider_%d", index);
    TT_SET(providers[index], added);
    TT_SET(highest_index, (int)tt_max(TT_GET(highest_index), index));
}

static provider *provider_at(int index)
{
    if (index < 1 || index > MAX_INDEX) {
        tt_leave_note(TT_NOTE_BAD_CALL, "an IRPF90 provider index outside 1 to 1048576", "");
        return NULL;
    }
    if (!TT_GET(providers[index])) {
        int saved_errno = errno;
        start_clock();
        tt_lock_take(&lock);
        tt_arena_run(&arena, add_provider, &index);
        tt_lock_release(&lock);
        errno = saved_errno;
    }
    return TT_GET(providers[index]);
}

void tt_irp_add(int index, double cycles)
{
    provider *built = provider_at(index);
    if (built) {
        int64_t ticks = __builtin_isgreater(cycles, 0) ? tt_round(cycles) : 0;
        atomic_fetch_add(&built->calls, 1);
        atomic_fetch_add(&built->cycles, ticks);
        ticktree_add(built->name, tt_ticks_to_seconds(ticks));
    }
}

tt_irp_totals tt_irp_read_totals(tt_arena *memory)
{
    tt_irp_totals totals = {0};
    for (int index = 1; index <= TT_GET(highest_index); index++) {
        const provider *known = TT_GET(providers[index]);
        if (known && TT_GET(known->calls) > 0) {
            *TT_PUSH(memory, &totals) =
                (tt_irp_total){known->name, TT_GET(known->calls), TT_GET(known->cycles)};
        }
    }
    return totals;
}

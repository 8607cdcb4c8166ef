#include "probes/papi_sets.h"

#include "base/options.h"
#include "base/out.h"

#include <errno.h>
#include <papi.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

enum {
    MARKER_HANDLE = 1000,
    MOST_SPARE_SETS = 1024,
    PROXY_STACK_SIZE = 8 << 20
};

static bool was_started;
static bool program_came_first;
static const char *start_failure;
static int marker = PAPI_NULL;
static int spare_sets[MOST_SPARE_SETS];
static int spare_count;

static unsigned long thread_id(void)
{
    return (unsigned long)pthread_self();
}

/* PAPI reuses the handles of sets after a shutdown, so ours could come to name the program's. It hands out
 * the lowest free one, so a set with a high handle tells whether this is still the PAPI that we started.
 * That also grows PAPI's table of sets now, which it cannot do safely while other threads read. */
static void create_marker(void)
{
    int lower[MARKER_HANDLE];
    int count = 0;
    int set = PAPI_NULL;
    while (PAPI_create_eventset(&set) == PAPI_OK && set < MARKER_HANDLE && count < MARKER_HANDLE) {
        lower[count++] = set;
        set = PAPI_NULL;
    }
    marker = set;
    while (count > 0) {
        PAPI_destroy_eventset(&lower[--count]);
    }
}

static void *call_create_marker(void *unused)
{
    create_marker();
    return unused;
}

static void *call_create_set(void *set)
{
    PAPI_create_eventset(set);
    return NULL;
}

/* PAPI lets a thread run one set of a component, and the program's PAPI_start would fail beside ours. That
 * limit falls on the thread that created the set, whereas the events count the thread that adds them. So
 * sets are created by a thread that lives for that alone. It also keeps them from PAPI_unregister_thread.
 * Its stack stays mapped, so that no later thread has the same pthread_self. */
static void run_on_proxy(void *(*work)(void *), void *argument)
{
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    void *stack = tt_pages_map(PROXY_STACK_SIZE);
    pthread_t proxy;
    if (stack && pthread_attr_setstack(&attributes, stack, PROXY_STACK_SIZE) == 0 &&
        pthread_create(&proxy, &attributes, work, argument) == 0) {
        pthread_join(proxy, NULL);
        madvise(stack, PROXY_STACK_SIZE, MADV_DONTNEED);
    } else {
        tt_pages_unmap(stack, PROXY_STACK_SIZE);
    }
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
}

static const char *start_papi(void)
{
    program_came_first = PAPI_is_initialized() != PAPI_NOT_INITED;
    if (!program_came_first && PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT) {
        return "PAPI did not start; check with papi_avail, and that ticktree was built with this PAPI "
               "version";
    }
    if (PAPI_thread_init(thread_id) != PAPI_OK) {
        return "the program uses PAPI on several threads without PAPI_thread_init; call that first";
    }
    run_on_proxy(call_create_marker, NULL);
    return marker == PAPI_NULL ? "there was no memory or no thread to set PAPI up with; see ulimit -a" : NULL;
}

bool tt_papi_is_alive(void)
{
    int state = 0;
    return PAPI_is_initialized() != PAPI_NOT_INITED && PAPI_state(marker, &state) == PAPI_OK;
}

const char *tt_papi_enter(void)
{
    if (!was_started) {
        was_started = true;
        start_failure = start_papi();
    }
    if (start_failure) {
        return start_failure;
    }
    if (!tt_papi_is_alive()) {
        return "the program called PAPI_shutdown, and calls that ended after that are not counted; "
               "move it after the last region, or leave it out";
    }
    return PAPI_register_thread() == PAPI_OK ? NULL : "PAPI could not register a thread";
}

void tt_papi_leave(void)
{
    PAPI_unregister_thread();
}

bool tt_papi_is_busy(int code)
{
    int trial = PAPI_NULL;
    if (!program_came_first || PAPI_create_eventset(&trial) != PAPI_OK) {
        return false;
    }
    /* PAPI looks for a running set before it refuses an empty one, so this starts nothing. */
    bool is_busy = PAPI_assign_eventset_component(trial, PAPI_get_event_component(code)) == PAPI_OK &&
                   PAPI_start(trial) == PAPI_EISRUN;
    PAPI_cleanup_eventset(trial);
    PAPI_destroy_eventset(&trial);
    return is_busy;
}

int tt_papi_take_set(int component, int *set)
{
    *set = PAPI_NULL;
    if (spare_count > 0) {
        *set = spare_sets[--spare_count];
    } else {
        run_on_proxy(call_create_set, set);
    }
    int status = *set == PAPI_NULL ? PAPI_ENOMEM : PAPI_assign_eventset_component(*set, component);
    if (status != PAPI_OK) {
        tt_papi_give_back(*set);
        return status;
    }
    /* PAPI's own multiplexing would take a signal and a timer from the program. Where the kernel refuses,
     * as it does without hardware counters, the events are counted exactly. */
    if (tt_option_number(TT_OPTION_MULTIPLEX) && PAPI_get_component_info(component)->kernel_multiplex) {
        PAPI_set_multiplex(*set);
    }
    return PAPI_OK;
}

void tt_papi_give_back(int set)
{
    if (set == PAPI_NULL) {
        return;
    }
    PAPI_stop(set, NULL);
    if (PAPI_cleanup_eventset(set) == PAPI_OK && spare_count < MOST_SPARE_SETS) {
        spare_sets[spare_count++] = set;
    }
}

#define PARANOID_REMEDY                                                                                      \
    "ask for kernel.perf_event_paranoid=2 or lower (1 for events in the kernel), and in a container for "    \
    "leave to call perf_event_open"

/* Null if the processor's component works. */
static const char *explain_component(tt_arena *arena)
{
    const PAPI_component_info_t *cpu = PAPI_get_component_info(0);
    if (!cpu || !cpu->disabled) {
        return NULL;
    }
    const char *remedy = strstr(cpu->disabled_reason, "PMU")
                             ? "install a PAPI and a libpfm that are new enough to know this processor "
                               "(perf::PAGE-FAULTS and perf::TASK-CLOCK do not need that)"
                             : PARANOID_REMEDY;
    return tt_format(arena, "PAPI's %s component is off (%s); %s", cpu->name, cpu->disabled_reason, remedy);
}

const char *tt_papi_explain_name(tt_arena *arena)
{
    const char *component = explain_component(arena);
    return component ? component
                     : "PAPI knows no such event; papi_avail and papi_native_avail list the events, and the "
                       "groups are flops, cache and ipc";
}

const char *tt_explain_kernel_refusal(tt_arena *arena, int error)
{
    return tt_format(arena, "the kernel refused it (%s); %s", strerror(error),
                     error == EMFILE ? "raise ulimit -n, as each thread needs a descriptor for each event"
                                     : PARANOID_REMEDY);
}

const char *tt_papi_explain(tt_arena *arena, int status, bool beside_others)
{
    int system_error = errno;
    if (status == PAPI_EISRUN) {
        return "the program is counting with PAPI itself; turn its counting off to count regions instead";
    }
    if (explain_component(arena)) {
        return explain_component(arena);
    }
    if (status == PAPI_EPERM) {
        return "the kernel denies access; " PARANOID_REMEDY;
    }
    if (status == PAPI_ENOEVNT) {
        return "this processor cannot count it, or a virtual machine hides its counters; `ticktree info` and "
               "papi_avail show what works here";
    }
    if (status == PAPI_ECNFLCT || status == PAPI_ECOUNT || (status == PAPI_EINVAL && beside_others)) {
        return tt_option_number(TT_OPTION_MULTIPLEX)
                   ? "it conflicts with other events; count it in a run of its own"
                   : "it conflicts with other events for the counters; set TICKTREE_MULTIPLEX=on, or count "
                     "it "
                     "in a run of its own";
    }
    const char *cause = status == PAPI_ESYS ? strerror(system_error) : PAPI_strerror(status);
    return tt_format(arena, "PAPI refused it (%s); try it with papi_command_line",
                     cause ? cause : "no reason");
}

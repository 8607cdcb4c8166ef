/* Counters through PAPI: the events that were asked for, and each thread's running sets of them. */
#include "probes/counters.h"

#include "base/lock.h"
#include "base/options.h"
#include "base/out.h"
#include "probes/counter_names.h"
#include "probes/kernel_events.h"
#include "probes/notes.h"
#include "probes/papi_sets.h"

#include <errno.h>
#include <papi.h>
#include <strings.h>
#include <unistd.h>

enum {
    MOST_COMPONENTS = 4,
    MOST_REFUSALS_NOTED = 8
};

/* One component's events on one thread. */
typedef struct {
    int component;
    int handle;
    int count;
    int slots[TT_MAX_COUNTERS];
    long long earlier[TT_MAX_COUNTERS]; /* counted before the set was last restarted */
    tt_slot_set filled;
} running_set;

typedef struct {
    int events_tried;
    int set_count;
    running_set sets[MOST_COMPONENTS];
    tt_slot_set from_kernel; /* the slots that are counted without PAPI */
    int descriptors[TT_SLOT_COUNT];
} thread_counters;

static tt_lock lock; /* for all but reading the counts */
static char events[TT_MAX_COUNTERS][PAPI_MAX_STR_LEN];
static _Atomic int event_count;
static _Atomic bool are_estimates;
static TT_THREAD_LOCAL thread_counters *mine;

static void run_locked(void (*work)(tt_arena *, void *), void *context)
{
    int saved_errno = errno;
    tt_arena arena = {0};
    tt_lock_take(&lock);
    tt_arena_run(&arena, work, context);
    tt_lock_release(&lock);
    tt_arena_free(&arena);
    errno = saved_errno;
}

static bool event_exists(const char *event)
{
    return !tt_papi_enter() && PAPI_query_named_event(event) == PAPI_OK;
}

static int index_of(const char *event)
{
    for (int index = 0; index < event_count; index++) {
        if (strcasecmp(events[index], event) == 0) {
            return index;
        }
    }
    return TT_NONE;
}

static void add_to_list(tt_arena *arena, void *list)
{
    tt_event_names names = tt_event_names_parse(arena, *(const char **)list, event_exists);
    int refusals = 0;
    TT_EACH (const char *, name, names) {
        if (index_of(*name) != TT_NONE) {
            continue;
        }
        if (strlen(*name) < sizeof events[0] && event_count < TT_MAX_COUNTERS) {
            memcpy(events[event_count], *name, strlen(*name));
            event_count++;
        } else if (refusals++ < MOST_REFUSALS_NOTED) {
            tt_leave_note(TT_NOTE_COUNTER_UNAVAILABLE, tt_short_name(arena, *name),
                          tt_format(arena,
                                    "the limit is %d events, with names of up to %d bytes; ask for fewer",
                                    TT_MAX_COUNTERS, PAPI_MAX_STR_LEN - 1));
        }
    }
}

bool tt_counters_request(const char *list)
{
    if (*list) {
        run_locked(add_to_list, &list);
    }
    return event_count > 0;
}

static int find_set(thread_counters *thread, int component, running_set **set)
{
    for (*set = thread->sets; *set < thread->sets + thread->set_count; ++*set) {
        if ((*set)->component == component) {
            return PAPI_OK;
        }
    }
    if (thread->set_count == MOST_COMPONENTS) {
        return PAPI_ECOUNT;
    }
    (*set)->component = component;
    int status = tt_papi_take_set(component, &(*set)->handle);
    thread->set_count += status == PAPI_OK;
    return status;
}

/* A set cannot grow while it runs, and restarts from 0. */
static int extend_set(running_set *set, int code, int slot)
{
    long long counts[TT_MAX_COUNTERS] = {0};
    if (set->count > 0 && PAPI_stop(set->handle, counts) == PAPI_OK) {
        for (int i = 0; i < set->count; i++) {
            set->earlier[i] += counts[i];
        }
    }
    int status = PAPI_add_event(set->handle, code);
    if (status == PAPI_OK && (status = PAPI_start(set->handle)) != PAPI_OK) {
        PAPI_remove_event(set->handle, code);
    }
    if (status == PAPI_OK) {
        set->slots[set->count++] = slot;
        set->filled |= 1U << slot;
    } else if (set->count > 0) {
        int system_error = errno;
        set->filled = PAPI_start(set->handle) == PAPI_OK ? set->filled : 0;
        errno = system_error;
    }
    return status;
}

/* Returns null, or why the event is not counted. */
static const char *start_event(tt_arena *arena, thread_counters *thread, const char *event, int slot)
{
    const char *failure = tt_papi_enter();
    if (failure) {
        return failure;
    }
    int code = 0;
    if (PAPI_event_name_to_code(event, &code) != PAPI_OK) {
        thread->descriptors[slot] = tt_kernel_event_open(event);
        if (thread->descriptors[slot] < 0) {
            return errno == ENOENT ? tt_papi_explain_name(arena) : tt_explain_kernel_refusal(arena, errno);
        }
        thread->from_kernel |= 1U << slot;
        return NULL;
    }
    running_set *set = NULL;
    int status = tt_papi_is_busy(code) ? PAPI_EISRUN : find_set(thread, PAPI_get_event_component(code), &set);
    if (status != PAPI_OK) {
        return tt_papi_explain(arena, status, false);
    }
    status = extend_set(set, code, slot);
    return status == PAPI_OK ? NULL : tt_papi_explain(arena, status, set->count > 0);
}

static void start_new_events(tt_arena *arena, void *unused)
{
    (void)unused;
    mine = mine ? mine : tt_pages_map(sizeof *mine);
    while (mine && mine->events_tried < event_count) {
        int index = mine->events_tried++;
        const char *failure = start_event(arena, mine, events[index], TT_SLOT_FIRST_COUNTER + index);
        if (failure) {
            tt_leave_note(TT_NOTE_COUNTER_UNAVAILABLE, events[index], failure);
        } else if (tt_option_number(TT_OPTION_MULTIPLEX)) {
            are_estimates = true; /* PAPI does not tell whether an event really had to share its counter */
        }
    }
}

static void give_up_set(tt_arena *arena, void *context)
{
    running_set *set = context;
    const char *failure = tt_papi_enter();
    for (int i = 0; i < set->count; i++) {
        tt_leave_note(TT_NOTE_COUNTER_UNAVAILABLE, events[set->slots[i] - TT_SLOT_FIRST_COUNTER],
                      failure ? failure : tt_papi_explain(arena, PAPI_ECNFLCT, true));
    }
    set->filled = 0;
}

static tt_slot_set read_set(running_set *set, int64_t *values)
{
    long long counts[TT_MAX_COUNTERS];
    if (set->filled && (!tt_papi_is_alive() || PAPI_read(set->handle, counts) != PAPI_OK)) {
        run_locked(give_up_set, set);
    }
    for (int i = 0; set->filled && i < set->count; i++) {
        values[set->slots[i]] = set->earlier[i] + counts[i];
    }
    return set->filled;
}

tt_slot_set tt_counters_read(int64_t *values)
{
    int saved_errno = errno;
    if (TT_UNLIKELY((mine ? mine->events_tried : 0) < event_count)) {
        run_locked(start_new_events, NULL);
    }
    tt_slot_set filled = 0;
    for (int i = 0; mine && i < mine->set_count; i++) {
        filled |= read_set(&mine->sets[i], values);
    }
    for (tt_slot_set rest = mine ? mine->from_kernel : 0; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        filled |= (tt_slot_set)tt_kernel_event_read(mine->descriptors[slot], &values[slot]) << slot;
    }
    errno = saved_errno;
    return filled;
}

static void give_sets_back(const thread_counters *thread)
{
    for (int i = 0; i < thread->set_count; i++) {
        tt_papi_give_back(thread->sets[i].handle);
    }
}

static void close_kernel_events(const thread_counters *thread)
{
    for (tt_slot_set rest = thread->from_kernel; rest; rest &= rest - 1) {
        close(thread->descriptors[__builtin_ctz(rest)]);
    }
}

static void leave(tt_arena *arena, void *unused)
{
    (void)arena;
    (void)unused;
    if (!tt_papi_enter()) {
        give_sets_back(mine);
        tt_papi_leave();
    }
}

void tt_counters_leave_thread(void)
{
    if (mine) {
        run_locked(leave, NULL);
        close_kernel_events(mine);
        tt_pages_unmap(mine, sizeof *mine);
        mine = NULL;
    }
}

const char *tt_counter_name(int index)
{
    return events[index];
}

bool tt_counters_are_estimates(void)
{
    return are_estimates;
}

int tt_counter_slot(const char *event)
{
    int64_t values[TT_SLOT_COUNT];
    int index = index_of(event);
    int slot = TT_SLOT_FIRST_COUNTER + index;
    return index != TT_NONE && (tt_counters_read(values) & 1U << slot) ? slot : TT_NONE;
}

tt_counter_trials tt_counters_try(tt_arena *arena, const char *list)
{
    tt_counter_trials trials = {0};
    thread_counters thread = {0};
    tt_event_names names = tt_event_names_parse(arena, list, event_exists);
    for (int i = 0; i < tt_min(names.count, TT_MAX_COUNTERS); i++) {
        const char *failure = start_event(arena, &thread, names.items[i], TT_SLOT_FIRST_COUNTER + i);
        *TT_PUSH(arena, &trials) = (tt_counter_trial){names.items[i], failure};
    }
    give_sets_back(&thread);
    close_kernel_events(&thread);
    return trials;
}

typedef struct {
    int code;
    char name[PAPI_HUGE_STR_LEN];
    bool is_known;
} conversion;

static void find_code(tt_arena *arena, void *context)
{
    conversion *job = context;
    tt_event_names names = tt_event_names_parse(arena, job->name, event_exists);
    job->is_known = names.count == 1 && !tt_papi_enter() &&
                    PAPI_event_name_to_code(names.items[0], &job->code) == PAPI_OK;
}

static void find_name(tt_arena *arena, void *context)
{
    (void)arena;
    conversion *job = context;
    job->is_known = !tt_papi_enter() && PAPI_event_code_to_name(job->code, job->name) == PAPI_OK;
}

bool tt_counter_code_of(const char *event, int *code)
{
    conversion job = {0};
    if (strlen(event) < sizeof job.name) {
        memcpy(job.name, event, strlen(event));
        run_locked(find_code, &job);
    }
    if (job.is_known) {
        *code = job.code;
    }
    return job.is_known;
}

bool tt_counter_name_of(int code, char *event, size_t size)
{
    conversion job = {.code = code};
    run_locked(find_name, &job);
    if (!job.is_known || strlen(job.name) >= size) {
        return false;
    }
    memcpy(event, job.name, strlen(job.name) + 1);
    return true;
}

bool tt_counters_built_in(void)
{
    return true;
}

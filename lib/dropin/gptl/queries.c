/* Questions about one timer, and the list of a thread's timers. */
#include "dropin/gptl/events.h"
#include "dropin/gptl/state.h"

#include <errno.h>

/* Turns a negative *thread into the caller's number. */
static bool resolve_thread(const char *caller, int *thread)
{
    if (!tt_gptl_require_initialised(caller)) {
        return false;
    }
    if (*thread < 0) {
        *thread = tt_my_thread_number();
    } else if (*thread >= tt_gptl_thread_count()) {
        tt_gptl_fail("%s: there is no thread %d", caller, *thread);
        return false;
    }
    return true;
}

/* With ticktree switched off every name is known and all is 0, so that the program goes on as before. */
bool tt_gptl_require_known(const char *caller, const char *name, bool is_known)
{
    if (is_known || !tt_ensure_started()) {
        return true;
    }
    tt_gptl_fail("%s: timer \"%.200s\" was never started there", caller, name);
    return false;
}

bool tt_gptl_look_up(const char *caller, const char *name, int thread, bool has_results, tt_totals *totals)
{
    if (!resolve_thread(caller, &thread) || !tt_gptl_require_arguments(caller, name && has_results)) {
        return false;
    }
    *totals = tt_gptl_query(thread, name);
    return tt_gptl_require_known(caller, name, totals->known);
}

static void store_counters(const tt_totals *totals, long long *counters, int capacity)
{
    const tt_gptl_event_list *events = tt_gptl_events();
    tt_slot_set stored = 0;
    int count = 0;
    for (int i = 0; i < events->count; i++) {
        const int slots[] = {events->items[i].slot, events->items[i].divisor_slot};
        for (int part = 0; part < TT_COUNT_OF(slots); part++) {
            if (slots[part] != TT_NONE && !(stored & 1U << slots[part]) && count < capacity) {
                counters[count++] = totals->readings[slots[part]];
                stored |= 1U << slots[part];
            }
        }
    }
}

int GPTLquery(const char *name, int t, int *count, int *onflg, double *wallclock, double *usr, double *sys,
              long long *papicounters_out, int maxcounters)
{
    tt_totals totals;
    if (!tt_gptl_look_up(__func__, name, t, count && onflg && wallclock && usr && sys, &totals)) {
        return -1;
    }
    *count = (int)tt_min(totals.calls, INT_MAX);
    *onflg = totals.open;
    *wallclock = tt_gptl_option(GPTLwall) ? tt_gptl_seconds_of(totals.ticks) : 0;
    *usr = tt_ratio(totals.readings[TT_SLOT_USER], 1000000000);
    *sys = tt_ratio(totals.readings[TT_SLOT_SYSTEM], 1000000000);
    store_counters(&totals, papicounters_out, papicounters_out ? maxcounters : 0);
    return 0;
}

int GPTLget_wallclock(const char *name, int t, double *value)
{
    tt_totals totals;
    if (!tt_gptl_look_up(__func__, name, t, value, &totals) || !tt_gptl_require_wall(__func__)) {
        return -1;
    }
    *value = tt_gptl_seconds_of(totals.ticks);
    return 0;
}

int GPTLget_eventvalue(const char *timername, const char *eventname, int t, double *value)
{
    tt_totals totals;
    if (!tt_gptl_look_up(__func__, timername, t, eventname && value, &totals)) {
        return -1;
    }
    const tt_gptl_event *event = tt_gptl_find_event(eventname);
    if (!event) {
        return tt_gptl_fail("GPTLget_eventvalue: \"%.200s\" is not being counted", eventname);
    }
    *value = tt_gptl_event_value(event, totals.readings);
    return 0;
}

/* The list that was made last is kept, since programs ask for its names one by one. */
static tt_lock listing_lock;
static struct {
    tt_arena arena;
    int thread;
    tt_paths names;
} listing;

static void drop_listing(void)
{
    tt_arena_free(&listing.arena);
    memset(&listing, 0, sizeof listing);
}

void tt_gptl_reset_listing(void)
{
    tt_lock_take(&listing_lock);
    drop_listing();
    tt_lock_release(&listing_lock);
}

static void list_names(tt_arena *arena, void *thread)
{
    listing.thread = *(const int *)thread;
    listing.names = tt_thread_names(arena, TT_FRONT_END_GPTL, listing.thread);
}

static bool renew_listing(int thread)
{
    int saved_errno = errno;
    drop_listing();
    bool is_made = tt_arena_run(&listing.arena, list_names, &thread);
    errno = saved_errno;
    return is_made;
}

int GPTLget_nregions(int t, int *nregions)
{
    if (!resolve_thread(__func__, &t) || !tt_gptl_require_arguments(__func__, nregions)) {
        return -1;
    }
    tt_lock_take(&listing_lock);
    bool is_made = renew_listing(t);
    *nregions = (int)listing.names.list.count;
    tt_lock_release(&listing_lock);
    return is_made ? 0 : tt_gptl_fail("GPTLget_nregions: out of memory");
}

int GPTLget_regionname(int t, int region, char *name, int nc)
{
    if (!resolve_thread(__func__, &t) || !tt_gptl_require_arguments(__func__, name)) {
        return -1;
    }
    tt_lock_take(&listing_lock);
    if (listing.thread != t || region >= listing.names.list.count) {
        renew_listing(t);
    }
    bool exists = region >= 0 && region < listing.names.list.count;
    if (exists && nc > 0) {
        const char *found = listing.names.list.items[region].name;
        memcpy(name, found, (size_t)tt_min((int64_t)strlen(found) + 1, nc));
    }
    tt_lock_release(&listing_lock);
    return exists ? 0 : tt_gptl_fail("GPTLget_regionname: thread %d has no region %d", t, region);
}

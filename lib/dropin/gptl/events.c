#include "dropin/gptl/events.h"

#include "dropin/gptl/state.h"
#include "dropin/gptl_shared/view.h"

#include <stdio.h>
#include <strings.h>

#define PRESET_PREFIX "PAPI_"

static const tt_gptl_ratio ratios[] = {
    {GPTL_IPC, "GPTL_IPC", "IPC", "PAPI_TOT_INS", NULL, "PAPI_TOT_CYC"},
    {GPTL_LSTPI, "GPTL_LSTPI", "LST_frac", "PAPI_LST_INS", "PAPI_L1_DCA", "PAPI_TOT_INS"},
    {GPTL_DCMRT, "GPTL_DCMRT", "DCMISRAT", "PAPI_L1_DCM", NULL, "PAPI_L1_DCA"},
    {GPTL_LSTPDCM, "GPTL_LSTPDCM", "LSTPDCM", "PAPI_LST_INS", "PAPI_L1_DCA", "PAPI_L1_DCM"},
    {GPTL_L2MRT, "GPTL_L2MRT", "L2MISRAT", "PAPI_L2_TCM", NULL, "PAPI_L2_TCA"},
    {GPTL_LSTPL2M, "GPTL_LSTPL2M", "LSTPL2M", "PAPI_LST_INS", "PAPI_L1_DCA", "PAPI_L2_TCM"},
    {GPTL_L3MRT, "GPTL_L3MRT", "L3MISRAT", "PAPI_L3_TCM", NULL, "PAPI_L3_TCR"},
};

static tt_gptl_event_list events;

const tt_gptl_event_list *tt_gptl_events(void)
{
    return &events;
}

void tt_gptl_reset_events(void)
{
    events.count = 0;
}

const tt_gptl_event *tt_gptl_find_event(const char *name)
{
    for (int i = 0; i < events.count; i++) {
        if (strcasecmp(events.items[i].name, name) == 0) {
            return &events.items[i];
        }
    }
    return NULL;
}

/* The common ratios, then the generation's own; null past the last. */
static const tt_gptl_ratio *ratio_at(int64_t index)
{
    const tt_gptl_ratio *ratio =
        index < TT_COUNT_OF(ratios) ? &ratios[index] : &tt_gptl_own_ratios[index - TT_COUNT_OF(ratios)];
    return ratio->name ? ratio : NULL;
}

static const tt_gptl_ratio *ratio_of(int code)
{
    int index = 0;
    while (ratio_at(index) && ratio_at(index)->code != code) {
        index++;
    }
    return ratio_at(index);
}

static bool name_event(int code, char *name)
{
    if (tt_counters_built_in() && ratio_of(code)) {
        snprintf(name, TT_GPTL_EVENT_NAME_SIZE, "%s", ratio_of(code)->name);
        return true;
    }
    return tt_counter_name_of(code, name, TT_GPTL_EVENT_NAME_SIZE);
}

static bool count_plain_event(tt_gptl_event *event)
{
    event->is_preset = strncmp(event->name, PRESET_PREFIX, strlen(PRESET_PREFIX)) == 0;
    /* Eight letters of "perf::PAGE-FAULTS" would say little. */
    const char *component_end = strstr(event->name, "::");
    const char *telling = component_end ? component_end + strspn(component_end, ":") : event->name;
    snprintf(event->heading, sizeof event->heading, "%.8s",
             event->is_preset ? event->name + strlen(PRESET_PREFIX) : telling);
    event->slot = tt_try_counter(event->name);
    return event->slot != TT_NONE;
}

static bool count_ratio(tt_gptl_event *event, const tt_gptl_ratio *wanted)
{
    snprintf(event->heading, sizeof event->heading, "%s", wanted->heading);
    event->slot = tt_try_counter(wanted->dividend);
    if (event->slot == TT_NONE && wanted->substitute) {
        event->slot = tt_try_counter(wanted->substitute);
    }
    if (event->slot != TT_NONE) {
        event->divisor_slot = tt_try_counter(wanted->divisor);
    }
    return event->divisor_slot != TT_NONE;
}

static void remove_event(const tt_gptl_event *event)
{
    int64_t index = event - events.items;
    events.count--;
    memmove(&events.items[index], event + 1, (size_t)(events.count - index) * sizeof *event);
}

int tt_gptl_set_event(int code, bool on)
{
    tt_gptl_event event = {.divisor_slot = TT_NONE};
    if (!name_event(code, event.name)) {
        return tt_gptl_fail("GPTLsetoption: %d is no option%s", code,
                            tt_counters_built_in() ? " and no PAPI event" : " of a build without PAPI");
    }
    const tt_gptl_event *known = tt_gptl_find_event(event.name);
    if (known && !on) {
        remove_event(known);
    }
    if (known || !on) {
        return 0;
    }
    if (events.count == TT_GPTL_MOST_EVENTS) {
        return tt_gptl_fail("GPTLsetoption: %s is past the limit of %d events", event.name, events.count);
    }
    if (!(ratio_of(code) ? count_ratio(&event, ratio_of(code)) : count_plain_event(&event))) {
        return tt_gptl_fail("GPTLsetoption: %s cannot be counted here; ticktree's summary says why",
                            event.name);
    }
    events.items[events.count++] = event;
    return 0;
}

double tt_gptl_event_value(const tt_gptl_event *event, const int64_t *readings)
{
    return tt_ratio(readings[event->slot],
                    event->divisor_slot == TT_NONE ? 1 : readings[event->divisor_slot]);
}

double tt_gptl_event_in_row(const tt_gptl_event *event, const tt_row *row)
{
    int64_t readings[TT_SLOT_COUNT];
    readings[event->slot] = tt_reading_total(row, tt_slot_name(event->slot));
    if (event->divisor_slot != TT_NONE) {
        readings[event->divisor_slot] = tt_reading_total(row, tt_slot_name(event->divisor_slot));
    }
    return tt_gptl_event_value(event, readings);
}

void tt_gptl_write_event_headings(tt_out *out, bool has_rates)
{
    for (int i = 0; i < events.count; i++) {
        tt_out_printf(out, " %8s%s", events.items[i].heading,
                      has_rates && events.items[i].is_preset ? " e6_/_sec" : "");
    }
}

void tt_gptl_write_events(tt_out *out, const tt_row *row, bool has_rates)
{
    for (const tt_gptl_event *event = events.items; event < events.items + events.count; event++) {
        double value = tt_gptl_event_in_row(event, row);
        bool is_small_count = event->divisor_slot == TT_NONE && value < TT_GPTL_MANY;
        tt_out_printf(out, is_small_count ? " %8.0f" : " %8.2e", value);
        if (has_rates && event->is_preset) {
            tt_out_printf(out, " %8.2f", value * tt_ratio(1000, row->wall));
        }
    }
}

int GPTL_PAPIlibraryinit(void)
{
    int code = 0;
    /* Every PAPI knows this name, and must be initialised to say so. */
    if (!tt_counter_code_of("PAPI_TOT_CYC", &code) && !tt_counters_built_in()) {
        return tt_gptl_fail("GPTL_PAPIlibraryinit: this ticktree was built without PAPI");
    }
    return 0;
}

int GPTLevent_name_to_code(const char *str, int *code)
{
    if (!tt_gptl_require_arguments(__func__, str && code)) {
        return -1;
    }
    if (!tt_counters_built_in()) {
        return tt_gptl_fail("GPTLevent_name_to_code: %.200s needs a ticktree that was built with PAPI", str);
    }
    for (int i = 0; ratio_at(i); i++) {
        if (strcasecmp(ratio_at(i)->name, str) == 0) {
            *code = ratio_at(i)->code;
            return 0;
        }
    }
    if (!tt_counter_code_of(str, code)) {
        return tt_gptl_fail("GPTLevent_name_to_code: PAPI has no event \"%.200s\" here", str);
    }
    return 0;
}

int GPTLevent_code_to_name(int code, char *str)
{
    char name[TT_GPTL_EVENT_NAME_SIZE];
    if (!tt_gptl_require_arguments(__func__, str)) {
        return -1;
    }
    if (!name_event(code, name)) {
        return tt_gptl_fail("GPTLevent_code_to_name: %d is no event here", code);
    }
    memcpy(str, name, strlen(name) + 1);
    return 0;
}

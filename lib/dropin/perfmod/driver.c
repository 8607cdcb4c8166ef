#include "dropin/perfmod/driver.h"

#include <stdio.h>
#include <stdlib.h>

/* The coupler's own CPL:RUN is not among them: it belongs to the cost of coupling. */
static const char *const component_timers[] = {
    "CPL:ATM_RUN", "CPL:LND_RUN", "CPL:ICE_RUN", "CPL:OCN_RUN", "CPL:ROF_RUN",
    "CPL:GLC_RUN", "CPL:WAV_RUN", "CPL:ESP_RUN", "CPL:IAC_RUN",
};

/* How a component's timer was seen: a number, so that ranks can take the largest. */
enum {
    UNSEEN,
    PLAIN,
    AT_DETAIL_0 /* with the suffix _00; higher levels follow */
};

static int sightings[TT_COUNT_OF(component_timers)];

/* The driver steps by the shortest coupling interval. Returns 0 if that is not known. */
static int step_seconds(const tt_perfmod_settings *settings)
{
    int shortest = 0;
    for (int i = 0; i < TT_PERFMOD_COMPONENTS; i++) {
        int seconds = settings->coupling_seconds[i];
        if (seconds < 0) {
            return 0;
        }
        shortest = seconds > 0 && (shortest == 0 || seconds < shortest) ? seconds : shortest;
    }
    return shortest;
}

void tt_perfmod_supply_step(const tt_perfmod_settings *settings, const char *suffix)
{
    static _Atomic bool was_supplied;
    if (TT_PEEK(was_supplied) || atomic_exchange(&was_supplied, true)) {
        return;
    }
    char text[32];
    snprintf(text, sizeof text, TT_PERFMOD_STEP "%s", suffix);
    if (!tt_option_was_given(TT_OPTION_STEP)) {
        tt_option_set(TT_OPTION_STEP, text, false);
    }
    /* Any other timer that the user chose may stop more or less often than once a step. */
    bool is_whole_step = tt_name_ends_step(text) || tt_name_ends_step("CPL:RUN_LOOP");
    if (is_whole_step && step_seconds(settings) > 0 && !tt_option_was_given(TT_OPTION_STEP_LENGTH)) {
        snprintf(text, sizeof text, "%d", step_seconds(settings));
        tt_option_set(TT_OPTION_STEP_LENGTH, text, false);
    }
}

static int sighting_in(const char *name, const char *timer)
{
    size_t length = strlen(timer);
    if (strncmp(name, timer, length) != 0) {
        return UNSEEN;
    }
    const char *rest = name + length;
    if (rest[0] == '_' && strspn(rest + 1, "0123456789") == 2 && !rest[3]) {
        return AT_DETAIL_0 + (int)strtol(rest + 1, NULL, 10);
    }
    return *rest ? UNSEEN : PLAIN;
}

static void look_for_components(tt_arena *arena, void *unused)
{
    (void)unused;
    tt_paths names = tt_thread_names(arena, TT_FRONT_END_GPTL, 0);
    for (int64_t at = 0; at < names.list.count; at++) {
        for (int i = 0; i < TT_COUNT_OF(sightings); i++) {
            sightings[i] =
                (int)tt_max(sightings[i], sighting_in(names.list.items[at].name, component_timers[i]));
        }
    }
}

static void name_components(tt_arena *arena, void *unused)
{
    (void)unused;
    static const char *supplied = "";
    tt_out list = tt_out_to_memory(arena);
    for (int i = 0; i < TT_COUNT_OF(sightings); i++) {
        if (sightings[i] != UNSEEN) {
            tt_out_printf(&list, "%s%s", list.used ? "," : "", component_timers[i]);
        }
        if (sightings[i] >= AT_DETAIL_0) {
            tt_out_printf(&list, "_%02d", sightings[i] - AT_DETAIL_0);
        }
    }
    const char *present = tt_option_text(TT_OPTION_COMPONENTS);
    if (strcmp(present, supplied) == 0 && strcmp(present, tt_out_string(&list)) != 0) {
        tt_option_set(TT_OPTION_COMPONENTS, tt_out_string(&list), false);
        supplied = tt_option_text(TT_OPTION_COMPONENTS);
    }
}

void tt_perfmod_supply_components(const tt_perfmod_group *group)
{
    tt_run_in_scratch(look_for_components, NULL);
    tt_group_take_largest(group, sightings, TT_COUNT_OF(sightings));
    tt_run_in_scratch(name_components, NULL);
}

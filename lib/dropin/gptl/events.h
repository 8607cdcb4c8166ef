/* The PAPI events and ratios that were set as options: each is a column of the reports. */
#ifndef TT_DROPIN_GPTL_EVENTS_H
#define TT_DROPIN_GPTL_EVENTS_H

#include "dropin/dropin.h"

enum {
    TT_GPTL_EVENT_NAME_SIZE = 128, /* PAPI_MAX_STR_LEN */
    TT_GPTL_MOST_EVENTS = 32,
    TT_GPTL_MANY = 1000000 /* counts from here on are written with an exponent */
};

typedef struct tt_gptl_event {
    char name[TT_GPTL_EVENT_NAME_SIZE]; /* "PAPI_TOT_CYC" or "GPTL_IPC" */
    char heading[9];
    bool is_preset;
    int slot;
    int divisor_slot; /* TT_NONE for a plain count */
} tt_gptl_event;

typedef struct tt_gptl_event_list {
    int count;
    tt_gptl_event items[TT_GPTL_MOST_EVENTS];
} tt_gptl_event_list;

const tt_gptl_event_list *tt_gptl_events(void);

/* Returns null for an event that was not set. */
const tt_gptl_event *tt_gptl_find_event(const char *name);

/* GPTLsetoption for any number that is no other option. */
int tt_gptl_set_event(int code, bool on);
void tt_gptl_reset_events(void);

/* The count or ratio, from readings by slot or from a row. */
double tt_gptl_event_value(const tt_gptl_event *event, const int64_t *readings);
double tt_gptl_event_in_row(const tt_gptl_event *event, const tt_row *row);

/* The events' columns of a report on one rank. */
void tt_gptl_write_event_headings(tt_out *out, bool has_rates);
void tt_gptl_write_events(tt_out *out, const tt_row *row, bool has_rates);

#endif

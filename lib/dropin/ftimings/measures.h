/* How the core's probes give what ftimings measures. */
#ifndef TT_DROPIN_FTIMINGS_MEASURES_H
#define TT_DROPIN_FTIMINGS_MEASURES_H

#include "timer.h"

typedef struct ft_amounts {
    int64_t ticks;
    int64_t of[FT_MEASURE_COUNT];
} ft_amounts;

/* The probes that a timer's starts and stops must read. */
unsigned ft_probes_of(const ft_timer *timer);

/* Adds a probe's reading to the measure that it belongs to, if any. */
void ft_amounts_add_reading(ft_amounts *amounts, int slot, int64_t reading);

/* `sign` is 1 or -1. */
void ft_amounts_add(ft_amounts *amounts, const ft_amounts *other, int sign);

#endif

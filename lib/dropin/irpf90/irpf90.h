/* The routines that code from `irpf90 --profile` calls, as Fortran compilers spell them. */
#ifndef TT_DROPIN_IRPF90_IRPF90_H
#define TT_DROPIN_IRPF90_IRPF90_H

#include "dropin/dropin.h"

/* For a link with --wrap, which keeps the generated objects and so the providers' names. */
TICKTREE_API double __wrap_irp_rdtsc_(void);
TICKTREE_API void __wrap_irp_init_timer_(void);
TICKTREE_API void __wrap_irp_set_timer_(const int *index, const double *cycles);
TICKTREE_API void __wrap_irp_print_timer_(void);

/* For a link that leaves the generated objects out. */
TICKTREE_API double irp_rdtsc_(void);
TICKTREE_API void irp_init_timer_(void);
TICKTREE_API void irp_set_timer_(const int *index, const double *cycles);
TICKTREE_API void irp_print_timer_(void);

/* What both sets do. Only tt_irp_init is not thread-safe. */
double tt_irp_cycles(void);
void tt_irp_init(void);
void tt_irp_add(int index, double cycles);
void tt_irp_print(void);

typedef struct tt_irp_total {
    const char *name;
    int64_t calls;
    int64_t cycles;
} tt_irp_total;

typedef TT_LIST(tt_irp_total) tt_irp_totals;

/* The providers that were built, by rising index. */
tt_irp_totals tt_irp_read_totals(tt_arena *memory);

/* In Fortran, so that the table keeps its place in the program's output. */
TT_HIDDEN void ticktree_irpf90_write_line(const char *line, size_t length);

#endif

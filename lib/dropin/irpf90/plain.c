/* These are apart from wrapped.c so that the generated routines, where they are linked, take their place. */
#include "irpf90.h"

/* Weak, since a program may leave out only one of the two generated objects. */
#define WEAK __attribute__((weak))

WEAK double irp_rdtsc_(void)
{
    return tt_irp_cycles();
}

WEAK void irp_init_timer_(void)
{
    tt_irp_init();
}

WEAK void irp_set_timer_(const int *index, const double *cycles)
{
    tt_irp_add(*index, *cycles);
}

WEAK void irp_print_timer_(void)
{
    tt_irp_print();
}

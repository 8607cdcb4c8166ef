#include "irpf90.h"

/* --wrap makes this the generated routine, or ours in plain.c if the program has none. */
__attribute__((visibility("default"))) void __real_irp_init_timer_(void);

double __wrap_irp_rdtsc_(void)
{
    return tt_irp_cycles();
}

void __wrap_irp_init_timer_(void)
{
    __real_irp_init_timer_(); /* fills in the labels */
    tt_irp_init();
}

void __wrap_irp_set_timer_(const int *index, const double *cycles)
{
    tt_irp_add(*index, *cycles);
}

void __wrap_irp_print_timer_(void)
{
    tt_irp_print();
}

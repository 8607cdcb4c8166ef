/* The injected clock, for fake_clock.f90. */
#include "support/fake_clock.h"

void fortran_use_fake_clock(void);
void fortran_pass_ns(int64_t nanoseconds);

void fortran_use_fake_clock(void)
{
    use_fake_clock();
}

void fortran_pass_ns(int64_t nanoseconds)
{
    pass_ns(nanoseconds);
}

/* The injected clock, in a file that is not instrumented. */
#include "cases.h"
#include "support/fake_clock.h"

#include <string.h>

__attribute__((constructor)) static void inject_clock(void)
{
    use_fake_clock();
}

void spend_ns(int nanoseconds)
{
    pass_ns(nanoseconds);
}

/* Stands for a C++ runtime's. */
char *__cxa_demangle(const char *symbol, char *buffer, size_t *size, int *status)
{
    (void)buffer;
    (void)size;
    *status = strcmp(symbol, "_ZN3sea4waveEi") == 0 ? 0 : -2;
    return *status == 0 ? strdup("sea::wave(int)") : NULL;
}

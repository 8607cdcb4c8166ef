/* gfortran's ABORT resets the action of SIGABRT before it raises it, so no handler would run. Libraries come
 * before libgfortran in a link, which makes this the definition that a program finds. */
#include "runtime/signals.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>

TT_SHARED _Noreturn void gfortran_abort(void) __asm__("_gfortran_abort");

void gfortran_abort(void)
{
    tt_write_before_dying(SIGABRT);
    void (*libgfortrans)(void) = NULL;
    *(void **)&libgfortrans = dlsym(RTLD_NEXT, "_gfortran_abort");
    if (libgfortrans) {
        libgfortrans(); /* prints the backtrace */
    }
    (void)signal(SIGABRT, SIG_DFL);
    abort();
}

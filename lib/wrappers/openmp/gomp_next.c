#include "base/message.h"
#include "symbols/seen_from.h"
#include "wrappers/openmp/gomp.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    UNDEFINED_SYMBOL_STATUS = 127 /* the dynamic linker's */
};

tt_gomp_function tt_gomp_find(const char *symbol, const char *version, const void *caller)
{
    int saved_errno = errno;
    void *behind = dlsym(RTLD_NEXT, symbol); /* not dlvsym, which would stop at a second copy of us */
    /* Before glibc 2.36 that may be an old version, whose nested locks are laid out otherwise, so its library
     * is asked again. And a plug-in, such as a Python module, may have a runtime that only it can see. */
    void *definition = tt_symbol_seen_from(behind ? behind : caller, symbol);
    definition = definition ? definition : behind;
    if (!definition) {
        tt_say("the program called %s@%s, which no library behind ticktree-openmp defines", symbol, version);
        _exit(UNDEFINED_SYMBOL_STATUS);
    }
    (void)dlerror(); /* or the program would find our error */
    tt_gomp_function next = NULL;
    memcpy(&next, &definition, sizeof next);
    errno = saved_errno;
    return next;
}

#include "wrappers/pmpi/next.h"

#include "base/message.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    UNDEFINED_SYMBOL_STATUS = 127 /* the dynamic linker's */
};

/* Preloaded into a program that has them linked in, the wrappers would report the run a second time. */
static bool is_second_copy(const void *definition)
{
    Dl_info place;
    return dladdr(definition, &place) && place.dli_fname && strstr(place.dli_fname, "libticktree-pmpi.so");
}

tt_function tt_find_next(const char *symbol, tt_function last_resort)
{
    int saved_errno = errno;
    tt_function next = last_resort;
    void *definition = dlsym(RTLD_NEXT, symbol);
    if (!definition) {
        (void)dlerror(); /* or the program would find our error */
    } else if (!last_resort || !is_second_copy(definition)) {
        memcpy(&next, &definition, sizeof next);
    }
    if (!next) {
        tt_say("the program called %s, which no library behind ticktree-pmpi defines", symbol);
        _exit(UNDEFINED_SYMBOL_STATUS);
    }
    errno = saved_errno;
    return next;
}

#include "wrappers/io/next.h"

#include "base/message.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    UNDEFINED_SYMBOL_STATUS = 127 /* the dynamic linker's */
};

tt_function tt_look_up_next(const char *symbol)
{
    int saved_errno = errno;
    void *definition = dlsym(RTLD_NEXT, symbol);
    if (!definition) {
        (void)dlerror(); /* or the program would find our error */
    }
    tt_function next = NULL;
    memcpy(&next, &definition, sizeof next);
    errno = saved_errno;
    return next;
}

tt_function tt_require_next(const char *symbol)
{
    tt_function next = tt_look_up_next(symbol);
    if (!next) {
        tt_say("the program called %s, which no library behind ticktree-io defines", symbol);
        _exit(UNDEFINED_SYMBOL_STATUS);
    }
    return next;
}

#include "base/message.h"
#include "wrappers/openmp/gomp.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    UNDEFINED_SYMBOL_STATUS = 127 /* the dynamic linker's */
};

/* A plug-in, such as a Python module, may have brought a runtime that only it can see. */
static void *find_for_plugin(const char *symbol, const void *caller)
{
    Dl_info place;
    void *plugin = dladdr(caller, &place) ? dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    return plugin ? dlsym(plugin, symbol) : NULL;
}

tt_gomp_function tt_gomp_find(const char *symbol, const char *version, const void *caller)
{
    int saved_errno = errno;
    void *definition = dlsym(RTLD_NEXT, symbol); /* not dlvsym, which would stop at a second copy of us */
    definition = definition ? definition : find_for_plugin(symbol, caller);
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

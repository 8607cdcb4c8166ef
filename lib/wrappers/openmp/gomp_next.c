#include "base/message.h"
#include "wrappers/openmp/gomp.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    UNDEFINED_SYMBOL_STATUS = 127 /* the dynamic linker's */
};

/* Searches the library that holds `address`, and those that it needs. */
static void *find_from(const void *address, const char *symbol)
{
    Dl_info place;
    void *library = dladdr(address, &place) ? dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    return library ? dlsym(library, symbol) : NULL;
}

tt_gomp_function tt_gomp_find(const char *symbol, const char *version, const void *caller)
{
    int saved_errno = errno;
    void *behind = dlsym(RTLD_NEXT, symbol); /* not dlvsym, which would stop at a second copy of us */
    /* Before glibc 2.36 that may be an old version, whose nested locks are laid out otherwise, so its library
     * is asked again. And a plug-in, such as a Python module, may have a runtime that only it can see. */
    void *definition = find_from(behind ? behind : caller, symbol);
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

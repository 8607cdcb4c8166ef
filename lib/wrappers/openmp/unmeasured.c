/* Says why, if a program has an OpenMP runtime and none of its teams could be seen. */
#include "base/message.h"
#include "runtime/runtime.h"
#include "wrappers/openmp/constructs.h"
#include "wrappers/openmp/gomp.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool holds(const void *start, size_t size, const char *text)
{
    return memmem(start, size, text, strlen(text)) != NULL;
}

/* libgomp's own words show even in a stripped program. That is the first object. */
static int find_runtime_in_program(struct dl_phdr_info *program, size_t size, void *is_found)
{
    (void)size;
    for (const ElfW(Phdr) *segment = program->dlpi_phdr; segment < program->dlpi_phdr + program->dlpi_phnum;
         segment++) {
        const void *start =
            (const void *)(program->dlpi_addr + segment->p_vaddr); // NOLINT(performance-no-int-to-ptr)
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) && (segment->p_flags & PF_R)) {
            *(bool *)is_found |= holds(start, segment->p_filesz, "libgomp: ") &&
                                 holds(start, segment->p_filesz, "GOMP_SPINCOUNT");
        }
    }
    return 1;
}

static const char *object_of(const void *code)
{
    Dl_info place;
    return code && dladdr(code, &place) && place.dli_fname ? place.dli_fname : "";
}

/* A runtime looks for its tool only when the program first uses it. */
static const char *obstacle_to_ompt(void)
{
    const char *use_tools = getenv("OMP_TOOL");
    if (use_tools && *use_tools && strcasecmp(use_tools, "enabled") != 0) {
        return "OMP_TOOL switches the runtime's tool interface off";
    }
    if (TT_GET(tt_ompt_was_offered)) {
        return "OMP_TOOL_LIBRARIES names another tool, or the runtime does not report waits";
    }
    if (dlsym(RTLD_NEXT, "ompt_start_tool") &&
        object_of(dlsym(RTLD_DEFAULT, "ompt_start_tool")) == object_of(&tt_ompt_is_active)) {
        return NULL;
    }
    return "the runtime is not libgomp, and has no tool interface (OMPT) or gave it to another tool";
}

/* Null if the program simply started no team. */
static const char *obstacle(void)
{
    bool is_static = false;
    dl_iterate_phdr(find_runtime_in_program, &is_static);
    if (is_static) {
        return "libgomp is linked statically; link it as a shared library";
    }
    const void *runtime = dlsym(RTLD_DEFAULT, "omp_get_max_threads");
    if (runtime && strstr(object_of(runtime), "libgomp") && !dlsym(RTLD_DEFAULT, "__kmpc_fork_call")) {
        bool is_behind_us = dlsym(RTLD_NEXT, "GOMP_parallel") != NULL;
        return is_behind_us ? NULL : "libgomp comes first; link or preload ticktree-openmp ahead of it";
    }
    return runtime ? obstacle_to_ompt() : NULL;
}

__attribute__((destructor)) static void explain_absence(void)
{
    const char *reason =
        tt_has_seen_construct() || TT_GET(tt_ompt_is_active) || !tt_speaks_for_job() ? NULL : obstacle();
    if (reason) {
        tt_say("the program's OpenMP threads were not measured: %s", reason);
    }
}

/* A mock, for preloading where libpfm is older than the processor. PAPI then finds no core PMU, and turns
 * off even the kernel's software events. This describes libpfm's "perf_raw" as the core PMU, so that real
 * PAPI counts real software events there. */
#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

enum {
    CORE_PMU = 1
};

/* The start of libpfm's pfm_pmu_info_t. */
typedef struct {
    const char *name;
    const char *description;
    size_t size;
    int pmu;
    int type;
} pmu_info;

int pfm_get_pmu_info(int pmu, pmu_info *info);

int pfm_get_pmu_info(int pmu, pmu_info *info)
{
    int (*real)(int, pmu_info *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "pfm_get_pmu_info");
    int status = real(pmu, info);
    if (status == 0 && strcmp(info->name, "perf_raw") == 0) {
        info->type = CORE_PMU;
    }
    return status;
}

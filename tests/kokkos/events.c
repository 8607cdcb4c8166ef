/* Calls the tool as Kokkos does, under the injected clock. */
#include "dropin/kokkos/tool.h"
#include "support/fake_clock.h"

#include <ticktree/ticktree.h>

#include <stdlib.h>
#include <string.h>

/* Stands for a C++ runtime's. */
char *__cxa_demangle(const char *symbol, char *buffer, size_t *size, int *status)
{
    (void)buffer, (void)size, (void)status;
    if (strcmp(symbol, "_ZTSN3sea4FillE") == 0) {
        return strdup("typeinfo name for sea::Fill");
    }
    return strcmp(symbol, "_ZTSf") == 0 ? strdup("typeinfo name for float") : NULL;
}

static void launch(const char *label, int64_t nanoseconds)
{
    uint64_t id = 0;
    kokkosp_begin_parallel_for(label, 0, &id);
    pass_ns(nanoseconds);
    kokkosp_end_parallel_for(id);
}

static void step(void)
{
    char label[] = "step";
    kokkosp_push_profile_region(label);
    label[0] = '?'; /* Kokkos's string may be gone by the pop */
    launch("step", 1);
    uint64_t id = 0;
    kokkosp_begin_parallel_reduce("sum", 0, &id);
    pass_ns(10);
    kokkosp_end_parallel_reduce(id);
    ticktree_start("by hand");
    kokkosp_begin_parallel_scan("offsets", 0, &id);
    pass_ns(100);
    kokkosp_end_parallel_scan(id);
    ticktree_stop("by hand");
    tt_kokkos_space host = {"Host"};
    kokkosp_begin_deep_copy(host, "before", NULL, host, "now", NULL, 8);
    kokkosp_begin_fence("after the copy", 0, &id);
    pass_ns(1000);
    kokkosp_end_fence(id);
    kokkosp_end_deep_copy();
    kokkosp_pop_profile_region();
}

static void odd_names(void)
{
    static char long_label[2 * TICKTREE_MAX_NAME];
    memset(long_label, 'n', sizeof long_label - 1);
    const char *const labels[] = {"N3sea4FillE", "N3sea4FillE/N3sea4FillE", "f", "3d/2d %s", "", long_label};
    for (int i = 0; i < TT_COUNT_OF(labels); i++) {
        launch(labels[i], 1);
    }
}

int main(int argc, char **argv)
{
    use_fake_clock();
    tt_kokkos_settings settings = {.needs_fences = true};
    kokkosp_init_library(0, 20210225, 0, NULL);
    kokkosp_request_tool_settings(1, &settings);
    const char *wanted = argc > 1 ? argv[1] : "";
    if (strcmp(wanted, "names") == 0) {
        odd_names();
    } else if (strcmp(wanted, "stray") == 0) {
        kokkosp_pop_profile_region();
    } else {
        for (int i = 0; i < 11000; i++) {
            step();
        }
    }
    kokkosp_finalize_library();
    return settings.needs_fences ? EXIT_FAILURE : EXIT_SUCCESS;
}

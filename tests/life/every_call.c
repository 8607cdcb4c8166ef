/* Every public call, built as C++ with the library, and as C with TICKTREE_OFF and without it. */
#include <ticktree/ticktree.h>

#include <stdio.h>

static int leave_early(int how)
{
    TICKTREE_SCOPE("scope");
    TICKTREE_SCOPE("inner scope");
#ifdef __cplusplus
    if (how) {
        throw how;
    }
#endif
    return how;
}

int main(void)
{
    ticktree_handle handle = 0;
    int64_t calls = -1;
    double seconds = -1;
    int status = ticktree_set_option("clock", "monotonic");
    status |= ticktree_label("case", "small");
    status |= ticktree_reset();
    status |= ticktree_register("handle", &handle);
    status |= ticktree_start_handle(handle);
    status |= ticktree_stop_n("handle", 6);
    status |= ticktree_start_n("handle", 6);
    status |= ticktree_stop_handle(handle);
    status |= ticktree_disable();
    ticktree_start("hidden");
    ticktree_stop("hidden");
    status |= ticktree_enable();
    status |= ticktree_add("added", 0.25);
    status |= ticktree_step();
    status |= leave_early(0);
#ifdef __cplusplus
    try {
        leave_early(1);
    } catch (int how) {
        status |= how != 1;
    }
#endif
    status |= ticktree_query("added", &calls, &seconds);
    status |= ticktree_finalize();
    printf("%s %d %.2f %s\n", ticktree_version(), (int)calls, seconds, ticktree_status_text(status));
    return status;
}

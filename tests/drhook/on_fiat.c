/* A program on fiat, which knows nothing of ticktree. With an argument, it leaves out dr_hook_init. */
#include "stand_in.h"

#include <string.h>

static const int no_size = 0;

static void hook(const char *name, int action, double *handle)
{
    if (lhook) {
        dr_hook_util_(&lhook, name, &action, handle, "", &no_size, strlen(name), 0);
    }
}

static void hook_team(const char *name, int action, double handles[2])
{
    if (lhook) {
        dr_hook_util_multi_(&lhook, name, &action, handles, &(int){2}, "", &no_size, strlen(name), 0);
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc == 1) {
        dr_hook_init_();
    }
    double handle = 0;
    double handles[2] = {0};
    hook("MODEL", 0, &handle);
    hook_team("LOOP", 0, handles);
    hook_team("LOOP", 1, handles);
    hook("MODEL", 1, &handle);
    return 0;
}

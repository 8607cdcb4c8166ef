/* Stands for fiat, and prints what reaches it. */
#include "stand_in.h"

#include <stdio.h>
#include <stdlib.h>

int lhook = 1;

void dr_hook_init_(void)
{
    lhook = getenv("DR_HOOK") != NULL;
    puts("init");
}

void dr_hook_util_(const int *is_on, const char *name, const int *action, void *handle, const char *file,
                   const int *size, size_t name_length, size_t file_length)
{
    (void)is_on, (void)file, (void)size, (void)file_length;
    double *key = handle;
    *key = *action == 0 ? (double)name_length : *key;
    printf("%.*s %d %g\n", (int)name_length, name, *action, *key);
}

void dr_hook_util_multi_(const int *is_on, const char *name, const int *action, void *handles,
                         const int *handle_count, const char *file, const int *size, size_t name_length,
                         size_t file_length)
{
    for (int i = 0; i < *handle_count; i++) {
        dr_hook_util_(is_on, name, action, (double *)handles + i, file, size, name_length, file_length);
    }
}

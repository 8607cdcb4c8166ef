/* What a program sees of fiat. */
#ifndef TT_TESTS_DRHOOK_STAND_IN_H
#define TT_TESTS_DRHOOK_STAND_IN_H

#include <stddef.h>

extern int lhook __asm__("__yomhook_MOD_lhook");

void dr_hook_init_(void);
void dr_hook_util_(const int *is_on, const char *name, const int *action, void *handle, const char *file,
                   const int *size, size_t name_length, size_t file_length);
void dr_hook_util_multi_(const int *is_on, const char *name, const int *action, void *handles,
                         const int *handle_count, const char *file, const int *size, size_t name_length,
                         size_t file_length);

#endif

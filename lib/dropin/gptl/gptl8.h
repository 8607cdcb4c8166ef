/* What only GPTL 8 has. */
#ifndef TT_DROPIN_GPTL_GPTL8_H
#define TT_DROPIN_GPTL_GPTL8_H

#include <stddef.h>

/* For the namelist: sets "print_method", "utr" or an entry of "eventlist" from a word in any case. */
int tt_gptl_set_by_word(const char *key, const char *word);

/* Says why the namelist cannot be read. The file is often optional, so this counts no error. */
void tt_gptl_say_unreadable(const char *path, const char *cause);

/* For GPTLdopr_memusage. `moment` is "Begin" or "End". */
void tt_gptl_report_growth(const char *moment, const char *name, size_t length);

/* For Fortran, whose names have a length and may be padded. */
int tt_gptl_start_handle_padded(const char *name, size_t length, int *handle);
int tt_gptl_stop_handle_padded(const char *name, size_t length, int *handle);

#endif

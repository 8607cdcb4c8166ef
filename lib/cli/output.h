/* Where a command's result goes: a file, or standard output for a path that is null or "-". */
#ifndef TT_CLI_OUTPUT_H
#define TT_CLI_OUTPUT_H

#include "base/out.h"
#include "report/style.h"

bool tt_is_standard_output(const char *path);

/* These return TT_EXIT_OK, or say what went wrong and return TT_EXIT_ERROR. */
int tt_emit(const char *path, void (*write)(tt_out *, const void *), const void *context);
int tt_print(const char *text);

/* The place in `words`, which end with null, of the path's ending; or else 0. */
int tt_format_for_file(const char *path, const char *const *words);

bool tt_is_for_terminal(const char *path);

/* Bars and colour for a terminal, and neither for anything else. */
tt_style tt_style_for(const char *path);

/* Whether the descriptor is a terminal that can do more than print lines. */
bool tt_is_terminal(int descriptor);

#endif

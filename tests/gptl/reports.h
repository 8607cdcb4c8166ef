/* Checks on a report that was written to a file; the tests of both GPTLs use them. */
#ifndef TT_TESTS_GPTL_REPORTS_H
#define TT_TESTS_GPTL_REPORTS_H

#include "support/unit.h"

#include <stdio.h>
#include <string.h>

/* The start of a file, which is then removed. It lasts until the next call. */
static inline const char *take_file(const char *path)
{
    static char text[1 << 20];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    assert_int_equal(remove(path), 0);
    return text;
}

#define assert_has(text, part)                                                                               \
    do {                                                                                                     \
        const char *whole_text = (text);                                                                     \
        if (!strstr(whole_text, part)) {                                                                     \
            fprintf(stderr, "expected\n%s\nin\n%.8000s", part, whole_text);                                  \
            fail();                                                                                          \
        }                                                                                                    \
    } while (0)

#define assert_lacks(text, part) assert_null(strstr(text, part))

#endif

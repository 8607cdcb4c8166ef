#include "cli/fast_json.h"

const tt_json *tt_parse_json_fast(const char *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return NULL;
}

#include "symbols/places.h"

void tt_find_sources(tt_code_place *places, int64_t count)
{
    (void)places, (void)count;
}

#include "wrappers/symbols/places.h"

tt_code_place tt_place_of_code(tt_arena *arena, const void *code)
{
    (void)arena;
    return tt_exported_place_of_code(code);
}

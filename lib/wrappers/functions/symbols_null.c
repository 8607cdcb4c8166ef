/* Without libdw, only what the dynamic linker knows has a name. */
#include "symbols.h"

const tt_symbol *tt_symbol_at(uintptr_t address)
{
    (void)address;
    return NULL;
}

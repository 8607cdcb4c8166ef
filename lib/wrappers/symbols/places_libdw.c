#include "base/lock.h"
#include "wrappers/symbols/places.h"

#include <elfutils/libdwfl.h>
#include <unistd.h>

/* The standard finder of debug files would ask a debuginfod server, from every rank. */
static const Dwfl_Callbacks local_files = {.find_elf = dwfl_linux_proc_find_elf,
                                           .find_debuginfo = dwfl_build_id_find_debuginfo};

typedef struct {
    Dwfl_Module *module;
    Dwarf_Addr address;
    tt_code_place place;
} search;

/* Clang leaves out the index from addresses to units. */
static Dwarf_Die *unit_of(const search *wanted, Dwarf_Addr *bias)
{
    Dwarf_Die *unit = dwfl_module_addrdie(wanted->module, wanted->address, bias);
    if (unit && dwarf_haspc(unit, wanted->address - *bias) > 0) {
        return unit;
    }
    unit = NULL;
    while ((unit = dwfl_module_nextcu(wanted->module, unit, bias)) &&
           dwarf_haspc(unit, wanted->address - *bias) <= 0) {
    }
    return unit;
}

/* A function's first address has several lines, of which the first is its heading: here, the directive. */
static Dwarf_Line *line_at(Dwarf_Die *unit, Dwarf_Addr address)
{
    Dwarf_Lines *lines = NULL;
    size_t count = 0;
    dwarf_getsrclines(unit, &lines, &count);
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *line = dwarf_onesrcline(lines, i);
        Dwarf_Addr start = 0;
        bool is_end = false;
        if (dwarf_lineaddr(line, &start) == 0 && start == address &&
            dwarf_lineendsequence(line, &is_end) == 0 && !is_end) {
            return line;
        }
    }
    return dwarf_getsrc_die(unit, address);
}

static void read_place(tt_arena *arena, void *context)
{
    search *wanted = context;
    GElf_Off offset = 0;
    GElf_Sym entry;
    const char *symbol =
        dwfl_module_addrinfo(wanted->module, wanted->address, &offset, &entry, NULL, NULL, NULL);
    if (symbol && offset < entry.st_size) {
        wanted->place.symbol = tt_copy_text(arena, symbol);
        wanted->place.in_symbol = offset;
    }
    Dwarf_Addr bias = 0;
    Dwarf_Die *unit = unit_of(wanted, &bias);
    Dwarf_Line *line = unit ? line_at(unit, wanted->address - bias) : NULL;
    const char *file = line ? dwarf_linesrc(line, NULL, NULL) : NULL;
    if (file && dwarf_lineno(line, &wanted->place.line) == 0 && wanted->place.line > 0) {
        wanted->place.file = tt_copy_text(arena, basename(file));
    }
}

/* A session each time keeps no descriptor open, and finds a library that was loaded since the last. */
tt_code_place tt_place_of_code(tt_arena *arena, const void *code)
{
    static tt_lock lock;
    search wanted = {NULL, (uintptr_t)code, tt_exported_place_of_code(code)};
    tt_lock_take(&lock);
    Dwfl *session = dwfl_begin(&local_files);
    if (session && dwfl_linux_proc_report(session, getpid()) == 0 &&
        dwfl_report_end(session, NULL, NULL) == 0) {
        wanted.module = dwfl_addrmodule(session, wanted.address);
    }
    if (wanted.module) {
        tt_arena_run(arena, read_place, &wanted);
    }
    dwfl_end(session);
    tt_lock_release(&lock);
    return wanted.place;
}

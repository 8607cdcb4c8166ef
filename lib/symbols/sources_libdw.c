#include "base/file.h"
#include "base/lock.h"
#include "base/text.h"
#include "symbols/places.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    DEEPEST_INLINING = 64
};

/* Kept for the life of the process, since libdw remembers the line tables that it has read. */
typedef struct debug_data {
    struct debug_data *next;
    Dwarf *dwarf; /* or null */
    char path[];
} debug_data;

/* Neighbouring addresses mostly share the unit and the function. */
typedef struct {
    Dwarf *dwarf;
    Dwarf_Addr address;
    Dwarf_Die unit;
    Dwarf_Die function;
    bool has_unit;
    bool has_function;
} search;

static Dwarf *dwarf_of(const char *path)
{
    static debug_data *opened;
    for (const debug_data *known = opened; known; known = known->next) {
        if (strcmp(known->path, path) == 0) {
            return known->dwarf;
        }
    }
    debug_data *added = malloc(sizeof *added + strlen(path) + 1);
    if (!added) {
        return NULL;
    }
    int descriptor = tt_open(path, O_RDONLY | O_CLOEXEC);
    *added = (debug_data){opened, descriptor < 0 ? NULL : dwarf_begin(descriptor, DWARF_C_READ)};
    stpcpy(added->path, path);
    opened = added;
    if (descriptor >= 0) {
        close(descriptor); /* libdw has mapped the file */
    }
    return added->dwarf;
}

static bool covers(Dwarf_Die *die, const search *wanted)
{
    return dwarf_haspc(die, wanted->address) > 0;
}

static bool find_unit(search *wanted)
{
    if ((wanted->has_unit || dwarf_addrdie(wanted->dwarf, wanted->address, &wanted->unit)) &&
        covers(&wanted->unit, wanted)) {
        return true;
    }
    /* Clang leaves out the index from addresses to units. */
    size_t head = 0;
    for (Dwarf_Off at = 0, next = 0; dwarf_nextcu(wanted->dwarf, at, &next, &head, NULL, NULL, NULL) == 0;
         at = next) {
        if (dwarf_offdie(wanted->dwarf, at + head, &wanted->unit) && covers(&wanted->unit, wanted)) {
            return true;
        }
    }
    return false;
}

static int note_if_covering(Dwarf_Die *function, void *context)
{
    search *wanted = context;
    wanted->function = *function;
    wanted->has_function = covers(function, wanted);
    return wanted->has_function ? DWARF_CB_ABORT : DWARF_CB_OK;
}

/* Outermost first. */
static int find_inlined_calls(search *wanted, Dwarf_Die *calls)
{
    if (!wanted->has_function || !covers(&wanted->function, wanted)) {
        wanted->has_function = false;
        dwarf_getfuncs(&wanted->unit, note_if_covering, wanted, 0);
    }
    int count = 0;
    Dwarf_Die die;
    bool goes_on = wanted->has_function && dwarf_child(&wanted->function, &die) == 0;
    while (goes_on && count < DEEPEST_INLINING) {
        if (!covers(&die, wanted)) {
            goes_on = dwarf_siblingof(&die, &die) == 0;
            continue;
        }
        if (dwarf_tag(&die) == DW_TAG_inlined_subroutine) {
            calls[count++] = die;
        }
        goes_on = dwarf_child(&die, &die) == 0;
    }
    return count;
}

/* A function's first address has several lines, of which the first is its heading, or OpenMP's directive. */
static Dwarf_Line *first_line_at(search *wanted)
{
    Dwarf_Lines *lines = NULL;
    size_t count = 0;
    dwarf_getsrclines(&wanted->unit, &lines, &count);
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *line = dwarf_onesrcline(lines, i);
        Dwarf_Addr start = 0;
        bool is_end = false;
        if (dwarf_lineaddr(line, &start) == 0 && start == wanted->address &&
            dwarf_lineendsequence(line, &is_end) == 0 && !is_end) {
            return line;
        }
    }
    return NULL;
}

static bool is_system_header(const char *path)
{
    return tt_after_prefix(path, "/usr/include/") || strstr(path, "/include/c++/") ||
           strstr(path, "/lib/gcc/") || strstr(path, "/lib/clang/");
}

static size_t number_in(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

static const char *file_of_call(search *wanted, Dwarf_Die *call)
{
    Dwarf_Files *files = NULL;
    dwarf_getsrcfiles(&wanted->unit, &files, NULL);
    return dwarf_filesrc(files, number_in(call, DW_AT_call_file), NULL, NULL);
}

static const char *symbol_of_call(Dwarf_Die *call)
{
    Dwarf_Attribute attribute;
    const char *symbol = dwarf_formstring(dwarf_attr_integrate(call, DW_AT_linkage_name, &attribute));
    return symbol ? symbol : dwarf_diename(call);
}

static int note_if_main_program(Dwarf_Die *function, void *context)
{
    if (dwarf_hasattr(function, DW_AT_main_subprogram) && dwarf_diename(function)) {
        ((tt_code_place *)context)->symbol = dwarf_diename(function);
    }
    return DWARF_CB_OK;
}

/* Every Fortran program has the same symbol, so only the debugging data have its name. */
static void name_main_program(search *wanted, tt_code_place *place)
{
    if (place->symbol && tt_after_prefix(place->symbol, "MAIN__")) {
        dwarf_getfuncs(&wanted->unit, note_if_main_program, place, 0);
    }
}

static void find_source(search *wanted, tt_code_place *place)
{
    Dwarf_Line *entry = place->symbol && place->in_symbol == 0 ? first_line_at(wanted) : NULL;
    Dwarf_Die calls[DEEPEST_INLINING];
    int depth = entry ? 0 : find_inlined_calls(wanted, calls);
    entry = entry ? entry : dwarf_getsrc_die(&wanted->unit, wanted->address);
    const char *file = dwarf_linesrc(entry, NULL, NULL);
    int line = 0;
    dwarf_lineno(entry, &line);
    for (; depth > 0 && file && is_system_header(file); depth--) {
        file = file_of_call(wanted, &calls[depth - 1]);
        line = (int)number_in(&calls[depth - 1], DW_AT_call_line);
    }
    place->inlined = depth > 0 ? symbol_of_call(&calls[depth - 1]) : NULL;
    if (file && line > 0) {
        place->file = basename(file);
        place->line = line;
    }
}

void tt_find_sources(tt_code_place *places, int64_t count)
{
    static tt_lock lock;
    tt_lock_take(&lock);
    search wanted = {0};
    for (int64_t i = 0; i < count; i++) {
        tt_code_place *place = &places[i];
        if (i == 0 || place->path != places[i - 1].path) {
            wanted = (search){.dwarf = place->path ? dwarf_of(place->path) : NULL};
        }
        wanted.address = place->in_object;
        wanted.has_unit = wanted.dwarf && find_unit(&wanted);
        if (wanted.has_unit) {
            find_source(&wanted, place);
            name_main_program(&wanted, place);
        }
    }
    tt_lock_release(&lock);
}

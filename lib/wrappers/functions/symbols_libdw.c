/* Each module's table is copied and sorted once, since libdw's own look-up reads all of it every time. */
#include "symbols.h"

#include "base/lock.h"
#include "names.h"
#include "profile/paths.h"

#include <elfutils/libdwfl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Dwarf_Addr start;
    Dwarf_Addr end;
    TT_LIST(tt_symbol) symbols; /* by address */
} module;

typedef struct {
    Dwfl *session;
    Dwarf_Addr address;
} reading;

/* The standard finder of debug files would ask a debuginfod server, from every rank. */
static const Dwfl_Callbacks local_files = {.find_elf = dwfl_linux_proc_find_elf,
                                           .find_debuginfo = dwfl_build_id_find_debuginfo};

static tt_lock lock;
static tt_arena arena;
static TT_LIST(module) modules;

static int compare_addresses(const void *first, const void *second)
{
    return TT_COMPARE(((const tt_symbol *)first)->address, ((const tt_symbol *)second)->address);
}

static void copy_symbols(tt_arena *memory, Dwfl_Module *source, module *copy)
{
    const char *file = NULL;
    int count = dwfl_module_getsymtab(source);
    for (int i = 0; i < count; i++) {
        GElf_Sym entry;
        GElf_Addr address = 0;
        const char *name = dwfl_module_getsym_info(source, i, &entry, &address, NULL, NULL, NULL);
        if (name && GELF_ST_TYPE(entry.st_info) == STT_FILE) {
            file = *name ? tt_copy_text(memory, name) : NULL; /* its static functions follow it */
        } else if (name && GELF_ST_TYPE(entry.st_info) == STT_FUNC && entry.st_value != 0 &&
                   !tt_is_compilers_clone(name)) {
            bool is_static = GELF_ST_BIND(entry.st_info) == STB_LOCAL;
            *TT_PUSH(memory, &copy->symbols) =
                (tt_symbol){address, tt_copy_text(memory, name), is_static ? file : NULL, false};
        }
    }
}

static void mark_namesakes(tt_arena *memory, module *read)
{
    tt_arena scratch = tt_arena_scratch(memory);
    tt_paths names = {0};
    tt_symbol **first_with_name = TT_NEW(&scratch, tt_symbol *, read->symbols.count);
    TT_EACH (tt_symbol, symbol, read->symbols) {
        int64_t index = tt_paths_add(&scratch, &names, TT_NONE, tt_source_name(&scratch, symbol->name));
        if (!first_with_name[index]) {
            first_with_name[index] = symbol;
        } else if (first_with_name[index]->address != symbol->address) {
            first_with_name[index]->has_namesake = true;
            symbol->has_namesake = true;
        }
    }
    tt_arena_free(&scratch);
}

static void read_module(tt_arena *memory, void *context)
{
    const reading *job = context;
    Dwfl_Module *source = dwfl_addrmodule(job->session, job->address);
    if (!source) {
        return;
    }
    module read = {0};
    dwfl_module_info(source, NULL, &read.start, &read.end, NULL, NULL, NULL, NULL);
    copy_symbols(memory, source, &read);
    if (read.symbols.count > 0) {
        qsort(read.symbols.items, (size_t)read.symbols.count, sizeof(tt_symbol), compare_addresses);
        mark_namesakes(memory, &read);
    }
    *TT_PUSH(memory, &modules) = read;
}

/* A new session each time also finds a library that was loaded since the last. */
static void load_module(uintptr_t address)
{
    Dwfl *session = dwfl_begin(&local_files);
    if (session && dwfl_linux_proc_report(session, getpid()) == 0 &&
        dwfl_report_end(session, NULL, NULL) == 0) {
        tt_arena_run(&arena, read_module, &(reading){session, address});
    }
    dwfl_end(session);
}

static const module *known_module(uintptr_t address)
{
    TT_EACH (const module, known, modules) {
        if (known->start <= address && address < known->end) {
            return known;
        }
    }
    return NULL;
}

const tt_symbol *tt_symbol_at(uintptr_t address)
{
    tt_lock_take(&lock);
    if (!known_module(address)) {
        load_module(address);
    }
    const module *holder = known_module(address);
    const tt_symbol *symbol = NULL;
    if (holder && holder->symbols.count > 0) {
        symbol = bsearch(&(tt_symbol){.address = address}, holder->symbols.items,
                         (size_t)holder->symbols.count, sizeof *symbol, compare_addresses);
    }
    tt_lock_release(&lock);
    return symbol;
}

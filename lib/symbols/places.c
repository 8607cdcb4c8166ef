#include "symbols/places.h"

#include "base/file.h"
#include "base/lock.h"
#include "symbols/elf_file.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    READ_BYTES = 4096
};

/* A line of /proc/self/maps. */
typedef struct {
    uintptr_t start;
    uintptr_t end;
    uintptr_t offset;
    char *name;
} mapping;

static char *read_mappings(tt_arena *arena)
{
    tt_out text = tt_out_to_memory(arena);
    int descriptor = tt_open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        for (ssize_t size; (size = read(descriptor, tt_out_room(&text, READ_BYTES), READ_BYTES)) > 0;) {
            text.used += (size_t)size;
        }
        close(descriptor);
    }
    return tt_out_string(&text);
}

static uintptr_t hexadecimal(const char *text)
{
    uintptr_t value = 0;
    for (; (*text >= '0' && *text <= '9') || (*text >= 'a' && *text <= 'f'); text++) {
        value = value << 4 | (uintptr_t)(*text <= '9' ? *text - '0' : *text - 'a' + 10);
    }
    return value;
}

static char *next_word(char *text)
{
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

/* A line is "start-end permissions offset device inode name". */
static uintptr_t end_of_mapping(const char *line)
{
    const char *dash = strchr(line, '-');
    return dash ? hexadecimal(dash + 1) : 0;
}

static mapping parse_mapping(char *line)
{
    char *offset = next_word(next_word(line));
    return (mapping){hexadecimal(line), end_of_mapping(line), hexadecimal(offset),
                     next_word(next_word(next_word(offset)))};
}

/* The link still leads to a program that has been rebuilt since the job started. */
static const char *path_of(tt_arena *arena, const char *mapped_name)
{
    static const char own_program[] = "/proc/self/exe";
    char *program = TT_NEW(arena, char, PATH_MAX);
    if (readlink(own_program, program, PATH_MAX - 1) > 0 && strcmp(program, mapped_name) == 0) {
        return own_program;
    }
    return mapped_name[0] == '/' ? mapped_name : NULL;
}

static const char *object_of(tt_arena *arena, const char *mapped_name)
{
    char *object = tt_copy_text(arena, basename(mapped_name));
    char *remark = strstr(object, " (deleted)");
    if (remark) {
        *remark = '\0';
    }
    return object;
}

/* Of a function's aliases, its users know the one with the fewest underscores in front. */
static bool is_plainer(const char *name, const char *other)
{
    int order = TT_COMPARE(strspn(name, "_"), strspn(other, "_"));
    return (order ? order : strcmp(name, other)) < 0;
}

static tt_code_place *first_from(tt_code_place *first, tt_code_place *end, uintptr_t in_object)
{
    while (first < end) {
        tt_code_place *middle = first + (end - first) / 2;
        if (middle->in_object < in_object) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static void name_places(tt_arena *arena, tt_elf_symbols symbols, tt_code_place *first, tt_code_place *end)
{
    for (size_t i = 0; i < symbols.count; i++) {
        const ElfW(Sym) *symbol = &symbols.items[i];
        if (ELF64_ST_TYPE(symbol->st_info) != STT_FUNC || symbol->st_name >= symbols.names_size) {
            continue;
        }
        const char *name = symbols.names + symbol->st_name;
        char *copy = NULL;
        for (tt_code_place *place = first_from(first, end, symbol->st_value);
             place < end && place->in_object - symbol->st_value < symbol->st_size; place++) {
            if (*name && (!place->symbol || is_plainer(name, place->symbol))) {
                copy = copy ? copy : tt_copy_text(arena, name);
                copy[strcspn(copy, "@")] = '\0'; /* a version follows */
                place->symbol = copy;
                place->in_symbol = place->in_object - symbol->st_value;
            }
        }
    }
}

static void place_in_mapping(tt_arena *arena, const mapping *mapped, tt_code_place *first, tt_code_place *end)
{
    const char *path = path_of(arena, mapped->name);
    const char *object = object_of(arena, mapped->name);
    tt_elf_file file = path ? tt_elf_open(path) : (tt_elf_file){0};
    uintptr_t start_in_object = tt_elf_address(file, first->address - mapped->start + mapped->offset);
    for (tt_code_place *place = first; place < end; place++) {
        place->path = path;
        place->object = object;
        place->in_object = start_in_object + (place->address - first->address);
    }
    tt_elf_symbols symbols = tt_elf_symbols_of(file, SHT_SYMTAB);
    tt_elf_file debug_file = symbols.count > 0 ? (tt_elf_file){0} : tt_elf_open_debug_file(file);
    symbols = symbols.count > 0 ? symbols : tt_elf_symbols_of(debug_file, SHT_SYMTAB);
    symbols = symbols.count > 0 ? symbols : tt_elf_symbols_of(file, SHT_DYNSYM);
    name_places(arena, symbols, first, end);
    tt_elf_close(debug_file);
    tt_elf_close(file);
}

static void find_in_mappings(tt_arena *arena, char *mappings, tt_code_place *places, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        places[i] = (tt_code_place){.address = places[i].address, .object = ""};
    }
    int64_t next = 0;
    for (char *rest = mappings; rest && *rest && next < count;) {
        char *line = strsep(&rest, "\n");
        if (end_of_mapping(line) <= places[next].address) {
            continue; /* nearly all lines, so they are not parsed */
        }
        mapping mapped = parse_mapping(line);
        while (next < count && places[next].address < mapped.start) {
            next++;
        }
        int64_t first = next;
        while (next < count && places[next].address < mapped.end) {
            next++;
        }
        if (next > first) {
            place_in_mapping(arena, &mapped, places + first, places + next);
        }
    }
}

void tt_find_symbols(tt_arena *arena, tt_code_place *places, int64_t count)
{
    find_in_mappings(arena, count > 0 ? read_mappings(arena) : NULL, places, count);
}

static int count_loads(struct dl_phdr_info *object, size_t size, void *changes)
{
    (void)size;
    *(uint64_t *)changes = object->dlpi_adds + object->dlpi_subs;
    return 1;
}

/* The kernel takes most of a millisecond to list an MPI program's mappings, so the list is kept until the
 * loader changes them. The arena is not used under the lock, since it may leave by a jump. */
static char *recent_mappings(tt_arena *arena)
{
    static tt_lock lock;
    static char *kept;
    static uint64_t kept_after;
    uint64_t changes = 0;
    dl_iterate_phdr(count_loads, &changes);
    tt_lock_take(&lock);
    char *text = kept && kept_after == changes ? tt_try_alloc(arena, strlen(kept) + 1, 1) : NULL;
    if (text) {
        stpcpy(text, kept);
    }
    tt_lock_release(&lock);
    if (!text) {
        text = read_mappings(arena);
        tt_lock_take(&lock);
        free(kept);
        kept = *text ? strdup(text) : NULL;
        kept_after = changes;
        tt_lock_release(&lock);
    }
    return text;
}

void tt_find_loaded_symbols(tt_arena *arena, tt_code_place *places, int64_t count)
{
    find_in_mappings(arena, recent_mappings(arena), places, count);
}

tt_code_place tt_place_of_code(tt_arena *arena, const void *code)
{
    tt_code_place place = {.address = (uintptr_t)code};
    tt_find_loaded_symbols(arena, &place, 1);
    tt_find_sources(&place, 1);
    return place;
}

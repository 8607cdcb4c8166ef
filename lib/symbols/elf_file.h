/* The symbol table of a program or library. libdw takes heap memory, so it cannot name the hot spots of a
 * dying job; this is async-signal-safe. */
#ifndef TT_SYMBOLS_ELF_FILE_H
#define TT_SYMBOLS_ELF_FILE_H

#include "base/arena.h"

#include <link.h>

/* {0} is an empty one, on which all calls work. */
typedef struct tt_elf_file {
    const char *bytes;
    size_t size;
} tt_elf_file;

typedef struct tt_elf_symbols {
    const ElfW(Sym) * items;
    size_t count;
    const char *names;
    size_t names_size;
} tt_elf_symbols;

/* Empty unless the path holds an object of this machine's word size. */
tt_elf_file tt_elf_open(const char *path);
void tt_elf_close(tt_elf_file file);

bool tt_elf_has_segment(tt_elf_file file, uint32_t type);

/* The address that the linker gave to a place in the file. */
uintptr_t tt_elf_address(tt_elf_file file, uintptr_t offset);

/* `type` is SHT_SYMTAB or SHT_DYNSYM. */
tt_elf_symbols tt_elf_symbols_of(tt_elf_file file, uint32_t type);

/* The file into which a distribution has moved a stripped object's symbols. */
tt_elf_file tt_elf_open_debug_file(tt_elf_file file);

#endif

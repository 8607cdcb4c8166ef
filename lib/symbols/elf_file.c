#include "symbols/elf_file.h"

#include "base/file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BUILD_ID_BYTES = 20
};

/* Null unless the file holds all of it. */
static const void *part(tt_elf_file file, uint64_t offset, uint64_t size)
{
    return file.bytes && offset <= file.size && size <= file.size - offset ? file.bytes + offset : NULL;
}

tt_elf_file tt_elf_open(const char *path)
{
    int descriptor = tt_open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return (tt_elf_file){0};
    }
    struct stat status;
    void *bytes = fstat(descriptor, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                      : MAP_FAILED;
    close(descriptor);
    tt_elf_file file = bytes == MAP_FAILED ? (tt_elf_file){0} : (tt_elf_file){bytes, (size_t)status.st_size};
    const ElfW(Ehdr) *header = part(file, 0, sizeof *header);
    if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_ehsize != sizeof *header) {
        tt_elf_close(file);
        return (tt_elf_file){0};
    }
    return file;
}

void tt_elf_close(tt_elf_file file)
{
    if (file.bytes) {
        munmap((void *)file.bytes, file.size);
    }
}

static const ElfW(Phdr) * segment_at(tt_elf_file file, size_t index)
{
    const ElfW(Ehdr) *header = part(file, 0, sizeof *header);
    return header && index < header->e_phnum
               ? part(file, header->e_phoff + index * sizeof(ElfW(Phdr)), sizeof(ElfW(Phdr)))
               : NULL;
}

static const ElfW(Shdr) * section_at(tt_elf_file file, size_t index)
{
    const ElfW(Ehdr) *header = part(file, 0, sizeof *header);
    return header && index < header->e_shnum
               ? part(file, header->e_shoff + index * sizeof(ElfW(Shdr)), sizeof(ElfW(Shdr)))
               : NULL;
}

bool tt_elf_has_segment(tt_elf_file file, uint32_t type)
{
    const ElfW(Phdr) *segment = NULL;
    for (size_t i = 0; (segment = segment_at(file, i)) && segment->p_type != type; i++) {
    }
    return segment != NULL;
}

uintptr_t tt_elf_address(tt_elf_file file, uintptr_t offset)
{
    const ElfW(Phdr) *segment = NULL;
    for (size_t i = 0; (segment = segment_at(file, i)); i++) {
        if (segment->p_type == PT_LOAD && offset - segment->p_offset < segment->p_filesz) {
            return offset - segment->p_offset + segment->p_vaddr;
        }
    }
    return offset;
}

tt_elf_symbols tt_elf_symbols_of(tt_elf_file file, uint32_t type)
{
    const ElfW(Shdr) *table = NULL;
    for (size_t i = 0; (table = section_at(file, i)) && table->sh_type != type; i++) {
    }
    const ElfW(Shdr) *strings = table ? section_at(file, table->sh_link) : NULL;
    const void *items = strings ? part(file, table->sh_offset, table->sh_size) : NULL;
    const char *names = items ? part(file, strings->sh_offset, strings->sh_size) : NULL;
    if (!names || strings->sh_size == 0 || names[strings->sh_size - 1] != '\0') {
        return (tt_elf_symbols){0};
    }
    return (tt_elf_symbols){items, table->sh_size / sizeof(ElfW(Sym)), names, strings->sh_size};
}

static const unsigned char *build_id(tt_elf_file file)
{
    const ElfW(Shdr) *section = NULL;
    for (size_t i = 0; (section = section_at(file, i)); i++) {
        const struct {
            ElfW(Nhdr) head;
            char owner[sizeof ELF_NOTE_GNU];
            unsigned char id[BUILD_ID_BYTES];
        } *note = section->sh_type == SHT_NOTE ? part(file, section->sh_offset, sizeof *note) : NULL;
        if (note && note->head.n_type == NT_GNU_BUILD_ID && note->head.n_descsz == BUILD_ID_BYTES) {
            return note->id;
        }
    }
    return NULL;
}

tt_elf_file tt_elf_open_debug_file(tt_elf_file file)
{
    static const char folder[] = "/usr/lib/debug/.build-id/";
    const unsigned char *id = build_id(file);
    if (!id) {
        return (tt_elf_file){0};
    }
    char path[sizeof folder + (size_t)2 * BUILD_ID_BYTES + sizeof "/.debug"];
    char *at = stpcpy(path, folder);
    for (int i = 0; i < BUILD_ID_BYTES; i++) {
        *at++ = "0123456789abcdef"[id[i] >> 4];
        *at++ = "0123456789abcdef"[id[i] & 15];
        at = stpcpy(at, i == 0 ? "/" : "");
    }
    stpcpy(at, ".debug");
    return tt_elf_open(path);
}

#include "tapenade/reader.h"

#include "base/out.h"

#include <ticktree/ticktree.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

bool tt_tapenade_reject(tt_tapenade_reader *reader, const char *reason)
{
    reader->error = tt_format(reader->arena, "offset %" PRId64 ": %s", reader->offset, reason);
    return false;
}

static bool read_bytes(tt_tapenade_reader *reader, void *bytes, size_t size, const char *what, bool may_end)
{
    reader->offset = reader->next_offset;
    size_t got = fread(bytes, 1, size, reader->file);
    reader->next_offset += (int64_t)got;
    if (got == size) {
        return true;
    }
    if (ferror(reader->file)) {
        return tt_tapenade_reject(reader, strerror(errno));
    }
    if (got == 0 && may_end) {
        return false;
    }
    return tt_tapenade_reject(
        reader,
        tt_format(reader->arena, "the log is cut short: %s has %zu of its %zu bytes", what, got, size));
}

static const char *spell_name(tt_arena *arena, const char *bytes, size_t length)
{
    tt_out name = tt_out_to_memory(arena);
    for (size_t i = 0; i < length; i++) {
        if (bytes[i]) {
            tt_out_char(&name, bytes[i]);
        } else {
            tt_out_text(&name, "\\x00");
        }
    }
    return tt_out_string(&name);
}

static bool read_name(tt_tapenade_reader *reader, uint32_t entry)
{
    tt_arena *arena = reader->arena;
    uint32_t id = 0;
    uint32_t length = 0;
    char bytes[TICKTREE_MAX_NAME];
    if (!read_bytes(reader, &id, sizeof id, "the id of a name", false) ||
        !read_bytes(reader, &length, sizeof length, "the length of a name", false)) {
        return false;
    }
    if (length > sizeof bytes) {
        return tt_tapenade_reject(reader, tt_format(arena,
                                                    "a name of %" PRIu32
                                                    " bytes is past the limit of %d; is this a Tapenade log?",
                                                    length, TICKTREE_MAX_NAME));
    }
    if (!read_bytes(reader, bytes, length, "a name", false)) {
        return false;
    }
    int64_t name = tt_paths_add(arena, &reader->names, TT_NONE, spell_name(arena, bytes, length));
    *TT_PUSH(arena, &reader->ids) = (tt_tapenade_id){id, entry, name};
    return true;
}

static int by_id(const void *a, const void *b)
{
    return TT_COMPARE(((const tt_tapenade_id *)a)->id, ((const tt_tapenade_id *)b)->id);
}

/* Where an id repeats, its last entry wins. */
static void index_ids(tt_tapenade_reader *reader)
{
    tt_tapenade_id *ids = reader->ids.items;
    qsort(ids, (size_t)reader->ids.count, sizeof *ids, by_id);
    int64_t kept = 0;
    for (int64_t i = 0; i < reader->ids.count; i++) {
        if (kept == 0 || ids[kept - 1].id != ids[i].id) {
            ids[kept++] = ids[i];
        } else if (ids[i].entry > ids[kept - 1].entry) {
            ids[kept - 1] = ids[i];
        }
    }
    reader->ids.count = kept;
}

tt_tapenade_reader tt_tapenade_open(tt_arena *arena, FILE *file)
{
    tt_tapenade_reader reader = {.arena = arena, .file = file};
    TT_RESERVE(arena, &reader.ids, 1); /* qsort and bsearch take no null array */
    uint32_t count = 0;
    bool is_sound = read_bytes(&reader, &count, sizeof count, "the count of names", false);
    if (is_sound && count > TICKTREE_MAX_PATHS) {
        is_sound = tt_tapenade_reject(
            &reader, tt_format(arena, "%" PRIu32 " names are past the limit of %d; is this a Tapenade log?",
                               count, TICKTREE_MAX_PATHS));
    }
    for (uint32_t entry = 0; is_sound && entry < count; entry++) {
        is_sound = read_name(&reader, entry);
    }
    index_ids(&reader);
    return reader;
}

bool tt_tapenade_next(tt_tapenade_reader *reader, tt_tapenade_event *event)
{
    if (reader->error || !read_bytes(reader, event, sizeof *event, "an event", true)) {
        return false;
    }
    tt_tapenade_id wanted = {.id = event->id};
    const tt_tapenade_id *found =
        bsearch(&wanted, reader->ids.items, (size_t)reader->ids.count, sizeof wanted, by_id);
    if (!found) {
        return tt_tapenade_reject(
            reader, tt_format(reader->arena, "the id %" PRIu32 " is not in the table of names", wanted.id));
    }
    event->id = (uint32_t)found->name;
    return true;
}

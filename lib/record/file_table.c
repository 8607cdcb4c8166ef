#include "record/file_table.h"

#include "base/hash.h"
#include "base/text.h"
#include "record/clock.h"
#include "record/node.h"

enum {
    CAPACITY = 1 << 14,
    SLOTS = 2 * CAPACITY,
    NAME_BYTES = 128 * CAPACITY,
    MOST_IN_PROFILE = 1024,
    POWERS = 64
};

/* Entries are only added. Two threads may add the same name, and the merge then adds the two up. */
static struct {
    _Atomic int64_t used;
    _Atomic int64_t name_bytes_used;
    _Atomic uint16_t slots[SLOTS]; /* 1 + an entry's index, by hash */
    tt_file entries[CAPACITY];
    char names[NAME_BYTES];
} table;

static tt_file overflow;
static _Atomic bool wrapped;

void tt_file_calls_are_wrapped(void)
{
    TT_SET(wrapped, true);
}

bool tt_file_calls_wrapped(void)
{
    return TT_GET(wrapped);
}

tt_file *tt_file_named(const char *name)
{
    size_t slot = tt_hash_text(name) % SLOTS;
    for (int taken; (taken = TT_GET(table.slots[slot])); slot = (slot + 1) % SLOTS) {
        if (strcmp(TT_GET(table.entries[taken - 1].name), name) == 0) {
            return &table.entries[taken - 1];
        }
    }
    int64_t size = (int64_t)strlen(name) + 1;
    int64_t offset = atomic_fetch_add(&table.name_bytes_used, size);
    int64_t index = atomic_fetch_add(&table.used, 1);
    if (index >= CAPACITY || offset + size > NAME_BYTES) {
        return &overflow;
    }
    memcpy(&table.names[offset], name, (size_t)size);
    TT_SET(table.entries[index].name, &table.names[offset]);
    TT_SET(table.slots[slot], (uint16_t)(index + 1));
    return &table.entries[index];
}

static int64_t entry_count(void)
{
    return tt_min(TT_GET(table.used), CAPACITY);
}

static void clear(tt_file *file)
{
    TT_SET(file->calls, 0);
    TT_SET(file->bytes_read, 0);
    TT_SET(file->bytes_written, 0);
    TT_SET(file->ticks, 0);
    TT_SET(file->early_ns, 0);
}

void tt_file_table_reset(void)
{
    for (int64_t i = 0; i < entry_count(); i++) {
        clear(&table.entries[i]);
    }
    clear(&overflow);
}

static tt_file_use use_of(const tt_file *file, const char *name)
{
    return (tt_file_use){
        .name = name,
        .calls = TT_GET(file->calls),
        .bytes_read = TT_GET(file->bytes_read),
        .bytes_written = TT_GET(file->bytes_written),
        .time = tt_ticks_to_ns(TT_GET(file->ticks)) + TT_GET(file->early_ns),
    };
}

static int power_of(const tt_file_use *use)
{
    return 63 - __builtin_clzll((uint64_t)use->time | 1);
}

/* How many files to keep of each power of two of the time. A handler cannot sort. */
static void allot_places(int64_t *places)
{
    for (int64_t i = 0; i < entry_count(); i++) {
        tt_file_use use = use_of(&table.entries[i], "");
        places[power_of(&use)] += use.calls > 0;
    }
    int64_t left = MOST_IN_PROFILE;
    for (int power = POWERS - 1; power >= 0; power--) {
        places[power] = tt_min(places[power], left);
        left -= places[power];
    }
}

void tt_file_table_capture(tt_arena *arena, tt_profile *profile)
{
    profile->io_wrapped = tt_file_calls_wrapped();
    if (!profile->io_wrapped) {
        return;
    }
    int64_t places[POWERS] = {0};
    allot_places(places);
    tt_file_use others = use_of(&overflow, TT_OTHER_FILES);
    for (int64_t i = 0; i < entry_count(); i++) {
        tt_file_use use = use_of(&table.entries[i], TT_GET(table.entries[i].name));
        if (use.name && use.calls > 0 && places[power_of(&use)]-- > 0) {
            use.name = tt_valid_utf8(arena, use.name);
            *TT_PUSH(arena, &profile->files) = use;
        } else {
            tt_file_use_add(&others, &use);
        }
    }
    if (others.calls > 0) {
        *TT_PUSH(arena, &profile->files) = others;
    }
}

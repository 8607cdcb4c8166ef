#include "wrappers/openmp/constructs.h"

#include "base/hash.h"
#include "base/out.h"
#include "runtime/runtime.h"
#include "symbols/places.h"
#include "symbols/source_names.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum {
    BUCKET_BITS = 10,
    LONGEST_FUNCTION = 1000
};

/* Entries are only added, so look-ups need no lock. */
typedef struct construct {
    const void *code;
    const struct construct *next;
    size_t length;
    char name[];
} construct;

typedef struct {
    const void *code;
    bool is_return_address;
    construct *made;
} naming;

static _Atomic(const construct *) buckets[1 << BUCKET_BITS];
static _Atomic bool has_seen_any;
static _Atomic bool is_off;
static int64_t loaded_at;

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

__attribute__((constructor)) static void at_load(void)
{
    loaded_at = now_ns();
}

bool tt_has_seen_construct(void)
{
    return TT_GET(has_seen_any);
}

/* The same on every rank, wherever the code was loaded. */
static const char *describe(tt_arena *arena, const naming *wanted)
{
    tt_code_place place = tt_place_of_code(arena, (const char *)wanted->code - wanted->is_return_address);
    if (!place.symbol) {
        return tt_format(arena, "omp parallel in %s+0x%" PRIxPTR, place.object, place.in_object);
    }
    const char *function = tt_readable_name(arena, place.symbol);
    if (place.file) {
        return tt_format(arena, "omp parallel in %.*s (%s:%d)", LONGEST_FUNCTION, function, place.file,
                         place.line);
    }
    const char *outlined = strstr(place.symbol, "._omp_fn.");
    if (outlined) {
        return tt_format(arena, "omp parallel in %.*s #%s", LONGEST_FUNCTION, function,
                         strrchr(outlined, '.') + 1);
    }
    return tt_format(arena, "omp parallel in %.*s+0x%" PRIxPTR, LONGEST_FUNCTION, function, place.in_symbol);
}

static void make_construct(tt_arena *scratch, void *context)
{
    naming *wanted = context;
    const char *name = describe(scratch, wanted);
    size_t length = strlen(name);
    wanted->made = malloc(sizeof(construct) + length + 1);
    if (wanted->made) {
        *wanted->made = (construct){wanted->code, NULL, length};
        memcpy(wanted->made->name, name, length + 1);
    }
}

/* Two threads may both add a construct, which does no harm: it has one name. */
static TT_NOINLINE const construct *add_construct(_Atomic(const construct *) *bucket, naming wanted)
{
    int saved_errno = errno;
    TT_SET(has_seen_any, true);
    /* A program with no timer of its own has been running in serial code since it was loaded. */
    TT_SET(is_off, !tt_teams_prepare(now_ns() - loaded_at));
    if (!TT_GET(is_off)) {
        tt_run_in_scratch(make_construct, &wanted);
    }
    if (wanted.made) {
        wanted.made->next = TT_GET(*bucket);
        while (!atomic_compare_exchange_weak(bucket, &wanted.made->next, wanted.made)) {
        }
    }
    errno = saved_errno;
    return wanted.made;
}

void tt_fork_construct(tt_team *team, const void *code, bool is_return_address)
{
    _Atomic(const construct *) *bucket = &buckets[(uintptr_t)code * TT_GOLDEN_RATIO >> (64 - BUCKET_BITS)];
    const construct *known = TT_GET(*bucket);
    while (known && known->code != code) {
        known = known->next;
    }
    if (TT_UNLIKELY(!known) && !TT_PEEK(is_off) && !tt_may_be_helper_tool()) {
        known = add_construct(bucket, (naming){code, is_return_address, NULL});
    }
    if (known) {
        tt_team_fork(team, known->name, known->length);
    } else {
        TT_SET(team->construct, NULL);
    }
}

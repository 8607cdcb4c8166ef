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

typedef struct {
    const void *code;
    bool is_return_address;
    const char *outer_function; /* only for code that does not tell its own */
} key;

/* Entries are only added, so look-ups need no lock. */
typedef struct construct {
    key key;
    const struct construct *next;
    const char *function; /* or null */
    size_t length;
    char name[]; /* and after it, the function's */
} construct;

static _Atomic(const construct *) buckets[1 << BUCKET_BITS];
static _Atomic bool has_seen_any;
static _Atomic bool is_off; /* or out of memory */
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

/* A fork that ends a team's body can be a jump, and then returns straight into LLVM's runtime. */
static bool is_in_runtime(const tt_code_place *place)
{
    return place->symbol && strncmp(place->symbol, "__kmp_", strlen("__kmp_")) == 0;
}

/* Before version 17, Clang numbers the bodies that it outlines, and does not name them. */
static const char *function_at(tt_arena *arena, const tt_code_place *place)
{
    const char *name =
        place->symbol && !is_in_runtime(place) ? tt_name_without_parameters(arena, place->symbol) : "";
    return *name ? tt_format(arena, "%.*s", LONGEST_FUNCTION, name) : NULL;
}

/* The same on every rank, wherever the code was loaded. */
static const char *describe(tt_arena *arena, const tt_code_place *place, const char *function, bool is_own)
{
    const char *where = function ? function : place->object;
    if (is_in_runtime(place)) {
        return tt_format(arena, "omp parallel in %s (nested)", where);
    }
    if (place->file) {
        return tt_format(arena, "omp parallel in %s (%s:%d)", where, place->file, place->line);
    }
    if (!is_own) {
        return tt_format(arena, "omp parallel in %s (at 0x%" PRIxPTR ")", where, place->in_object);
    }
    const char *outlined = strstr(place->symbol, "._omp_fn.");
    if (outlined) {
        return tt_format(arena, "omp parallel in %s #%s", where, strrchr(outlined, '.') + 1);
    }
    return tt_format(arena, "omp parallel in %s+0x%" PRIxPTR, where, place->in_symbol);
}

typedef struct {
    key wanted;
    construct *made;
} naming;

static void make_construct(tt_arena *scratch, void *context)
{
    naming *job = context;
    tt_code_place place =
        tt_place_of_code(scratch, (const char *)job->wanted.code - job->wanted.is_return_address);
    const char *own = function_at(scratch, &place);
    const char *name = describe(scratch, &place, own ? own : job->wanted.outer_function, own != NULL);
    size_t length = strlen(name);
    size_t function_size = own ? strlen(own) + 1 : 0;
    job->made = malloc(sizeof(construct) + length + 1 + function_size);
    if (job->made) {
        *job->made = (construct){job->wanted, NULL, job->wanted.outer_function, length};
        memcpy(job->made->name, name, length + 1);
        if (own) {
            job->made->function = memcpy(job->made->name + length + 1, own, function_size);
        }
    }
}

TT_INLINE _Atomic(const construct *) *bucket_of(key wanted)
{
    return &buckets[(uintptr_t)wanted.code * TT_GOLDEN_RATIO >> (64 - BUCKET_BITS)];
}

static const construct *find(key wanted)
{
    const construct *known = TT_GET(*bucket_of(wanted));
    while (known && (known->key.code != wanted.code || known->key.outer_function != wanted.outer_function)) {
        known = known->next;
    }
    return known;
}

/* Two threads may both add a construct, which does no harm: it has one name. */
static const construct *find_or_add(key wanted)
{
    const construct *known = find(wanted);
    naming job = {wanted, NULL};
    if (known || !tt_run_in_scratch(make_construct, &job) || !job.made) {
        return known;
    }
    job.made->next = TT_GET(*bucket_of(wanted));
    while (!atomic_compare_exchange_weak(bucket_of(wanted), &job.made->next, job.made)) {
    }
    return job.made;
}

/* Code with no name takes that of the function that forks it, which a stripped library may still export, or
 * of the construct round it. */
TT_INLINE const construct *identify(const tt_fork_site *site, const construct *(*look_up)(key))
{
    key of_caller = {site->return_address, true, NULL};
    key wanted = site->body ? (key){site->body, false, NULL} : of_caller;
    const construct *known = look_up(wanted);
    if (TT_LIKELY(!known || known->function)) {
        return known;
    }
    const construct *caller = site->body && site->return_address ? look_up(of_caller) : known;
    if (!caller) {
        return NULL;
    }
    wanted.outer_function = caller->function ? caller->function : site->outer_function;
    return look_up(wanted);
}

/* Naming it takes a while, which would pass for serial code if it were not made part of the fork. */
static TT_NOINLINE const char *fork_new_construct(tt_team *team, const tt_fork_site *site)
{
    int saved_errno = errno;
    TT_SET(has_seen_any, true);
    /* A program with no timer of its own has been running in serial code since it was loaded. */
    int64_t began = 0;
    const construct *known =
        tt_teams_prepare(now_ns() - loaded_at, &began) ? identify(site, find_or_add) : NULL;
    if (known) {
        tt_team_fork(team, known->name, known->length);
        tt_team_backdate(team, began);
    } else {
        TT_SET(is_off, true);
    }
    errno = saved_errno;
    return known ? known->function : NULL;
}

const char *tt_fork_construct(tt_team *team, const tt_fork_site *site)
{
    const construct *known = identify(site, find);
    if (TT_LIKELY(known != NULL)) {
        tt_team_fork(team, known->name, known->length);
        return known->function;
    }
    TT_SET(team->construct, NULL);
    return TT_PEEK(is_off) || tt_may_be_helper_tool() ? NULL : fork_new_construct(team, site);
}

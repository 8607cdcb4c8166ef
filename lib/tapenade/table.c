/* Chooses the stretch of the log, checks its events, and adds them up. */
#include "tapenade/table.h"

#include "profile/profile.h"
#include "tapenade/reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

enum {
    MAX_OPEN = 4000000
};

typedef enum {
    BEFORE_BRANCH,
    COUNTING,
    AFTER_BRANCH
} stage;

/* A routine or a snapshot that has begun. */
typedef struct {
    tt_tapenade_event begin;
    int64_t in_callees;
} open_item;

typedef struct {
    tt_arena *arena;
    tt_tapenade_request request;
    tt_tapenade_reader reader;
    tt_tapenade_table table;
    tt_tapenade_row *rows; /* by name; one without a name has had no event */
    TT_LIST(open_item) open;
    tt_tapenade_event latest; /* of those that were counted */

    stage stage;
    int64_t open_before_branch;
    uint32_t root;
    int64_t root_depth;

    int64_t later_calls;
    uint32_t first_later_call;
    bool met_unknown_kind;
    bool met_added_end;
} tabulation;

static const char *name_of(const tabulation *job, uint32_t id)
{
    return job->reader.names.list.items[id].name;
}

static const char *short_name(const tabulation *job, uint32_t id)
{
    return tt_short_name(job->arena, name_of(job, id));
}

static const char *suffix_of(const char *name)
{
    const char *underscore = strrchr(name, '_');
    return underscore ? underscore + 1 : name;
}

static bool starts_branch(const char *name)
{
    return strcmp(suffix_of(name), "b") == 0 || strcmp(suffix_of(name), "fwd") == 0;
}

/* Also what the original tool passes over: capitals, padding, and the second half of a split routine. */
static bool looks_adjoint(const char *name)
{
    static const char *const suffixes[] = {"b", "fwd", "bwd"};
    const char *suffix = suffix_of(name);
    size_t length = strcspn(suffix, " ");
    for (int64_t i = 0; i < TT_COUNT_OF(suffixes); i++) {
        if (length == strlen(suffixes[i]) && strncasecmp(suffix, suffixes[i], length) == 0) {
            return true;
        }
    }
    return false;
}

static bool opens(tt_tapenade_event event)
{
    return event.kind == TT_TAPENADE_BEGIN || event.kind == TT_TAPENADE_BEGIN_SNAPSHOT;
}

static bool closes(tt_tapenade_event event)
{
    return event.kind == TT_TAPENADE_END || event.kind == TT_TAPENADE_END_SNAPSHOT;
}

static const char *describe(const tabulation *job, tt_tapenade_event event)
{
    static const char *const kinds[] = {"", "BEGIN", "END", "ENDFWD", "BEGINSNAP", "ENDSNAP"};
    return tt_format(job->arena, "%s of \"%s\"", kinds[event.kind], short_name(job, event.id));
}

static void warn(tabulation *job, const char *text)
{
    *TT_PUSH(job->arena, &job->table.warnings) = text;
}

static void warn_once(tabulation *job, bool *was_said, const char *text)
{
    if (!*was_said) {
        *was_said = true;
        warn(job, tt_format(job->arena, "offset %" PRId64 ": %s", job->reader.offset, text));
    }
}

/* The original writer ends a routine that is open at the dump with a copy of its BEGIN's time and size, and
 * leaves its snapshots open. Such an END is moved to the latest time and size known. */
static void repair_added_end(tabulation *job, tt_tapenade_event *event)
{
    if (event->kind != TT_TAPENADE_END || event->time >= job->latest.time) {
        return;
    }
    for (int64_t depth = job->open.count; depth > 0; depth--) {
        tt_tapenade_event begin = job->open.items[depth - 1].begin;
        if (begin.kind != TT_TAPENADE_BEGIN) {
            continue;
        }
        if (begin.id == event->id && begin.time == event->time && begin.size == event->size) {
            job->open.count = depth;
            event->time = job->latest.time;
            event->size = job->latest.size;
            warn_once(job, &job->met_added_end,
                      "routines were still open when the log was written; they end at the event before this");
        }
        return;
    }
}

static bool check(tabulation *job, tt_tapenade_event event)
{
    tt_arena *arena = job->arena;
    const char *fault = NULL;
    if (event.time < job->latest.time) {
        fault = tt_format(arena,
                          "time runs backwards, from %" PRId64 " to %" PRId64
                          "; the original writer's 32-bit clock wraps so, and ticktree-tapenade's does not",
                          job->latest.time, event.time);
    } else if (opens(event) && job->open.count == MAX_OPEN) {
        fault = tt_format(arena, "%s is past the limit of %d open at once", describe(job, event), MAX_OPEN);
    } else if ((closes(event) || event.kind == TT_TAPENADE_END_FORWARD) && job->open.count == 0) {
        fault = tt_format(arena, "%s comes when nothing is open", describe(job, event));
    } else if (closes(event)) {
        tt_tapenade_event begin = job->open.items[job->open.count - 1].begin;
        if (begin.id != event.id || (begin.kind == TT_TAPENADE_BEGIN) != (event.kind == TT_TAPENADE_END)) {
            fault =
                tt_format(arena, "%s does not match the open %s", describe(job, event), describe(job, begin));
        }
    }
    return !fault || tt_tapenade_reject(&job->reader, fault);
}

static void add(tt_tapenade_row *row, tt_tapenade_column column, int64_t amount)
{
    row->cells[column] = tt_sum(row->cells[column], amount);
}

/* For an END, ENDFWD or ENDSNAP. */
static void add_interval(tabulation *job, tt_tapenade_event event)
{
    tt_tapenade_row *row = &job->rows[event.id];
    open_item top = job->open.items[job->open.count - 1];
    int64_t time = event.time - top.begin.time;
    int64_t size = (int32_t)(event.size - top.begin.size);
    if (event.kind == TT_TAPENADE_END_FORWARD) {
        add(row, TT_TAPENADE_TAPED_SIZE, size);
        add(row, TT_TAPENADE_FORWARD_TIME, time);
        return;
    }
    if (event.kind == TT_TAPENADE_END) {
        add(row, TT_TAPENADE_CALLS, 1);
        add(row, TT_TAPENADE_TOTAL_SIZE, size);
        add(row, TT_TAPENADE_TOTAL_TIME, job->request.with_callees ? time : time - top.in_callees);
    } else {
        add(row, TT_TAPENADE_SNAPSHOTS, 1);
        add(row, TT_TAPENADE_SNAPSHOT_SIZE, size);
        add(row, TT_TAPENADE_SNAPSHOT_TIME, time);
    }
    /* A snapshot is no callee, but what was called during it is one. */
    if (--job->open.count > 0) {
        job->open.items[job->open.count - 1].in_callees +=
            event.kind == TT_TAPENADE_END ? time : top.in_callees;
    }
}

static void count(tabulation *job, tt_tapenade_event event)
{
    repair_added_end(job, &event);
    if (!check(job, event)) {
        return;
    }
    job->latest = event;
    job->rows[event.id].name = name_of(job, event.id);
    if (opens(event)) {
        *TT_PUSH(job->arena, &job->open) = (open_item){event, 0};
    } else if (closes(event) || event.kind == TT_TAPENADE_END_FORWARD) {
        add_interval(job, event);
    } else if (event.kind != TT_TAPENADE_END_ORIGINAL) {
        warn_once(job, &job->met_unknown_kind, "an event of unknown kind; it and any others add nothing");
    }
}

static void pass_over(tabulation *job, tt_tapenade_event event)
{
    if (event.kind == TT_TAPENADE_BEGIN && looks_adjoint(name_of(job, event.id)) && job->later_calls++ == 0) {
        job->first_later_call = event.id;
    }
}

static void follow_branch(tabulation *job, tt_tapenade_event event)
{
    if (job->stage == BEFORE_BRANCH && starts_branch(name_of(job, event.id))) {
        job->stage = COUNTING;
        job->root = event.id;
        job->root_depth = 1;
        count(job, event);
    } else if (job->stage != COUNTING) {
        job->open_before_branch += opens(event) - closes(event);
        pass_over(job, event);
    } else if (closes(event) && job->open.count == 0 && job->open_before_branch > 0) {
        job->stage = AFTER_BRANCH; /* its first event was no BEGIN, so only its caller's END can end it */
    } else {
        count(job, event);
        if (event.id == job->root) {
            job->root_depth += (event.kind == TT_TAPENADE_BEGIN) - (event.kind == TT_TAPENADE_END);
        }
        job->stage = job->root_depth > 0 ? COUNTING : AFTER_BRANCH;
    }
}

static void warn_of_what_is_left_out(tabulation *job)
{
    tt_arena *arena = job->arena;
    if (!job->request.whole_log && job->stage == BEFORE_BRANCH) {
        warn(job, "no adjoint branch was found: no name ends in _b or _fwd, in lower case and without "
                  "blanks; --whole-log counts every event");
    } else if (job->later_calls > 0) {
        warn(job, tt_format(arena,
                            "the table covers the first adjoint branch, \"%s\", and leaves out %" PRId64
                            " other adjoint call%s, the first of \"%s\"; --whole-log counts every event",
                            short_name(job, job->root), job->later_calls, job->later_calls == 1 ? "" : "s",
                            short_name(job, job->first_later_call)));
    }
    if (job->open.count > 0) {
        warn(job,
             tt_format(arena,
                       "offset %" PRId64 ": the log ends after the %s without its end; what is still open "
                       "adds no call and no total time",
                       job->reader.offset, describe(job, job->open.items[job->open.count - 1].begin)));
    }
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const tt_tapenade_row *)a)->name, ((const tt_tapenade_row *)b)->name);
}

static void list_rows(tabulation *job)
{
    int64_t listed = 0;
    for (int64_t i = 0; i < job->reader.names.list.count; i++) {
        if (job->rows[i].name) {
            job->rows[listed++] = job->rows[i];
        }
    }
    qsort(job->rows, (size_t)listed, sizeof *job->rows, by_name);
    job->table.rows.items = job->rows;
    job->table.rows.count = listed;
}

tt_tapenade_table tt_tapenade_tabulate(tt_arena *arena, FILE *log, tt_tapenade_request request)
{
    tabulation job = {.arena = arena, .request = request, .reader = tt_tapenade_open(arena, log)};
    job.rows = TT_NEW(arena, tt_tapenade_row, job.reader.names.list.count);
    tt_tapenade_event event;
    while (tt_tapenade_next(&job.reader, &event)) {
        if (request.whole_log) {
            count(&job, event);
        } else {
            follow_branch(&job, event);
        }
    }
    if (job.reader.error) {
        return (tt_tapenade_table){.error = job.reader.error};
    }
    warn_of_what_is_left_out(&job);
    list_rows(&job);
    return job.table;
}

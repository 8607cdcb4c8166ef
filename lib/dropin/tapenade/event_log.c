#include "dropin/tapenade/event_log.h"

#include "dropin/dropin.h"

#include <inttypes.h>
#include <stdio.h>

/* The program's AD stack defines these. Without them the tape is taken to be empty. */
__attribute__((weak, visibility("default"))) extern long bigStackSize;
__attribute__((weak, visibility("default"))) int smallstacksize_(void);

enum {
    EVENTS_IN_BLOCK = 3000
};

typedef struct event_block {
    struct event_block *next;
    int count;
    tt_tapenade_event events[EVENTS_IN_BLOCK];
} event_block;

typedef struct thread_log {
    tt_lock lock; /* against a thread that writes the files */
    tt_arena arena;
    tt_paths names; /* a name's index is its id */
    TT_LIST(char) name_buffer;
    TT_LIST(tt_tapenade_event) open;
    event_block *first;
    event_block *last;
    int64_t origin;
    tt_tapenade_event latest;
    bool ran_out_of_memory;
    int thread_number;
    struct thread_log *next; /* by rising number */
} thread_log;

typedef struct {
    thread_log *log;
    tt_tapenade_kind kind;
    const char *name;
    size_t length;
} call;

static tt_lock logs_lock;
static thread_log *logs;
static TT_THREAD_LOCAL thread_log *my_log;

static uint32_t tape_size(void)
{
    uint32_t big = &bigStackSize ? (uint32_t)bigStackSize : 0;
    return big + (smallstacksize_ ? (uint32_t)smallstacksize_() : 0);
}

/* Never earlier than the event before, even if the clock steps back. */
static int64_t log_time(const thread_log *log)
{
    return tt_max(tt_clock_read() - log->origin, log->latest.time);
}

static tt_tapenade_event end_of(tt_tapenade_event begin, tt_tapenade_event now)
{
    now.id = begin.id;
    now.kind = begin.kind == TT_TAPENADE_BEGIN ? TT_TAPENADE_END : TT_TAPENADE_END_SNAPSHOT;
    return now;
}

static void append(thread_log *log, tt_tapenade_event event)
{
    if (!log->last || log->last->count == EVENTS_IN_BLOCK) {
        event_block *block = TT_NEW(&log->arena, event_block, 1);
        *(log->last ? &log->last->next : &log->first) = block;
        log->last = block;
    }
    log->last->events[log->last->count++] = event;
    log->latest = event;
}

static void close_down_to(thread_log *log, int64_t depth, tt_tapenade_event now)
{
    for (; log->open.count > depth; log->open.count--) {
        append(log, end_of(log->open.items[log->open.count - 1], now));
    }
}

static void close_item(thread_log *log, tt_tapenade_event end)
{
    for (int64_t depth = log->open.count - 1; depth >= 0; depth--) {
        tt_tapenade_event expected = end_of(log->open.items[depth], end);
        if (expected.id == end.id && expected.kind == end.kind) {
            close_down_to(log, depth, end);
            return;
        }
    }
}

static uint32_t id_of(thread_log *log, const char *name, size_t length)
{
    TT_RESERVE(&log->arena, &log->name_buffer, length < 256 ? 256 : TICKTREE_MAX_NAME + 1);
    char *terminated = memcpy(log->name_buffer.items, name, length);
    terminated[length] = '\0';
    int64_t id = tt_paths_find(&log->arena, &log->names, TT_NONE, terminated);
    if (id == TT_NONE) {
        id = tt_paths_add(&log->arena, &log->names, TT_NONE, tt_copy_text(&log->arena, terminated));
    }
    return (uint32_t)id;
}

static void log_call(tt_arena *arena, void *context)
{
    const call *made = context;
    thread_log *log = made->log;
    tt_tapenade_event event = {id_of(log, made->name, made->length), made->kind, 0, tape_size()};
    if (log->first) {
        event.time = log_time(log);
    } else {
        log->origin = tt_clock_read();
    }
    if (event.kind == TT_TAPENADE_BEGIN || event.kind == TT_TAPENADE_BEGIN_SNAPSHOT) {
        TT_RESERVE(arena, &log->open, log->open.count + 1);
        append(log, event);
        log->open.items[log->open.count++] = event;
    } else if (event.kind == TT_TAPENADE_END || event.kind == TT_TAPENADE_END_SNAPSHOT) {
        close_item(log, event);
    } else if (event.kind == TT_TAPENADE_END_ORIGINAL || log->open.count > 0) {
        append(log, event);
    }
}

static void change_log(thread_log *log, void (*change)(tt_arena *, void *), void *context)
{
    tt_lock_take(&log->lock);
    if (!log->ran_out_of_memory) {
        log->ran_out_of_memory = !tt_arena_run(&log->arena, change, context);
    }
    tt_lock_release(&log->lock);
}

static void close_all(tt_arena *arena, void *context)
{
    (void)arena;
    thread_log *log = context;
    close_down_to(log, 0, log->latest);
}

/* A thread that inherits the number of one that has ended also inherits its log. */
static thread_log *adopt_log(int thread_number)
{
    tt_lock_take(&logs_lock);
    thread_log **link = &logs;
    while (*link && (*link)->thread_number < thread_number) {
        link = &(*link)->next;
    }
    thread_log *log = *link;
    if (log && log->thread_number == thread_number) {
        change_log(log, close_all, log);
    } else if ((log = tt_pages_map(sizeof *log))) {
        log->thread_number = thread_number;
        log->next = *link;
        *link = log;
    }
    tt_lock_release(&logs_lock);
    return log;
}

void tt_tapenade_log(tt_tapenade_kind kind, const char *name, size_t length)
{
    int thread_number = tt_my_thread_number();
    if (thread_number < 0 || !name || length == 0 || length > TICKTREE_MAX_NAME) {
        return;
    }
    if (!my_log || my_log->thread_number != thread_number) {
        my_log = adopt_log(thread_number);
    }
    if (my_log) {
        change_log(my_log, log_call, &(call){my_log, kind, name, length});
    }
}

static void write_word(tt_out *out, uint32_t word)
{
    tt_out_bytes(out, &word, sizeof word);
}

static void write_log(tt_out *out, const void *context)
{
    const thread_log *log = context;
    tt_tapenade_event now = {.time = log_time(log), .size = log == my_log ? tape_size() : log->latest.size};
    write_word(out, (uint32_t)log->names.list.count);
    for (int64_t id = 0; id < log->names.list.count; id++) {
        const char *name = log->names.list.items[id].name;
        write_word(out, (uint32_t)id);
        write_word(out, (uint32_t)strlen(name));
        tt_out_text(out, name);
    }
    for (const event_block *block = log->first; block; block = block->next) {
        tt_out_bytes(out, block->events, (size_t)block->count * sizeof *block->events);
    }
    for (int64_t depth = log->open.count - 1; depth >= 0; depth--) {
        tt_tapenade_event end = end_of(log->open.items[depth], now);
        tt_out_bytes(out, &end, sizeof end);
    }
}

static void write_file(thread_log *log, bool is_first)
{
    const tt_identity *identity = tt_whoami();
    char rank[32] = "";
    char thread[32] = "";
    char path[96];
    if (identity->ranks > 1) {
        snprintf(rank, sizeof rank, ".%06" PRId64, identity->rank);
    }
    if (!is_first) {
        snprintf(thread, sizeof thread, ".thread%d", log->thread_number);
    }
    snprintf(path, sizeof path, "tapenade.prof%s%s", rank, thread);

    tt_lock_take(&log->lock);
    int error = tt_replace_file(path, write_log, log);
    bool is_partial = log->ran_out_of_memory;
    tt_lock_release(&log->lock);
    if (error) {
        tt_say("cannot write %s: %s", path, strerror(error));
    } else if (is_partial) {
        tt_say("%s lacks the later events, as memory ran out", path);
    }
}

void tt_tapenade_write_logs(void)
{
    if (!tt_ensure_started()) {
        return;
    }
    tt_lock_take(&logs_lock);
    if (!logs) {
        write_file(&(thread_log){0}, true);
    }
    for (thread_log *log = logs; log; log = log->next) {
        write_file(log, log == logs);
    }
    tt_lock_release(&logs_lock);
}

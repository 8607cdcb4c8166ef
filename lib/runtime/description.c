#include "runtime/description.h"

#include "base/file.h"
#include "base/lock.h"
#include "base/options.h"
#include "base/pairs.h"
#include "base/text.h"
#include "mpi/link.h"

#include <ticktree/ticktree.h>

#include <stdlib.h>

enum {
    KEY_SIZE = 64,
    VALUE_SIZE = 512,
    STATUS_SIZE = 8192,
    MOST_GATHERED = 8,
    PATIENCE_MS = 200
};

/* In fixed space, so that a label may be set any number of times. */
typedef struct {
    char key[KEY_SIZE];
    char value[VALUE_SIZE];
} entry;

static tt_lock lock;
static entry labels[TT_MOST_PAIRS];
static entry gathered[MOST_GATHERED];

/* Text that does not fit ends in "...", after a whole character. */
static void copy_bounded(char *into, size_t size, tt_span text)
{
    const char *ending = text.length < size ? "" : "...";
    size_t length = *ending ? size - sizeof "..." : text.length;
    while (*ending && length > 0 && ((unsigned char)text.bytes[length] & 0xC0) == 0x80) {
        length--;
    }
    stpcpy(mempcpy(into, text.bytes, length), ending);
}

static entry entry_of(tt_span key, tt_span value)
{
    entry made;
    copy_bounded(made.key, sizeof made.key, key);
    copy_bounded(made.value, sizeof made.value, value);
    return made;
}

static tt_span span_of(const char *text)
{
    return tt_span_without_blanks(text, strlen(text));
}

/* Returns false if the table is full. */
static bool store(entry *table, int64_t size, const char *key, const char *value)
{
    entry made = entry_of(span_of(key), span_of(value));
    tt_lock_take(&lock);
    int64_t at = 0;
    while (at < size && *table[at].key && strcmp(table[at].key, made.key) != 0) {
        at++;
    }
    if (at < size) {
        table[at] = made;
    }
    tt_lock_release(&lock);
    return at < size;
}

int tt_set_label(const char *key, const char *value)
{
    if (!key || !value || span_of(key).length == 0) {
        return TICKTREE_ERROR_ARGUMENT;
    }
    return store(labels, TT_COUNT_OF(labels), key, value) ? TICKTREE_OK : TICKTREE_ERROR_LIMIT;
}

static void note(const char *key, const char *value)
{
    if (value && *value) {
        store(gathered, TT_COUNT_OF(gathered), key, value);
    }
}

/* The outermost scheduler comes first: the job that Flux runs inside an allocation is no batch job. */
static const char *job_id(void)
{
    static const char *const variables[] = {"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "FLUX_JOB_ID"};
    for (int64_t i = 0; i < TT_COUNT_OF(variables); i++) {
        const char *id = getenv(variables[i]);
        if (id && *id) {
            return id;
        }
    }
    return NULL;
}

static const char *binding(tt_arena *arena)
{
    static const char heading[] = "\nCpus_allowed_list:";
    char *status = TT_NEW(arena, char, STATUS_SIZE);
    tt_read_file_head("/proc/thread-self/status", status, STATUS_SIZE);
    char *line = strstr(status, heading);
    return line ? strsep(&(char *){line + strlen(heading)}, "\n") : NULL;
}

/* As a shell would take it back. */
static void write_argument(tt_out *out, const char *argument)
{
    if (*argument && !strpbrk(argument, " \t\n\"'\\$`;&|<>()*?[]{}#~!")) {
        tt_out_text(out, argument);
        return;
    }
    tt_out_char(out, '\'');
    for (; *argument; argument++) {
        tt_out_text(out, *argument == '\'' ? "'\\''" : (char[]){*argument, '\0'});
    }
    tt_out_char(out, '\'');
}

static const char *command_line(tt_arena *arena)
{
    char arguments[2 * VALUE_SIZE];
    size_t length = tt_read_file_head("/proc/self/cmdline", arguments, sizeof arguments);
    tt_out line = tt_out_to_memory(arena);
    for (size_t at = 0; at < length; at += strlen(arguments + at) + 1) {
        write_argument(&line, arguments + at);
        tt_out_char(&line, ' ');
    }
    return tt_out_string(&line);
}

static void gather_process(tt_arena *arena, void *context)
{
    (void)context;
    static const char *const variables[] = {TT_FACT_THREADS, "OMP_PROC_BIND", "OMP_PLACES"};
    note(TT_FACT_COMMAND, command_line(arena));
    note(TT_FACT_JOB, job_id());
    for (int64_t i = 0; i < TT_COUNT_OF(variables); i++) {
        note(variables[i], getenv(variables[i]));
    }
    note(TT_FACT_BINDING, binding(arena));
}

void tt_describe_process(void)
{
    tt_run_in_scratch(gather_process, NULL);
}

/* The first clause names the library and its version. MPICH lines it up with tabs. */
static void gather_mpi(tt_arena *arena, void *context)
{
    (void)context;
    char *text = tt_mpi_library_version(arena);
    text[strcspn(text, ",\n")] = '\0';
    tt_out name = tt_out_to_memory(arena);
    char *rest = NULL;
    for (char *word = strtok_r(text, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        tt_out_text(&name, word);
        tt_out_char(&name, ' ');
    }
    note(TT_FACT_MPI, tt_out_string(&name));
}

void tt_describe_mpi(void)
{
    tt_run_in_scratch(gather_mpi, NULL);
}

static void add_fact(tt_arena *arena, tt_facts *facts, const entry *from, bool overrules)
{
    tt_fact fact = {tt_valid_utf8(arena, tt_copy_text(arena, from->key)),
                    tt_valid_utf8(arena, tt_copy_text(arena, from->value))};
    tt_fact *same = tt_find_fact(facts, fact.key);
    if (!same) {
        *TT_PUSH(arena, facts) = fact;
    } else if (overrules) {
        *same = fact;
    }
}

static void add_stored_facts(tt_arena *arena, void *facts)
{
    for (int64_t i = 0; i < TT_COUNT_OF(labels) && *labels[i].key; i++) {
        add_fact(arena, facts, &labels[i], true);
    }
    for (int64_t i = 0; i < TT_COUNT_OF(gathered) && *gathered[i].key; i++) {
        add_fact(arena, facts, &gathered[i], false);
    }
}

tt_facts tt_description(tt_arena *arena)
{
    tt_facts facts = {0};
    tt_span key;
    tt_span value;
    for (const char *text = tt_option_text(TT_OPTION_LABELS); tt_next_pair(&text, &key, &value);) {
        entry label = entry_of(key, value);
        add_fact(arena, &facts, &label, true);
    }
    if (tt_lock_try(&lock, PATIENCE_MS)) {
        tt_arena_run(arena, add_stored_facts, &facts);
        tt_lock_release(&lock);
    }
    return facts;
}

/* Reads data.papi: a count, then one event a line. People add titles, remarks and separators, so:
 *   - what comes before the count is a title;
 *   - a line's first word is an event, and a later word only if it is spelt like one;
 *   - "#", "!" and "(" start a remark. */
#include "dropin/mitgcm/mitgcm.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define FILE_NAME "data.papi"
#define ALL_EVENTS "the events in " FILE_NAME

enum {
    LARGEST_FILE = 65536
};

typedef struct {
    int thid;
    bool counting;
    int64_t count; /* as the file states it, or TT_NONE */
    bool past_title;
    TT_LIST(const char *) events;
} event_file;

/* The model's error unit is seldom read, so the summary says it too. */
static void complain(const event_file *file, const char *subject, const char *problem)
{
    tt_mitgcm_warn(file->thid, "%.200s cannot be counted: %s", subject, problem);
    tt_leave_note(TT_NOTE_COUNTER_UNAVAILABLE, subject, problem);
}

/* Returns null if there is nothing to read. */
static char *read_text(tt_arena *arena, const event_file *file)
{
    char *text = TT_NEW(arena, char, LARGEST_FILE + 2);
    FILE *stream = fopen(FILE_NAME, "re");
    if (!stream) {
        if (errno != ENOENT) {
            complain(file, ALL_EVENTS, strerror(errno));
        }
        return NULL;
    }
    size_t size = fread(text, 1, LARGEST_FILE + 1, stream);
    const char *problem = ferror(stream) ? strerror(errno) : NULL;
    fclose(stream);
    if (size > LARGEST_FILE) {
        problem = "the file is larger than 64 KiB; it should hold a count, then one event a line";
    } else if (strlen(text) != size) {
        problem = "the file is not plain text; save it as ASCII or UTF-8";
    }
    if (problem) {
        complain(file, ALL_EVENTS, problem);
        return NULL;
    }
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    return strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0 ? text + strlen(byte_order_mark)
                                                                        : text;
}

/* "2", "+2" or "2.0"; else TT_NONE. */
static int64_t count_in(const char *word)
{
    char *end = NULL;
    long long count = strtoll(word, &end, 10);
    if (end != word && *end == '.') {
        end += 1 + strspn(end + 1, "0");
    }
    return *end || count < 0 ? TT_NONE : count;
}

static bool is_spelt_like_event(const char *word)
{
    const char *joint = strpbrk(word, "_:");
    return joint && joint[1];
}

static void read_line(tt_arena *arena, event_file *file, char *line)
{
    static const char separators[] = " \t\f,;|\"'\xC2\xA0"; /* the last two bytes: a no-break space */
    line[strcspn(line, "#!(")] = '\0';
    char *rest = NULL;
    char *word = strtok_r(line, separators, &rest);
    if (!word) {
        return;
    }
    if (!file->past_title && count_in(word) != TT_NONE) {
        file->count = count_in(word);
        file->events.count = 0;
    } else {
        *TT_PUSH(arena, &file->events) = word;
        file->past_title |= file->count != TT_NONE && is_spelt_like_event(word);
    }
    while ((word = strtok_r(NULL, separators, &rest))) {
        if (is_spelt_like_event(word)) {
            *TT_PUSH(arena, &file->events) = word;
        }
    }
}

/* As in MITgcm, a smaller count switches the last events off. */
static void apply_count(event_file *file)
{
    long long stated = file->count;
    long long listed = file->events.count;
    if (listed == 0 && stated != 0) {
        complain(file, ALL_EVENTS, "the file lists none; it should hold a count, then one event a line");
    } else if (stated > listed) {
        tt_mitgcm_warn(file->thid, FILE_NAME ": its count is %lld, but it lists %lld after it", stated,
                       listed);
    } else if (stated != TT_NONE && stated < listed) {
        tt_mitgcm_warn(file->thid,
                       FILE_NAME ": its count is %lld, so \"%.200s\" and what follows are not counted",
                       stated, file->events.items[stated]);
        file->events.count = stated;
    }
}

static void request_event(event_file *file, const char *event)
{
    if (strcasecmp(event, "PAPI_FLOPS") == 0 || strcasecmp(event, "PAPI_IPS") == 0) {
        complain(file, event, "it is a rate, not an event; list PAPI_FP_OPS or PAPI_TOT_INS in " FILE_NAME);
    } else {
        file->counting |= tt_counters_request(event);
    }
}

static void read_and_request(tt_arena *arena, void *context)
{
    event_file *file = context;
    char *text = read_text(arena, file);
    if (!text) {
        return;
    }
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        read_line(arena, file, line);
    }
    apply_count(file);
    for (int64_t i = 0; i < file->events.count; i++) {
        request_event(file, file->events.items[i]);
    }
}

bool tt_mitgcm_request_events(int thid)
{
    event_file file = {.thid = thid, .count = TT_NONE};
    if (!tt_run_in_scratch(read_and_request, &file)) {
        tt_say("there is not enough memory to read " FILE_NAME);
    }
    return file.counting;
}

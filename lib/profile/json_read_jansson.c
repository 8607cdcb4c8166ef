/* Parses a file. jansson has the last word on what is JSON, since it says what is wrong and where. */
#include "base/file.h"
#include "profile/json_document.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static tt_json_parser *fast_parser;

void tt_use_fast_parser(tt_json_parser *parser)
{
    fast_parser = parser;
}

static int64_t span_of(json_t *value)
{
    int64_t span = 1;
    for (size_t i = 0; i < json_array_size(value); i++) {
        span += span_of(json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        span += span_of(json_object_iter_value(at));
    }
    return span;
}

static tt_json *flatten(json_t *value, tt_json *node);

static tt_json *flatten_members(json_t *object, tt_json *node)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        node->key = json_object_iter_key(at);
        node->key_length = (uint32_t)strlen(node->key);
        node = flatten(json_object_iter_value(at), node);
    }
    return node;
}

/* Returns the node after the value's last. */
static tt_json *flatten(json_t *value, tt_json *node)
{
    tt_json *next = node + 1;
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        node->type = TT_JSON_OBJECT;
        node->count = (int64_t)json_object_size(value);
        next = flatten_members(value, next);
        break;
    case JSON_ARRAY:
        node->type = TT_JSON_ARRAY;
        for (; (size_t)node->count < json_array_size(value); node->count++) {
            next = flatten(json_array_get(value, (size_t)node->count), next);
        }
        break;
    case JSON_STRING:
        node->type = TT_JSON_TEXT;
        node->text = json_string_value(value);
        break;
    case JSON_INTEGER:
        node->type = TT_JSON_INTEGER;
        node->integer = json_integer_value(value);
        break;
    case JSON_REAL:
        node->type = TT_JSON_REAL;
        node->real = json_real_value(value);
        break;
    default:
        node->type = json_is_null(value) ? TT_JSON_NULL : TT_JSON_BOOLEAN;
    }
    node->span = next - node;
    return next;
}

static const char *syntax_problem(tt_arena *arena, const json_error_t *error, size_t size)
{
    if (size == 0) {
        return "is empty";
    }
    if (json_error_code(error) == json_error_premature_end_of_input || (size_t)error->position >= size) {
        return tt_format(arena, "is truncated, or not JSON: it ends too soon, after %zu bytes", size);
    }
    return tt_format(arena, "is not valid JSON: %s, in line %d", error->text, error->line);
}

typedef struct {
    const char *bytes;
    size_t size;
    tt_document document;
    json_t *root; /* on the heap, as is the next */
    tt_json *tree;
} parsing;

static void parse(tt_arena *arena, void *context)
{
    parsing *job = context;
    const tt_json *tree = fast_parser ? fast_parser(job->bytes, job->size) : NULL;
    if (tree) {
        job->document = tt_document_of(arena, tree);
        return;
    }
    json_error_t error;
    job->root = json_loadb(job->bytes, job->size, 0, &error);
    if (!job->root) {
        job->document.problem = syntax_problem(arena, &error, job->size);
        return;
    }
    job->tree = calloc((size_t)span_of(job->root), sizeof *job->tree);
    if (!job->tree) {
        tt_arena_give_up(arena);
    }
    flatten(job->root, job->tree);
    job->document = tt_document_of(arena, job->tree);
}

/* Frees `buffer` too, even if memory runs out. */
static tt_document parse_and_free(tt_arena *arena, const char *bytes, size_t size, char *buffer)
{
    parsing job = {.bytes = bytes, .size = size};
    bool finished = tt_arena_run(arena, parse, &job);
    json_decref(job.root);
    free(job.tree);
    free(buffer);
    if (!finished) {
        tt_arena_give_up(arena);
    }
    return job.document;
}

tt_document tt_parse_document(tt_arena *arena, const char *bytes, size_t size)
{
    return parse_and_free(arena, bytes, size, NULL);
}

/* Windows editors add one, and jansson's message about it would quote an invisible character. */
static size_t byte_order_mark_in(const char *head)
{
    return strncmp(head, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
}

/* Of a file that starts as no JSON does, the start is enough: it may be a model's output of any size. */
static tt_extent part_to_parse(int descriptor, tt_extent extent)
{
    char head[TT_HEAD_SIZE + 1] = "";
    int64_t length = tt_read_at(descriptor, head, tt_min(extent.size, TT_HEAD_SIZE), extent.offset);
    int64_t mark = (int64_t)byte_order_mark_in(head);
    const char *first = head + mark + strspn(head + mark, " \t\r\n");
    bool may_be_json = first >= head + length || *first == '{' || *first == '[';
    return (tt_extent){extent.offset + mark, (may_be_json ? extent.size : length) - mark};
}

typedef struct {
    char *bytes; /* on the heap; null if there was no room */
    int64_t size;
    int error;
} contents;

static contents read_extent(int descriptor, tt_extent extent)
{
    struct stat status = {0};
    fstat(descriptor, &status);
    extent.size = tt_max(tt_min(extent.size, status.st_size - extent.offset), 0);
    extent = part_to_parse(descriptor, extent);
    char *bytes = malloc((size_t)extent.size + 1);
    int64_t size = bytes ? tt_read_at(descriptor, bytes, extent.size, extent.offset) : 0;
    return (contents){bytes, size, size < 0 ? errno : 0};
}

/* Frees them too. */
static tt_document parse_contents(tt_arena *arena, contents read)
{
    if (!read.bytes) {
        tt_arena_give_up(arena);
    }
    if (read.error) {
        free(read.bytes);
        return (tt_document){.problem = tt_format(arena, "cannot be read: %s", strerror(read.error))};
    }
    return parse_and_free(arena, read.bytes, (size_t)read.size, read.bytes);
}

tt_document tt_read_document(tt_arena *arena, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return (tt_document){.problem = "is not a plain file"};
    }
    int descriptor = tt_open(path, O_RDONLY);
    if (descriptor < 0) {
        return (tt_document){.problem = tt_format(arena, "cannot be opened: %s", strerror(errno))};
    }
    contents whole = read_extent(descriptor, (tt_extent){0, INT64_MAX});
    close(descriptor);
    return parse_contents(arena, whole);
}

tt_document tt_read_document_at(tt_arena *arena, int descriptor, tt_extent extent)
{
    return parse_contents(arena, read_extent(descriptor, extent));
}

bool tt_can_read_documents(void)
{
    return true;
}

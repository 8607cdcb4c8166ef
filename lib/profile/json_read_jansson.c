/* Reads any described struct from JSON. Keys that it does not know are passed over. */
#include "profile/check.h"
#include "profile/fields.h"
#include "profile/formats.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    tt_arena *arena;
    json_t *root;
    const char *bad_key; /* the first that was missing or wrong */
    tt_document document;
} reader;

static bool read_fields(reader *in, const tt_shape *shape, json_t *value, char *object);

static bool read_integer(const json_t *value, int64_t lowest, int64_t *number)
{
    *number = json_integer_value(value);
    return json_is_integer(value) && *number >= lowest;
}

static bool read_choice(const json_t *value, const char *const *choices, int64_t *choice)
{
    for (*choice = 0; json_is_string(value) && choices[*choice]; ++*choice) {
        if (*choices[*choice] && strcmp(json_string_value(value), choices[*choice]) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_array(reader *in, const tt_field *field, json_t *array, tt_list *list)
{
    size_t size = field->shape ? field->shape->size : sizeof(int64_t);
    size_t count = json_array_size(array);
    tt_list_reserve(in->arena, list, (int64_t)count, size);
    for (size_t i = 0; i < count; i++) {
        void *item = (char *)list->items + size * (size_t)list->count++;
        json_t *value = json_array_get(array, i);
        if (field->shape ? !read_fields(in, field->shape, value, item) : !read_integer(value, 0, item)) {
            return false;
        }
    }
    return json_is_array(array);
}

static bool read_map(reader *in, const tt_field *field, json_t *map, tt_list *list)
{
    size_t size = field->shape ? field->shape->size : sizeof(tt_reading);
    tt_list_reserve(in->arena, list, (int64_t)json_object_size(map), size);
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
        void *item = (char *)list->items + size * (size_t)list->count++;
        *(const char **)item = tt_copy_text(in->arena, json_object_iter_key(at));
        json_t *value = json_object_iter_value(at);
        if (field->shape ? !read_fields(in, field->shape, value, item)
                         : !read_integer(value, -INT64_MAX, &((tt_reading *)item)->total)) {
            return false;
        }
    }
    return json_is_object(map);
}

static bool read_items(reader *in, const tt_field *field, json_t *value, void *member)
{
    tt_list list = {0};
    bool is_map = field->type == TT_FIELD_MAP || field->type == TT_FIELD_READINGS;
    bool good = is_map ? read_map(in, field, value, &list) : read_array(in, field, value, &list);
    memcpy(member, &list, sizeof list);
    return good;
}

static bool read_value(reader *in, const tt_field *field, json_t *value, void *member)
{
    switch (field->type) {
    case TT_FIELD_COUNT:
        return read_integer(value, 0, member);
    case TT_FIELD_SIGNED:
        return read_integer(value, -INT64_MAX, member);
    case TT_FIELD_INDEX:
        *(int64_t *)member = TT_NONE;
        return json_is_null(value) || read_integer(value, 0, member);
    case TT_FIELD_CHOICE:
        return read_choice(value, field->choices, member);
    case TT_FIELD_RATIO:
        *(double *)member = json_number_value(value);
        return json_is_number(value) && *(double *)member >= 0 && *(double *)member <= 1;
    case TT_FIELD_REAL:
        *(double *)member = json_number_value(value);
        return json_is_number(value) && *(double *)member >= 0;
    case TT_FIELD_TEXT:
        *(const char **)member =
            json_is_string(value) ? tt_copy_text(in->arena, json_string_value(value)) : "";
        return json_is_string(value);
    case TT_FIELD_OBJECT:
        return read_fields(in, field->shape, value, member);
    case TT_FIELD_POINTER:
        *(void **)member = tt_alloc(in->arena, 1, field->shape->size);
        return read_fields(in, field->shape, value, *(void **)member);
    default:
        return read_items(in, field, value, member);
    }
}

static bool leave_absent(const tt_field *field, void *member)
{
    if (field->type == TT_FIELD_TEXT) {
        *(const char **)member = "";
    } else if (field->type == TT_FIELD_RATIO) {
        *(double *)member = -1;
    }
    return field->optional || field->type == TT_FIELD_POINTER || field->type == TT_FIELD_RATIO;
}

/* Our files have their keys in the table's order, so the next key is tried before the hash table. */
static json_t *member_of(json_t *object, const tt_field *field, void **next, size_t *unread)
{
    json_t *value = NULL;
    if (*next && strcmp(json_object_iter_key(*next), field->key) == 0) {
        value = json_object_iter_value(*next);
        *next = json_object_iter_next(object, *next);
    } else if (*unread > 0) {
        value = json_object_get(object, field->key);
    }
    *unread -= value != NULL;
    return value;
}

static bool read_fields(reader *in, const tt_shape *shape, json_t *value, char *object)
{
    if (!json_is_object(value)) {
        return false;
    }
    void *next = json_object_iter(value);
    size_t unread = json_object_size(value);
    for (const tt_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        char *member = object + field->offset;
        bool good = false;
        if (field->type == TT_FIELD_INLINE) {
            good = read_fields(in, field->shape, value, member);
        } else {
            json_t *found = member_of(value, field, &next, &unread);
            good = found ? read_value(in, field, found, member) : leave_absent(field, member);
        }
        if (!good) {
            in->bad_key = in->bad_key ? in->bad_key : field->key;
            return false;
        }
    }
    return true;
}

static const char *read_root(reader *in)
{
    const char *format = json_string_value(json_object_get(in->root, "format"));
    bool is_profile = format && strcmp(format, TT_RANK_FORMAT) == 0;
    if (!is_profile && !(format && strcmp(format, TT_SUMMARY_FORMAT) == 0)) {
        return "is JSON, but not a ticktree rank file or summary";
    }
    int64_t version = json_integer_value(json_object_get(in->root, "version"));
    if (version > TT_FORMAT_VERSION) {
        return tt_format(in->arena,
                         "has format version %" PRId64 ", and this ticktree reads up to version %d; "
                         "use a newer one",
                         version, TT_FORMAT_VERSION);
    }
    const tt_shape *shape = is_profile ? &tt_profile_shape : &tt_summary_shape;
    void *document = tt_alloc(in->arena, 1, shape->size);
    if (version < 1 || !read_fields(in, shape, in->root, document)) {
        return tt_format(in->arena, "is damaged: \"%s\" is missing or has a wrong value",
                         in->bad_key ? in->bad_key : "version");
    }
    const char *flaw = is_profile ? tt_check_profile(in->arena, document) : tt_check_summary(document);
    if (flaw) {
        return tt_format(in->arena, "is damaged: %s", flaw);
    }
    if (is_profile) {
        in->document.profile = document;
    } else {
        in->document.summary = document;
    }
    return NULL;
}

static void read_guarded(tt_arena *arena, void *context)
{
    (void)arena;
    reader *in = context;
    in->document.problem = read_root(in);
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

static tt_document interpret(tt_arena *arena, json_t *root, const json_error_t *error, size_t size)
{
    if (!root) {
        return (tt_document){.problem = syntax_problem(arena, error, size)};
    }
    reader in = {.arena = arena, .root = root};
    bool finished = tt_arena_run(arena, read_guarded, &in);
    json_decref(root);
    if (!finished) {
        tt_arena_give_up(arena);
    }
    return in.document;
}

tt_document tt_parse_document(tt_arena *arena, const char *bytes, size_t size)
{
    json_error_t error;
    json_t *root = json_loadb(bytes, size, 0, &error);
    return interpret(arena, root, &error, size);
}

static size_t read_some(void *buffer, size_t size, void *file)
{
    return fread(buffer, 1, size, file);
}

/* Windows editors add one, and jansson's message about it would quote an invisible character. */
static void skip_byte_order_mark(FILE *file)
{
    char start[4] = {0};
    if (!fgets(start, sizeof start, file) || strcmp(start, "\xEF\xBB\xBF") != 0) {
        rewind(file);
    }
}

tt_document tt_read_document(tt_arena *arena, const char *path)
{
    struct stat status = {0};
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return (tt_document){.problem = "is not a plain file"};
    }
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return (tt_document){.problem = tt_format(arena, "cannot be opened: %s", strerror(errno))};
    }
    skip_byte_order_mark(file);
    json_error_t error;
    json_t *root = json_load_callback(read_some, file, 0, &error);
    (void)fclose(file);
    return interpret(arena, root, &error, (size_t)status.st_size);
}

bool tt_can_read_documents(void)
{
    return true;
}

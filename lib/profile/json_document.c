/* Reads any described struct from JSON. Keys that it does not know are passed over, and of two that are the
 * same the last counts. */
#include "profile/json_document.h"

#include "base/hash.h"
#include "profile/check.h"
#include "profile/fields.h"

#include <inttypes.h>

#define EACH_INSIDE(item, container)                                                                         \
    for (const tt_json *item = (container) + 1; item < (container) + (container)->span; item += item->span)

typedef struct {
    tt_arena *arena;
    const char *bad_key; /* the first that was missing or wrong */
} reader;

static bool read_fields(reader *in, const tt_shape *shape, const tt_json *value, char *object);

static bool read_integer(const tt_json *value, int64_t lowest, int64_t *number)
{
    *number = value->integer;
    return value->type == TT_JSON_INTEGER && *number >= lowest;
}

static bool read_number(const tt_json *value, double *number)
{
    *number = value->type == TT_JSON_REAL ? value->real : (double)value->integer;
    return (value->type == TT_JSON_REAL || value->type == TT_JSON_INTEGER) && *number >= 0;
}

static bool is_text(const tt_json *value, const char *text)
{
    return value && value->type == TT_JSON_TEXT && strcmp(value->text, text) == 0;
}

static bool read_choice(const tt_json *value, const char *const *choices, int64_t *choice)
{
    for (*choice = 0; choices[*choice]; ++*choice) {
        if (*choices[*choice] && is_text(value, choices[*choice])) {
            return true;
        }
    }
    return false;
}

static const tt_json *last_member(const tt_json *object, const char *key)
{
    const tt_json *found = NULL;
    EACH_INSIDE (member, object) {
        found = strcmp(member->key, key) == 0 ? member : found;
    }
    return found;
}

static bool read_array(reader *in, const tt_field *field, const tt_json *array, tt_list *list)
{
    size_t size = field->shape ? field->shape->size : sizeof(int64_t);
    tt_list_reserve(in->arena, list, array->count, size);
    EACH_INSIDE (value, array) {
        void *item = (char *)list->items + size * (size_t)list->count++;
        if (field->shape ? !read_fields(in, field->shape, value, item) : !read_integer(value, 0, item)) {
            return false;
        }
    }
    return true;
}

static bool has_key(const tt_list *list, size_t item_size, const char *key)
{
    for (int64_t i = 0; i < list->count; i++) {
        const void *item = (const char *)list->items + item_size * (size_t)i;
        if (strcmp(*(const char *const *)item, key) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_map(reader *in, const tt_field *field, const tt_json *map, tt_list *list)
{
    size_t size = field->shape ? field->shape->size : sizeof(tt_reading);
    tt_list_reserve(in->arena, list, map->count, size);
    EACH_INSIDE (member, map) {
        if (has_key(list, size, member->key)) {
            continue;
        }
        void *item = (char *)list->items + size * (size_t)list->count++;
        *(const char **)item = tt_copy_text(in->arena, member->key);
        const tt_json *value = last_member(map, member->key);
        if (field->shape ? !read_fields(in, field->shape, value, item)
                         : !read_integer(value, -INT64_MAX, &((tt_reading *)item)->total)) {
            return false;
        }
    }
    return true;
}

static bool read_items(reader *in, const tt_field *field, const tt_json *value, void *member)
{
    tt_list list = {0};
    bool is_map = field->type == TT_FIELD_MAP || field->type == TT_FIELD_READINGS;
    bool good = is_map ? value->type == TT_JSON_OBJECT && read_map(in, field, value, &list)
                       : value->type == TT_JSON_ARRAY && read_array(in, field, value, &list);
    memcpy(member, &list, sizeof list);
    return good;
}

static bool read_value(reader *in, const tt_field *field, const tt_json *value, void *member)
{
    switch (field->type) {
    case TT_FIELD_COUNT:
        return read_integer(value, 0, member);
    case TT_FIELD_SIGNED:
        return read_integer(value, -INT64_MAX, member);
    case TT_FIELD_INDEX:
        *(int64_t *)member = TT_NONE;
        return value->type == TT_JSON_NULL || read_integer(value, 0, member);
    case TT_FIELD_CHOICE:
        return read_choice(value, field->choices, member);
    case TT_FIELD_RATIO:
        return read_number(value, member) && *(double *)member <= 1;
    case TT_FIELD_REAL:
        return read_number(value, member);
    case TT_FIELD_TEXT:
        *(const char **)member = value->type == TT_JSON_TEXT ? tt_copy_text(in->arena, value->text) : "";
        return value->type == TT_JSON_TEXT;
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

/* The first of the fields from `first` up to `end` that has the member's key; or `end`. */
TT_INLINE const tt_field *field_of(const tt_json *member, const tt_field *first, const tt_field *end)
{
    while (first < end && !(first->key_length == member->key_length &&
                            tt_same_bytes(first->key, member->key, first->key_length))) {
        first++;
    }
    return first;
}

/* Our files have their keys in the table's order, so each search goes on from where the last one ended. */
static void match_members(const tt_shape *shape, const tt_json *object, const tt_json **by_field)
{
    memset((void *)by_field, 0, (size_t)shape->field_count * sizeof *by_field);
    const tt_field *end = shape->fields + shape->field_count;
    const tt_field *next = shape->fields;
    EACH_INSIDE (member, object) {
        const tt_field *field = field_of(member, next, end);
        field = field < end ? field : field_of(member, shape->fields, end);
        if (field < end) {
            by_field[field - shape->fields] = member;
            next = field + 1;
        }
    }
}

static bool read_fields(reader *in, const tt_shape *shape, const tt_json *value, char *object)
{
    if (value->type != TT_JSON_OBJECT) {
        return false;
    }
    const tt_json *by_field[TT_MOST_FIELDS];
    match_members(shape, value, by_field);
    const tt_json *const *found = by_field;
    const tt_field *end = shape->fields + shape->field_count;
    for (const tt_field *field = shape->fields; field < end; field++, found++) {
        void *member = object + field->offset;
        bool good = false;
        if (field->type == TT_FIELD_COUNT) { /* nearly all fields */
            good = *found ? read_integer(*found, 0, member) : field->optional;
        } else if (field->type == TT_FIELD_INLINE) {
            good = read_fields(in, field->shape, value, member);
        } else {
            good = *found ? read_value(in, field, *found, member) : leave_absent(field, member);
        }
        if (!good) {
            in->bad_key = in->bad_key ? in->bad_key : field->key;
            return false;
        }
    }
    return true;
}

tt_document tt_document_of(tt_arena *arena, const tt_json *root)
{
    const tt_json *format = root->type == TT_JSON_OBJECT ? last_member(root, "format") : NULL;
    bool is_profile = is_text(format, TT_RANK_FORMAT);
    if (!is_profile && !is_text(format, TT_SUMMARY_FORMAT)) {
        return (tt_document){.problem = "is JSON, but not a ticktree rank file or summary"};
    }
    const tt_json *stated = last_member(root, "version");
    int64_t version = stated && stated->type == TT_JSON_INTEGER ? stated->integer : 0;
    if (version > TT_FORMAT_VERSION) {
        return (tt_document){.problem = tt_newer_version_problem(arena, version)};
    }
    const tt_shape *shape = is_profile ? &tt_profile_shape : &tt_summary_shape;
    void *document = tt_alloc(arena, 1, shape->size);
    reader in = {.arena = arena};
    if (version < 1 || !read_fields(&in, shape, root, document)) {
        return (tt_document){.problem = tt_format(arena, "is damaged: \"%s\" is missing or has a wrong value",
                                                  in.bad_key ? in.bad_key : "version")};
    }
    const char *flaw = is_profile ? tt_check_profile(arena, document) : tt_check_summary(document);
    if (flaw) {
        return (tt_document){.problem = tt_format(arena, "is damaged: %s", flaw)};
    }
    return is_profile ? (tt_document){.profile = document} : (tt_document){.summary = document};
}

const char *tt_newer_version_problem(tt_arena *arena, int64_t version)
{
    return tt_format(arena,
                     "has format version %" PRId64 ", and this ticktree reads up to version %d; "
                     "use a newer one",
                     version, TT_FORMAT_VERSION);
}

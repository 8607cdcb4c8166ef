/* Writes any described struct as JSON, a list item to a line. Async-signal-safe. */
#include "base/text.h"
#include "profile/fields.h"
#include "profile/formats.h"

enum {
    RATIO_SCALE = 10000,
    KEY_ROOM = sizeof ",\"\":" + sizeof((tt_field *)0)->key
};

static void write_fields(tt_out *out, const tt_shape *shape, const char *object, char *separator);

double tt_stored_ratio(double ratio)
{
    return (double)tt_round(ratio * RATIO_SCALE) / RATIO_SCALE;
}

static void write_ratio(tt_out *out, double ratio)
{
    int64_t scaled = tt_round(ratio * RATIO_SCALE);
    tt_out_integer(out, scaled / RATIO_SCALE);
    tt_out_char(out, '.');
    for (int64_t place = RATIO_SCALE / 10; place > 0; place /= 10) {
        tt_out_char(out, (char)('0' + scaled / place % 10));
    }
}

TT_INLINE void write_object(tt_out *out, const tt_shape *shape, const char *object)
{
    char separator = '{';
    write_fields(out, shape, object, &separator);
    if (separator == '{') {
        tt_out_char(out, '{');
    }
    tt_out_char(out, '}');
}

static void write_item(tt_out *out, const tt_field *field, const tt_list *list, int64_t index)
{
    if (field->type == TT_FIELD_INTEGERS) {
        tt_out_integer(out, ((const int64_t *)list->items)[index]);
        return;
    }
    if (field->type == TT_FIELD_READINGS) {
        const tt_reading *reading = (const tt_reading *)list->items + index;
        tt_out_json_string(out, reading->name);
        tt_out_char(out, ':');
        tt_out_integer(out, reading->total);
        return;
    }
    const char *item = (const char *)list->items + (size_t)index * field->shape->size;
    if (field->type == TT_FIELD_MAP) {
        tt_out_json_string(out, *(const char *const *)(const void *)item);
        tt_out_char(out, ':');
    } else {
        tt_out_char(out, '\n');
    }
    write_object(out, field->shape, item);
}

static void write_items(tt_out *out, const tt_field *field, const void *member)
{
    tt_list list;
    memcpy(&list, member, sizeof list);
    bool is_object = field->type == TT_FIELD_MAP || field->type == TT_FIELD_READINGS;
    tt_out_char(out, is_object ? '{' : '[');
    for (int64_t i = 0; i < list.count; i++) {
        if (i > 0) {
            tt_out_char(out, ',');
        }
        write_item(out, field, &list, i);
    }
    tt_out_char(out, is_object ? '}' : ']');
}

static void write_value(tt_out *out, const tt_field *field, const void *member)
{
    switch (field->type) {
    case TT_FIELD_COUNT:
    case TT_FIELD_SIGNED:
    case TT_FIELD_INDEX:
        if (field->type == TT_FIELD_INDEX && *(const int64_t *)member == TT_NONE) {
            tt_out_text(out, "null");
        } else {
            tt_out_integer(out, *(const int64_t *)member);
        }
        break;
    case TT_FIELD_CHOICE:
        tt_out_json_string(out, field->choices[*(const int64_t *)member]);
        break;
    case TT_FIELD_RATIO:
        write_ratio(out, *(const double *)member);
        break;
    case TT_FIELD_REAL:
        tt_out_printf(out, "%.17g", *(const double *)member);
        break;
    case TT_FIELD_TEXT:
        tt_out_json_string(out, *(const char *const *)member);
        break;
    case TT_FIELD_OBJECT:
        write_object(out, field->shape, member);
        break;
    case TT_FIELD_POINTER:
        write_object(out, field->shape, *(const char *const *)member);
        break;
    default:
        write_items(out, field, member);
    }
}

static bool is_left_out(const tt_field *field, const void *member)
{
    if (field->type == TT_FIELD_RATIO) {
        return *(const double *)member < 0;
    }
    if (!field->optional) {
        return false;
    }
    if (field->type == TT_FIELD_TEXT) {
        const char *text = *(const char *const *)member;
        return !text || *text == '\0';
    }
    if (field->type == TT_FIELD_CHOICE && !*field->choices[*(const int64_t *)member]) {
        return true;
    }
    if (field->type == TT_FIELD_COUNT || field->type == TT_FIELD_CHOICE) {
        return *(const int64_t *)member == 0;
    }
    int64_t count = 0;
    memcpy(&count, (const char *)member + offsetof(tt_list, count), sizeof count);
    return count == 0;
}

/* Returns its end. */
TT_INLINE char *put_key(char *at, const tt_field *field, char separator)
{
    size_t length = field->key_length;
    at[0] = separator;
    at[1] = '"';
    memcpy(at + 2, field->key, sizeof field->key);
    memcpy(at + 2 + length, "\":", 2);
    return at + length + 4;
}

TT_INLINE bool is_plain_integer(const tt_field *field)
{
    return (field->type == TT_FIELD_COUNT || field->type == TT_FIELD_SIGNED) && !field->optional;
}

/* Nearly all fields are these, and many come in a row. Returns the first field that is not. */
static const tt_field *write_integers(tt_out *out, const tt_field *field, const tt_field *end,
                                      const char *object, char separator)
{
    char *at = tt_out_room(out, (size_t)(end - field) * (KEY_ROOM + TT_INTEGER_SIZE));
    for (; field < end && is_plain_integer(field); field++, separator = ',') {
        int64_t value = *(const int64_t *)(const void *)(object + field->offset);
        at = tt_put_integer(put_key(at, field, separator), value);
    }
    out->used = (size_t)(at - out->bytes);
    return field;
}

static void write_fields(tt_out *out, const tt_shape *shape, const char *object, char *separator)
{
    const tt_field *end = shape->fields + shape->field_count;
    for (const tt_field *field = shape->fields; field < end; field++) {
        const void *member = object + field->offset;
        if (TT_LIKELY(field->type == TT_FIELD_POINTER && !*(const void *const *)member)) {
            continue; /* as most metrics of most regions are */
        }
        if (is_plain_integer(field)) {
            field = write_integers(out, field, end, object, *separator) - 1;
            *separator = ',';
        } else if (field->type == TT_FIELD_INLINE) {
            write_fields(out, field->shape, member, separator);
        } else if (!is_left_out(field, member)) {
            const char *after = put_key(tt_out_room(out, KEY_ROOM), field, *separator);
            out->used = (size_t)(after - out->bytes);
            write_value(out, field, member);
            *separator = ',';
        }
    }
}

static void write_document(tt_out *out, const char *format, const tt_shape *shape, const void *document)
{
    tt_out_text(out, "{\"format\":");
    tt_out_json_string(out, format);
    tt_out_text(out, ",\"version\":");
    tt_out_integer(out, TT_FORMAT_VERSION);
    write_fields(out, shape, document, &(char){','});
    tt_out_text(out, "}\n");
}

void tt_write_profile_json(tt_out *out, const tt_profile *profile)
{
    write_document(out, TT_RANK_FORMAT, &tt_profile_shape, profile);
}

void tt_write_summary_json(tt_out *out, const tt_summary *summary)
{
    write_document(out, TT_SUMMARY_FORMAT, &tt_summary_shape, summary);
}

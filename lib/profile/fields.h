/* Describes structs as JSON, so that one table drives both the writer and the reader. */
#ifndef TT_PROFILE_FIELDS_H
#define TT_PROFILE_FIELDS_H

#include "base/out.h"

typedef enum tt_field_type {
    TT_FIELD_COUNT,    /* int64_t, not negative */
    TT_FIELD_SIGNED,   /* int64_t */
    TT_FIELD_INDEX,    /* int64_t; TT_NONE is null */
    TT_FIELD_CHOICE,   /* int64_t; the word at that place in `choices`; left out if that is empty */
    TT_FIELD_RATIO,    /* double, to four decimals; left out if negative */
    TT_FIELD_REAL,     /* double, not negative; never in a rank file, since printf writes it */
    TT_FIELD_TEXT,     /* const char * */
    TT_FIELD_INTEGERS, /* tt_integers, none negative */
    TT_FIELD_OBJECT,   /* a struct of `shape` */
    TT_FIELD_INLINE,   /* the same, with its keys among those of the outer object */
    TT_FIELD_POINTER,  /* to a struct of `shape`; left out if null */
    TT_FIELD_LIST,     /* a TT_LIST of structs of `shape` */
    TT_FIELD_MAP,      /* the same as an object: each struct's first member is its key */
    TT_FIELD_READINGS  /* a TT_LIST of tt_reading, as an object of numbers */
} tt_field_type;

typedef struct tt_field {
    char key[32]; /* padded, so that the writer copies it without a call */
    size_t key_length;
    size_t offset;
    tt_field_type type;
    bool optional; /* left out when 0 or empty */
    const struct tt_shape *shape;
    const char *const *choices; /* ends with null */
} tt_field;

enum {
    TT_MOST_FIELDS = 128
};

typedef struct tt_shape {
    size_t size;
    const tt_field *fields;
    int64_t field_count;
} tt_shape;

/* Start a tt_field's initialiser, inside a table that has defined TT_STRUCT. */
#define TT_FIELD(name, member, kind)                                                                         \
    .key = name, .key_length = sizeof name - 1, .offset = offsetof(TT_STRUCT, member), .type = TT_FIELD_##kind
#define TT_OPTIONAL(name, member, kind) TT_FIELD(name, member, kind), .optional = true
/* Does not compile for a table with too many. */
#define TT_FIELD_COUNT_OF(table) sizeof(char[TT_COUNT_OF(table) <= TT_MOST_FIELDS ? TT_COUNT_OF(table) : -1])
#define TT_SHAPE(table)                                                                                      \
    {                                                                                                        \
        sizeof(TT_STRUCT), table, TT_FIELD_COUNT_OF(table)                                                   \
    }

extern const tt_shape tt_fact_shape;
extern const tt_shape tt_profile_shape;
extern const tt_shape tt_summary_shape;

/* A ratio as it will be after writing and reading, so that reports from both agree. */
double tt_stored_ratio(double ratio);

#endif

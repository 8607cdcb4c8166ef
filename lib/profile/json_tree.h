/* Parsed JSON, the same from any parser, so that one reader serves them all. C++ includes this too. */
#ifndef TT_PROFILE_JSON_TREE_H
#define TT_PROFILE_JSON_TREE_H

#include <stddef.h>
#include <stdint.h>

typedef enum tt_json_type {
    TT_JSON_NULL,
    TT_JSON_BOOLEAN, /* no file has one, so its value is not kept */
    TT_JSON_INTEGER,
    TT_JSON_REAL,
    TT_JSON_TEXT,
    TT_JSON_ARRAY,
    TT_JSON_OBJECT
} tt_json_type;

/* An array or an object is followed in memory by all that it holds, depth first. */
typedef struct tt_json {
    const char *key; /* of an object's member; terminated, as `text` is */
    union {
        int64_t integer;
        double real;
        const char *text;
        int64_t count; /* of items or members */
    };
    int64_t span; /* this value and those inside it */
    uint32_t key_length;
    tt_json_type type;
} tt_json;

/* Returns null for any text that it leaves to jansson, which must include all that jansson refuses. The tree
 * lasts until the thread's next call. */
typedef const tt_json *tt_json_parser(const char *bytes, size_t size);

#endif

/* The two stored formats: the rank file and the summary. docs/file-formats.md describes them. */
#ifndef TT_PROFILE_FORMATS_H
#define TT_PROFILE_FORMATS_H

#include "base/out.h"
#include "profile/json_tree.h"
#include "profile/summary.h"

#define TT_RANK_FORMAT "ticktree-rank"
#define TT_SUMMARY_FORMAT "ticktree-summary"

enum {
    TT_FORMAT_VERSION = 1,
    TT_MAX_RANKS = 1 << 24
};

/* Async-signal-safe. */
void tt_write_profile_json(tt_out *out, const tt_profile *profile);
void tt_write_summary_json(tt_out *out, const tt_summary *summary);

/* A file of either format, or why it is neither: exactly one of the three is not null. */
typedef struct tt_document {
    tt_profile *profile;
    tt_summary *summary;
    const char *problem; /* completes a sentence that starts with the file's name */
} tt_document;

/* Some bytes of a file. */
typedef struct tt_extent {
    int64_t offset;
    int64_t size;
} tt_extent;

/* What these return has been checked: its indices and sizes can be trusted. */
tt_document tt_parse_document(tt_arena *arena, const char *bytes, size_t size);
tt_document tt_read_document(tt_arena *arena, const char *path);
tt_document tt_read_document_at(tt_arena *arena, int descriptor, tt_extent extent);

const char *tt_newer_version_problem(tt_arena *arena, int64_t version);

/* A parser to try before jansson; or null. No document and no problem depends on it. */
void tt_use_fast_parser(tt_json_parser *parser);

/* False in a build without jansson, where every file is a problem. */
bool tt_can_read_documents(void);

#endif

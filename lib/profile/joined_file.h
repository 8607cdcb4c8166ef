/* ranks.json: the rank files of a large run, joined into one. It is JSON, laid out so that each rank's part
 * can be written and found without the others: a head of one line, an index line of fixed width for each
 * rank, and the parts. docs/file-formats.md describes it. */
#ifndef TT_PROFILE_JOINED_FILE_H
#define TT_PROFILE_JOINED_FILE_H

#include "profile/formats.h"

#define TT_JOINED_FORMAT "ticktree-ranks"

enum {
    TT_INDEX_LINE_SIZE = 32
};

void tt_write_joined_head(tt_out *out, const tt_profile *of_first_rank);

/* The rank's file, and what stands between it and its neighbours. */
void tt_write_joined_part(tt_out *out, const tt_profile *profile);

/* Fills TT_INDEX_LINE_SIZE bytes, for the part that lies at `part`. */
void tt_put_index_line(char *line, int64_t rank, int64_t ranks, tt_extent part);

typedef struct tt_joined_file {
    const char *path;    /* null if there is no such file */
    const char *problem; /* as a document's; all that follows is then 0 */
    const char *run_id;
    int64_t ranks;
    int64_t written_at;
    int64_t index_offset;
    int descriptor; /* open if there is a run_id */
} tt_joined_file;

/* Whether the file starts as one does, of any version. */
bool tt_is_joined_file(const char *path);

/* Reads the head alone. The file stays open, so a job that replaces it does not disturb the reader. */
tt_joined_file tt_open_joined_file(tt_arena *arena, const char *path);
void tt_close_joined_file(const tt_joined_file *file);

/* Gives that rank's profile or a problem, which follows the file's name. */
tt_document tt_read_joined_rank(tt_arena *arena, const tt_joined_file *file, int64_t rank);

/* What those two make of terminated text. The second returns false for what is no index line. */
tt_joined_file tt_parse_joined_head(tt_arena *arena, const char *head);
bool tt_parse_index_line(const char *line, tt_extent *extent);

#endif

#include "profile/file_names.h"

#include "base/text.h"

enum {
    RANK_DIGITS = 6
};

char *tt_rank_file_path(tt_arena *arena, const char *folder, int64_t rank, const char *extension)
{
    return TT_JOIN(arena, folder, "/rank-", tt_integer_text(arena, rank, RANK_DIGITS), ".", extension);
}

char *tt_summary_file_path(tt_arena *arena, const char *folder, const char *extension)
{
    return TT_JOIN(arena, folder, "/summary.", extension);
}

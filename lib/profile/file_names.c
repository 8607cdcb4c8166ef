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

char *tt_joined_file_path(tt_arena *arena, const char *folder)
{
    return TT_JOIN(arena, folder, "/" TT_JOINED_NAME);
}

char *tt_component_folder(tt_arena *arena, const char *name)
{
    bool is_taken = strcmp(name, "earlier") == 0 || name[0] == '.' || name[0] == '\0' ||
                    tt_after_prefix(name, "summary.") || tt_after_prefix(name, "rank-") ||
                    tt_after_prefix(name, TT_JOINED_NAME);
    char *folder = TT_JOIN(arena, is_taken ? "_" : "", name);
    for (char *at = folder; *at; at++) {
        if (*at == '/' || (unsigned char)*at <= ' ') {
            *at = '_';
        }
    }
    return folder;
}

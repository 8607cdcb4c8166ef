/* One rank's files, as a ranking. What the ranking drops stays in the totals. */
#include "profile/merge_rank.h"

void tt_merge_fill_files(const tt_rank_merge *in)
{
    TT_EACH (const tt_file_use, file, in->profile->files) {
        tt_file_use_add(&in->merge->run.all_files, file);
        if (strcmp(file->name, TT_OTHER_FILES) != 0) {
            tt_ranked item = {.texts = {file->name}};
            item.amounts[TT_AMOUNT_CALLS] = file->calls;
            item.amounts[TT_AMOUNT_READ] = file->bytes_read;
            item.amounts[TT_AMOUNT_WRITTEN] = file->bytes_written;
            tt_ranking_note(in->arena, &in->merge->rankings[TT_RANKING_FILES], item, file->time);
        }
    }
}

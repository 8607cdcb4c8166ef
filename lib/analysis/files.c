/* The slowest files, and one entry for all the others. */
#include "analysis/analysis.h"

enum {
    MOST_FILES = 256
};

static void take_away(tt_file_use *rest, const tt_file_use *file)
{
    rest->calls = tt_max(rest->calls - file->calls, 0);
    rest->bytes_read = tt_max(rest->bytes_read - file->bytes_read, 0);
    rest->bytes_written = tt_max(rest->bytes_written - file->bytes_written, 0);
    rest->time = tt_max(rest->time - file->time, 0);
}

/* Keeps the list in order. */
static void add_file(tt_arena *arena, tt_files *files, tt_file_use file)
{
    int64_t at = 0;
    while (at < files->count && strcmp(files->items[at].name, file.name) != 0) {
        at++;
    }
    tt_file_use *place = at < files->count ? &files->items[at] : TT_PUSH(arena, files);
    tt_file_use_add(&file, place);
    file.ranks = tt_sum(file.ranks, place->ranks);
    for (; place > files->items && place[-1].time < file.time; place--) {
        *place = place[-1];
    }
    *place = file;
}

void tt_add_files(tt_arena *arena, tt_files *into, const tt_files *from)
{
    TT_EACH (const tt_file_use, file, *from) {
        add_file(arena, into, *file);
    }
}

void tt_list_files(const tt_analysis *analysis)
{
    tt_files *files = &analysis->summary->files;
    tt_ranking ranked = tt_ranking_totals(analysis->arena, &analysis->merge->rankings[TT_RANKING_FILES]);
    tt_file_use others = analysis->merge->run.all_files;
    others.name = TT_OTHER_FILES;
    for (int64_t i = 0; i < tt_min(ranked.count, MOST_FILES); i++) {
        const tt_ranked *item = &ranked.items[i];
        tt_file_use file = {
            .name = item->texts[0],
            .calls = item->amounts[TT_AMOUNT_CALLS],
            .bytes_read = item->amounts[TT_AMOUNT_READ],
            .bytes_written = item->amounts[TT_AMOUNT_WRITTEN],
            .time = tt_clamp128(item->time.sum),
            .ranks = item->time.count,
        };
        *TT_PUSH(analysis->arena, files) = file;
        take_away(&others, &file);
    }
    if (others.calls > 0) {
        add_file(analysis->arena, files, others);
    }
}

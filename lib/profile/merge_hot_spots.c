/* One rank's samples of the program counter, as rankings. */
#include "profile/merge_rank.h"

static void rank_line(const tt_rank_merge *in, const tt_hot_line *line, uint64_t path)
{
    tt_ranked item = {.path = path, .amounts = {line->samples}};
    item.texts[TT_TEXT_FUNCTION] = line->function;
    item.texts[TT_TEXT_INLINED_IN] = line->inlined_in;
    item.texts[TT_TEXT_OBJECT] = line->object;
    tt_ranking_note(in->arena, &in->merge->rankings[TT_RANKING_FUNCTIONS], item, line->time);
    if (line->line > 0) {
        item.texts[TT_TEXT_FILE] = line->file;
        item.line = line->line;
        tt_ranking_note(in->arena, &in->merge->rankings[TT_RANKING_LINES], item, line->time);
    }
}

void tt_merge_fill_hot_spots(const tt_rank_merge *in)
{
    int64_t *sampled = TT_NEW(in->arena, int64_t, in->paths);
    TT_EACH (const tt_hot_line, line, in->profile->sampling->lines) {
        int64_t path = line->region + 1;
        rank_line(in, line, in->merge->paths.list.items[path].hash);
        rank_line(in, line, TT_ANY_PATH);
        sampled[path] = tt_sum(sampled[path], line->time);
        if (path != TT_WHOLE_RUN) {
            sampled[TT_WHOLE_RUN] = tt_sum(sampled[TT_WHOLE_RUN], line->time);
        }
        in->merge->run.samples = tt_sum(in->merge->run.samples, line->samples);
    }
    for (int64_t path = 0; path < in->paths; path++) {
        bool is_own_code = tt_kinds[in->merge->regions.items[path].kind].account == TT_ACCOUNT_USEFUL;
        if (is_own_code && tt_has_metric(in, TT_WALL, path)) {
            tt_set_metric(in, TT_SAMPLED, path, sampled[path]);
        }
    }
}

/* The functions and lines that the samples found, by region. */
#include "analysis/analysis.h"

enum {
    MOST_OF_A_REGION = 20,
    MOST_OF_THE_RUN = 50,
    MOST_LINES = 5
};

typedef struct {
    tt_hot_spots *spots; /* null for a path that the summary lacks */
    int64_t most;
    int64_t ranks;
} destination;

static destination destination_of(const tt_analysis *analysis, uint64_t hash)
{
    tt_summary *summary = analysis->summary;
    int64_t path = hash == TT_ANY_PATH ? TT_WHOLE_RUN : tt_path_of_hash(analysis, hash);
    if (path == TT_NONE) {
        return (destination){0};
    }
    tt_summary_region *region = tt_region_of_path(analysis, path);
    bool is_untimed = path == TT_WHOLE_RUN && hash != TT_ANY_PATH;
    return (destination){is_untimed ? &summary->untimed_hot_spots : &region->hot_spots,
                         path == TT_WHOLE_RUN ? MOST_OF_THE_RUN : MOST_OF_A_REGION, tt_max(region->ranks, 1)};
}

static void add_function(const tt_analysis *analysis, const tt_ranked *function)
{
    destination to = destination_of(analysis, function->path);
    if (to.spots && to.spots->count < to.most) {
        *TT_PUSH(analysis->arena, to.spots) = (tt_hot_spot){
            .function = function->texts[TT_TEXT_FUNCTION],
            .inlined_in = function->texts[TT_TEXT_INLINED_IN],
            .object = function->texts[TT_TEXT_OBJECT],
            .time = tt_clamp128(function->time.sum / to.ranks),
            .samples = function->amounts[0],
            .max = function->time.max,
            .max_rank = function->time.max_rank,
            .file = "",
        };
    }
}

static bool holds(const tt_hot_spot *spot, const tt_ranked *line)
{
    return strcmp(spot->function, line->texts[TT_TEXT_FUNCTION]) == 0 &&
           strcmp(spot->inlined_in, line->texts[TT_TEXT_INLINED_IN]) == 0 &&
           strcmp(spot->object, line->texts[TT_TEXT_OBJECT]) == 0;
}

static void add_line(const tt_analysis *analysis, const tt_ranked *line)
{
    destination to = destination_of(analysis, line->path);
    for (int64_t i = 0; to.spots && i < to.spots->count; i++) {
        tt_hot_spot *spot = &to.spots->items[i];
        if (spot->lines.count < MOST_LINES && holds(spot, line)) {
            *TT_PUSH(analysis->arena, &spot->lines) = (tt_source_line){
                line->texts[TT_TEXT_FILE], line->line, tt_clamp128(line->time.sum / to.ranks)};
            spot->file = spot->lines.items[0].file;
            spot->line = spot->lines.items[0].line;
        }
    }
}

void tt_list_hot_spots(const tt_analysis *analysis)
{
    const tt_ranking *rankings = analysis->merge->rankings;
    tt_ranking functions = tt_ranking_totals(analysis->arena, &rankings[TT_RANKING_FUNCTIONS]);
    TT_EACH (const tt_ranked, function, functions) {
        add_function(analysis, function);
    }
    tt_ranking lines = tt_ranking_totals(analysis->arena, &rankings[TT_RANKING_LINES]);
    TT_EACH (const tt_ranked, line, lines) {
        add_line(analysis, line);
    }
    analysis->summary->run.samples = analysis->merge->run.samples;
}

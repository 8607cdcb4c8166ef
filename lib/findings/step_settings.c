/* TICKTREE_STEP and TICKTREE_STEP_LENGTH, where they came to nothing. */
#include "base/text.h"
#include "base/units.h"
#include "findings/causes.h"

/* The part of a name that TICKTREE_STEP is compared with. */
static char *bare_name(tt_arena *arena, const char *name)
{
    char *bare = TT_NEW(arena, char, (int64_t)strlen(name) + 1);
    for (char *at = bare; *name && (*name != '[' || at == bare); name++) {
        if (*name != ' ') {
            *at++ = tt_upper_case(*name);
        }
    }
    return bare;
}

/* A name that holds the other is nearer than any misspelling, but for one of a single letter. */
static int distance_between(const char *wanted, const char *name)
{
    enum {
        SHORTEST_PART = 3
    };
    bool is_part = (strlen(wanted) >= SHORTEST_PART && strstr(name, wanted)) ||
                   (strlen(name) >= SHORTEST_PART && strstr(wanted, name));
    int edits = tt_edit_distance(wanted, name);
    return 2 * edits > 3 && is_part ? 3 : 2 * edits;
}

/* Of two names alike, the region that takes longer is the likelier step. */
static const tt_summary_region *nearest_region(const tt_analysis *analysis, const char *wanted)
{
    tt_arena scratch = tt_arena_scratch(analysis->arena);
    const char *bare = bare_name(&scratch, wanted);
    const tt_summary_region *nearest = NULL;
    int least = 0;
    TT_EACH (const tt_summary_region, region, analysis->summary->regions) {
        int distance = distance_between(bare, bare_name(&scratch, region->name));
        if (!nearest || distance < least ||
            (distance == least && region->stats[TT_WALL]->max > nearest->stats[TT_WALL]->max)) {
            nearest = region;
            least = distance;
        }
    }
    tt_arena_free(&scratch);
    return nearest;
}

static const char *suggestion(const tt_analysis *analysis, const char *wanted)
{
    tt_arena *arena = analysis->arena;
    const tt_summary_region *nearest = nearest_region(analysis, wanted);
    if (!nearest || strcmp(bare_name(arena, nearest->name), bare_name(arena, wanted)) == 0) {
        return "";
    }
    return tt_format(arena, " The nearest name is %s.", tt_spoken_name(arena, nearest->name));
}

static void find_idle_step_length(const tt_analysis *analysis, bool has_idle_step_name)
{
    const tt_spread *length = &analysis->merge->run.step_length;
    if (length->min != length->max) {
        tt_add_finding(
            analysis, TT_FINDING_SETTING, TT_NONE, 0,
            "TICKTREE_STEP_LENGTH gave no throughput, since it is %s on rank %d and %s on rank %d.",
            tt_model_time(length->min).text, length->min_rank, tt_model_time(length->max).text,
            length->max_rank);
    } else if (length->count > 0 && !analysis->summary->steps && !has_idle_step_name &&
               tt_notes_of_kind(analysis, TT_NOTE_ENDING).count == 0) {
        tt_add_finding(analysis, TT_FINDING_SETTING, TT_NONE, 0,
                       "TICKTREE_STEP_LENGTH gave no throughput, since the run counted no steps: set "
                       "TICKTREE_STEP to the region whose stop ends one, or call ticktree_step.");
    }
}

void tt_find_idle_step_settings(const tt_analysis *analysis)
{
    tt_arena *arena = analysis->arena;
    tt_note_list notes = tt_notes_of_kind(analysis, TT_NOTE_NO_STEP_REGION);
    TT_EACH (const tt_listed_note, listed, notes) {
        tt_add_finding(analysis, TT_FINDING_SETTING, TT_NONE, 0,
                       "TICKTREE_STEP=%s ended no step on %s: no region of that name was stopped.%s",
                       tt_short_name(arena, listed->subject), tt_ranks_phrase(arena, &listed->note->ranks),
                       suggestion(analysis, listed->subject));
    }
    find_idle_step_length(analysis, notes.count > 0);
}

/* A run that was cut short, or lacks ranks: what ended it, and where the ranks were. */
#include "base/units.h"
#include "findings/causes.h"

#include <inttypes.h>

enum {
    GROUPS_LISTED = 8
};

static void describe_missing(const tt_analysis *analysis, tt_out *text)
{
    const tt_integers *missing = &analysis->summary->run.missing_ranks;
    int64_t absent = analysis->merge->run.ranks - analysis->merge->run.work.count;
    if (missing->count > 0) {
        tt_out_printf(text, " Results are missing for %s %s.", missing->count == 1 ? "rank" : "ranks",
                      tt_number_list(analysis->arena, missing->items, missing->count, missing->count));
    } else if (absent > 0) {
        tt_out_printf(text, " The results of %" PRId64 " ranks did not arrive.", absent);
    }
}

static void describe_places(const tt_analysis *analysis, tt_out *text)
{
    tt_note_list places = tt_notes_of_kind(analysis, TT_NOTE_CUT_SHORT);
    for (int64_t i = 0; i < tt_min(places.count, GROUPS_LISTED); i++) {
        const tt_listed_note *place = &places.items[i];
        tt_out_printf(text, "%s %s", i == 0 ? " Last seen:" : ";",
                      tt_ranks_phrase(analysis->arena, &place->note->ranks));
        if (*place->subject) {
            tt_out_printf(text, " in %s for %s", place->subject, tt_duration(place->note->longest).text);
        } else {
            tt_out_text(text, " outside all regions");
        }
    }
    if (places.count > GROUPS_LISTED) {
        tt_out_printf(text, "; others in %" PRId64 " more places", places.count - GROUPS_LISTED);
    }
    tt_out_text(text, places.count > 0 ? "." : "");
}

static void describe_endings(const tt_analysis *analysis, tt_out *text)
{
    tt_note_list endings = tt_notes_of_kind(analysis, TT_NOTE_ENDING);
    TT_EACH (const tt_listed_note, ending, endings) {
        tt_out_printf(text, "%s %s on %s", ending == endings.items ? " Written at" : ", and at",
                      ending->subject, tt_ranks_phrase(analysis->arena, &ending->note->ranks));
    }
    tt_out_text(text, endings.count > 0 ? "." : "");
}

void tt_find_incomplete(const tt_analysis *analysis)
{
    tt_out text = tt_out_to_memory(analysis->arena);
    describe_missing(analysis, &text);
    describe_places(analysis, &text);
    describe_endings(analysis, &text);
    if (text.used > 0) {
        tt_add_finding(analysis, TT_FINDING_INCOMPLETE, TT_NONE, tt_summary_elapsed(analysis->summary),
                       "The run is incomplete.%s", tt_out_string(&text));
    }
}

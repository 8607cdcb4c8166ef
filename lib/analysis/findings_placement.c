/* Threads and ranks that are badly placed. */
#include "analysis/findings.h"

void tt_find_bad_placement(const tt_analysis *analysis)
{
    tt_note_list crowded = tt_notes_of_kind(analysis, TT_NOTE_SHARED_CORE);
    TT_EACH (const tt_listed_note, listed, crowded) {
        tt_add_finding(analysis, "shared-core", TT_NONE, 0, "On %s, %s.",
                       tt_ranks_phrase(analysis->arena, &listed->note->ranks), listed->subject);
    }
}

/* Mistakes in the program's calls or settings, and limits that it met: one finding for each note. */
#include "base/units.h"
#include "findings/causes.h"

#include <inttypes.h>

enum {
    NOTES_OF_A_KIND = 100,
    FEWEST_NUMBERED_NAMES = 100,
    MOST_CALLS_OF_A_NUMBERED_NAME = 4 /* on a thread; more, and the number is an index that repeats */
};

static const struct {
    tt_note_kind note;
    tt_finding_kind finding;
} mistakes[] = {
    {TT_NOTE_STRAY_STOP, TT_FINDING_UNPAIRED},
    {TT_NOTE_NEVER_STOPPED, TT_FINDING_UNPAIRED},
    {TT_NOTE_OVERLAP, TT_FINDING_UNPAIRED},
    {TT_NOTE_OPEN_AT_EXIT, TT_FINDING_UNPAIRED},
    {TT_NOTE_BAD_CALL, TT_FINDING_BAD_CALL},
    {TT_NOTE_LIMIT, TT_FINDING_LIMIT},
    {TT_NOTE_COUNTER_UNAVAILABLE, TT_FINDING_COUNTER_UNAVAILABLE},
};

static const char *sentence(tt_arena *arena, tt_note_kind kind, const tt_listed_note *listed)
{
    const tt_merged_note *note = listed->note;
    const char *name = kind == TT_NOTE_OPEN_AT_EXIT ? listed->subject : tt_short_name(arena, listed->subject);
    const char *other = tt_short_name(arena, note->detail);
    const char *ranks = tt_ranks_phrase(arena, &note->ranks);
    const char *times = note->count == 1 ? "once" : tt_format(arena, "%" PRId64 " times", note->count);
    switch (kind) {
    case TT_NOTE_STRAY_STOP:
        return tt_format(
            arena, "%s was stopped without a start on the same thread, %s on %s; such stops are ignored",
            name, times, ranks);
    case TT_NOTE_NEVER_STOPPED:
        return tt_format(arena, "%s was started and never stopped, %s on %s; it was closed where %s", name,
                         times, ranks,
                         *other ? tt_format(arena, "%s stopped", other) : "its caller or thread ended");
    case TT_NOTE_OVERLAP:
        return tt_format(arena,
                         "%s was stopped after %s, which it began in, %s on %s; both keep their true times",
                         name, *other ? other : "its parent", times, ranks);
    case TT_NOTE_OPEN_AT_EXIT:
        return tt_format(arena, "%s was still open when the program ended, on %s; it is timed up to then",
                         name, ranks);
    case TT_NOTE_BAD_CALL:
        return tt_format(arena, "A call with %s was ignored, %s on %s", name, times, ranks);
    case TT_NOTE_LIMIT:
        return tt_format(arena,
                         "A region was not recorded because of %s, %s on %s; its time counts for its parent",
                         name, times, ranks);
    default:
        return tt_format(arena, "%s could not be counted on %s: %s", name, ranks, note->detail);
    }
}

/* A stray stop has no path, but its name may well be a region's. */
static int64_t region_of_note(const tt_analysis *analysis, tt_note_kind kind, const tt_listed_note *listed)
{
    int64_t path = tt_path_of_hash(analysis, listed->note->path);
    if (path != TT_NONE) {
        return analysis->region_of_path[path];
    }
    for (int64_t i = 0; kind == TT_NOTE_STRAY_STOP && i < analysis->summary->regions.count; i++) {
        if (strcmp(analysis->summary->regions.items[i].name, listed->subject) == 0) {
            return i;
        }
    }
    return TT_NONE;
}

static void report_notes(const tt_analysis *analysis, tt_note_kind kind, tt_finding_kind finding)
{
    tt_note_list notes = tt_notes_of_kind(analysis, kind);
    for (int64_t i = 0; i < tt_min(notes.count, NOTES_OF_A_KIND); i++) {
        const tt_listed_note *listed = &notes.items[i];
        int64_t region = region_of_note(analysis, kind, listed);
        int64_t stake = 0;
        if (kind == TT_NOTE_NEVER_STOPPED && region != TT_NONE) {
            const tt_summary_region *at = tt_summary_at(analysis->summary, region);
            double doubtful = tt_ratio(tt_min(listed->note->count, at->calls), at->calls);
            stake = tt_round(doubtful * (double)at->stats[TT_WALL]->mean);
        }
        const char *rest = "";
        if (i == NOTES_OF_A_KIND - 1 && notes.count > NOTES_OF_A_KIND) {
            rest = tt_format(analysis->arena, ". The same holds for %" PRId64 " more names",
                             notes.count - NOTES_OF_A_KIND);
        }
        tt_add_finding(analysis, finding, region, stake, "%s%s.", sentence(analysis->arena, kind, listed),
                       rest);
    }
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* "step 12" and "step    7" both give "step#". Null for a name without a digit. */
static const char *pattern_of(tt_arena *arena, const char *name)
{
    char *pattern = TT_NEW(arena, char, (int64_t)strlen(name) + 1);
    char *at = pattern;
    bool has_digit = false;
    for (; *name; name++) {
        if (!is_digit(*name)) {
            *at++ = *name;
        } else if (!is_digit(name[1])) {
            while (at > pattern && at[-1] == ' ') {
                at--;
            }
            *at++ = '#';
            has_digit = true;
        }
    }
    *at = '\0';
    return has_digit ? pattern : NULL;
}

typedef struct {
    int64_t first_region;
    int64_t last_region;
    int64_t names;
} numbered_family;

static void find_numbered_names(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    if (summary->regions.count < FEWEST_NUMBERED_NAMES) {
        return;
    }
    tt_arena scratch = tt_arena_scratch(analysis->arena);
    tt_paths names = {0};
    TT_RESERVE(&scratch, &names.list, summary->regions.count);
    tt_paths patterns = {0};
    TT_LIST(numbered_family) families = {0};
    numbered_family largest = {0};
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        bool is_rare = region->calls <= MOST_CALLS_OF_A_NUMBERED_NAME * region->ranks * region->threads;
        const char *pattern =
            is_rare && region->kind == TT_KIND_USER ? pattern_of(&scratch, region->name) : NULL;
        int64_t known_names = names.list.count;
        if (!pattern || tt_paths_add(&scratch, &names, TT_NONE, region->name) < known_names) {
            continue;
        }
        int64_t family = tt_paths_add(&scratch, &patterns, TT_NONE, pattern);
        if (family == families.count) {
            TT_PUSH(&scratch, &families)->first_region = i;
        }
        families.items[family].last_region = i;
        if (++families.items[family].names > largest.names) {
            largest = families.items[family];
        }
    }
    tt_arena_free(&scratch);
    if (largest.names >= FEWEST_NUMBERED_NAMES) {
        tt_add_finding(analysis, TT_FINDING_NUMBERED_NAMES, largest.first_region, 0,
                       "%" PRId64
                       " names differ only in a number, from %s to %s. If that is the step number, use "
                       "one name and call ticktree_step: each new name takes memory and a row.",
                       largest.names, tt_region_phrase(analysis, largest.first_region),
                       tt_region_phrase(analysis, largest.last_region));
    }
}

void tt_find_mistakes(const tt_analysis *analysis)
{
    for (int64_t i = 0; i < TT_COUNT_OF(mistakes); i++) {
        report_notes(analysis, mistakes[i].note, mistakes[i].finding);
    }
    find_numbered_names(analysis);
}

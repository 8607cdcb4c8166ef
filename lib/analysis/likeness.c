#include "analysis/likeness.h"

#include "base/out.h"
#include "base/units.h"

int64_t tt_threads_of_a_rank(const tt_summary *run)
{
    if (run->run.openmp_threads > 0) {
        return tt_max(run->run.threads, run->run.openmp_threads);
    }
    int64_t busy = 0;
    int64_t ranks = 0;
    TT_EACH (const tt_host, host, run->hosts) {
        busy = tt_sum(busy, host->busy_threads);
        ranks = tt_sum(ranks, host->ranks);
    }
    return tt_max(run->run.threads, tt_max(tt_round(tt_ratio(busy, ranks)), 1));
}

int64_t tt_cores_of_components(const tt_summary *run)
{
    int64_t cores = 0;
    TT_EACH (const tt_component, component, run->components) {
        cores = tt_sum(cores, tt_clamp128((tt_int128)component->ranks * tt_max(component->threads, 1)));
    }
    return cores;
}

double tt_job_size(const tt_summary *run)
{
    if (tt_is_joined_job(run)) {
        return (double)tt_cores_of_components(run);
    }
    return (double)tt_max(run->run.ranks, 1) * (double)tt_threads_of_a_rank(run);
}

bool tt_has_several_components(const tt_summary *run)
{
    int64_t measured = 0;
    TT_EACH (const tt_component, component, run->components) {
        measured += component->role != TT_ROLE_NOT_MEASURED;
    }
    return run->coupling && measured > 1;
}

/* Whether its name ends in its first rank, as those of equal names do. */
static bool is_numbered(const tt_component *component)
{
    const char *dash = strrchr(component->name, '-');
    size_t digits = strspn(component->rank_list, "0123456789");
    return dash && digits > 0 && strlen(dash + 1) == digits &&
           strncmp(dash + 1, component->rank_list, digits) == 0;
}

const tt_component *tt_counterpart(const tt_summary *own, const tt_component *component,
                                   const tt_summary *other)
{
    int64_t place = component - own->components.items;
    bool is_laid_out_alike = own->components.count == other->components.count;
    if (is_laid_out_alike && is_numbered(component) && is_numbered(&other->components.items[place])) {
        return &other->components.items[place];
    }
    TT_EACH (const tt_component, theirs, other->components) {
        if (strcmp(theirs->name, component->name) == 0) {
            return theirs;
        }
    }
    return NULL;
}

const char *tt_other_division(tt_arena *arena, const tt_summary *run, const tt_summary *reference)
{
    TT_EACH (const tt_component, component, run->components) {
        const tt_component *theirs = tt_counterpart(run, component, reference);
        if (!theirs && tt_is_joined_job(run)) {
            return tt_format(arena, "has a component %s of its own", component->name);
        }
        if (theirs && theirs->ranks != component->ranks) {
            return tt_format(arena, "has %s for %s, not %s", tt_counted(arena, component->ranks, "rank"),
                             component->name, tt_exact(theirs->ranks).text);
        }
    }
    return NULL;
}

const char *tt_other_length(tt_arena *arena, const tt_summary *run, const tt_summary *reference)
{
    TT_EACH (const tt_component, component, run->components) {
        const tt_component *theirs = tt_counterpart(run, component, reference);
        if (theirs && theirs->steps != component->steps) {
            return tt_format(arena, "has %s of %s, not %s", tt_counted(arena, component->steps, "step"),
                             component->name, tt_exact(theirs->steps).text);
        }
    }
    return NULL;
}

const char *tt_other_program(tt_arena *arena, const tt_summary *run, const tt_summary *reference)
{
    if (strcmp(run->run.program, reference->run.program) == 0) {
        return NULL;
    }
    return tt_format(arena, "is of %s, not %s", run->run.program, reference->run.program);
}

const char *tt_other_size(tt_arena *arena, const tt_summary *run, const tt_summary *reference)
{
    if (run->run.ranks != reference->run.ranks) {
        return tt_format(arena, "has %s, not %s", tt_counted(arena, run->run.ranks, "rank"),
                         tt_exact(reference->run.ranks).text);
    }
    if (tt_threads_of_a_rank(run) != tt_threads_of_a_rank(reference)) {
        return tt_format(arena, "has %s on a rank, not %s",
                         tt_counted(arena, tt_threads_of_a_rank(run), "thread"),
                         tt_exact(tt_threads_of_a_rank(reference)).text);
    }
    return tt_other_division(arena, run, reference);
}

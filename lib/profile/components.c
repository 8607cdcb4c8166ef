/* How a summary stands to a coupled job. */
#include "profile/summary.h"

bool tt_is_one_component(const tt_summary *summary)
{
    return summary->run.job && summary->run.job->ranks > summary->run.ranks;
}

bool tt_lists_runs_as_components(const tt_summary *summary)
{
    return summary->components.count > 0 && *summary->components.items[0].folder;
}

bool tt_is_joined_job(const tt_summary *summary)
{
    return !summary->run.job && tt_lists_runs_as_components(summary);
}

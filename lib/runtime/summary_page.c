#include "runtime/summary_page.h"

#include "base/file.h"
#include "base/text.h"
#include "profile/file_names.h"
#include "profile/formats.h"
#include "report/page.h"

#include <unistd.h>

enum {
    MOST_RANKS_READ = 64 /* the whole job waits while one rank reads their files */
};

typedef struct {
    tt_rank_source source;
    const char *folder;
    const tt_summary *summary;
} job_page;

static void visit_rank_files(tt_arena *arena, const tt_rank_source *source, tt_rank_visitor *visit,
                             void *context)
{
    const job_page *page = (const job_page *)source;
    const tt_summary_run *run = &page->summary->run;
    bool wants_more = true;
    tt_arena scratch = tt_arena_scratch(arena);
    for (int64_t rank = 0; wants_more && rank < run->ranks; rank++) {
        const char *path = tt_rank_file_path(&scratch, page->folder, rank, "json");
        const tt_profile *profile = tt_read_document(&scratch, path).profile;
        if (profile && profile->rank == rank && strcmp(profile->run.id, run->id) == 0) {
            wants_more = visit(&scratch, profile, context);
        }
        tt_arena_clear(&scratch);
    }
    tt_arena_free(&scratch);
}

/* Where only few ranks write files, they do so after the summary. */
static bool is_worth_reading_traces(const tt_summary *summary)
{
    const tt_summary_run *run = &summary->run;
    return run->traced_ranks > 0 && summary->steps && run->ranks <= MOST_RANKS_READ && !run->few_rank_files &&
           !tt_is_joined_job(summary) && tt_has_memory_to_spare();
}

static bool components_have_pages(tt_arena *arena, const job_page *page)
{
    bool all = tt_is_joined_job(page->summary);
    TT_EACH (const tt_component, component, page->summary->components) {
        const char *folder = TT_JOIN(arena, page->folder, "/", component->folder);
        all = all && (!*component->folder || access(tt_summary_file_path(arena, folder, "html"), F_OK) == 0);
    }
    return all;
}

static void write_page(tt_out *out, const void *context)
{
    const job_page *page = context;
    const tt_traces *traces =
        is_worth_reading_traces(page->summary) ? tt_find_traces(out->arena, &page->source) : NULL;
    tt_write_page(out, page->summary, components_have_pages(out->arena, page), traces);
}

int tt_write_summary_page(tt_arena *arena, const char *folder, const tt_summary *summary)
{
    job_page page = {{visit_rank_files}, folder, summary};
    return tt_replace_file(tt_summary_file_path(arena, folder, "html"), write_page, &page);
}

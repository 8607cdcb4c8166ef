#include "runtime/files.h"

#include "base/crew.h"
#include "base/file.h"
#include "base/message.h"
#include "base/options.h"
#include "base/text.h"
#include "profile/file_names.h"
#include "profile/formats.h"
#include "record/capture.h"
#include "report/text.h"
#include "runtime/description.h"
#include "runtime/identity.h"
#include "runtime/summary_page.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_RANKS_PRINTED = 8,
    MISTAKES_SAID = 3,
    REGIONS_WORTH_A_THREAD = 2000
};

tt_profile *tt_take_profile(tt_arena *arena, tt_ending ending, unsigned flags)
{
    const tt_identity *me = tt_whoami();
    tt_profile *profile = tt_capture(arena, flags);
    profile->run = (tt_run_identity){tt_run_id(arena, me->run), tt_valid_utf8(arena, me->program), me->ranks};
    profile->rank = me->rank;
    profile->host = tt_valid_utf8(arena, me->host);
    profile->ending = ending;
    profile->description = tt_description(arena);
    profile->started_at = me->started_at;
    profile->component_regions = tt_valid_utf8(arena, tt_option_text(TT_OPTION_COMPONENTS));
    if (me->world_ranks > 1) {
        profile->job = TT_NEW(arena, tt_job_member, 1);
        *profile->job = (tt_job_member){
            .id = tt_run_id(arena, me->job),
            .ranks = me->world_ranks,
            .rank = me->world_rank,
            .component = tt_component_name(arena),
            .program_bytes = me->program_bytes,
            .has_communicator = me->has_communicator,
            .has_several_programs = me->has_several_programs,
        };
    }
    return profile;
}

static void profile_as_json(tt_out *out, const void *profile)
{
    tt_write_profile_json(out, profile);
}

static void profile_as_text(tt_out *out, const void *profile)
{
    tt_write_profile_text(out, profile);
}

static void summary_as_json(tt_out *out, const void *summary)
{
    tt_write_summary_json(out, summary);
}

static void summary_as_text(tt_out *out, const void *summary)
{
    tt_write_summary_text(out, summary);
}

/* The JSON comes first: all else can be made from it, should the process not live to write the text. */
static int write_in_folder(tt_arena *arena, const char *folder, const tt_profile *profile,
                           bool has_only_files)
{
    const char *json = tt_rank_file_path(arena, folder, profile->rank, "json");
    const char *text = tt_rank_file_path(arena, folder, profile->rank, "txt");
    int (*replace)(const char *, void (*)(tt_out *, const void *), const void *) =
        has_only_files ? tt_replace_unseen : tt_replace_file;
    int error = replace(json, profile_as_json, profile);
    return error ? error : replace(text, profile_as_text, profile);
}

static int write_rank_files(tt_arena *arena, const char *folder, const tt_profile *profile,
                            bool has_only_files)
{
    int error = write_in_folder(arena, folder, profile, has_only_files);
    if (error != ENOENT) {
        return error;
    }
    error = tt_make_folders(folder);
    return error ? error : write_in_folder(arena, folder, profile, has_only_files);
}

int tt_write_rank_files(tt_arena *arena, const tt_profile *profile)
{
    return write_rank_files(arena, tt_whoami()->folder, profile, tt_own_claim()->has_only_files);
}

int tt_write_rank_files_in(tt_arena *arena, const char *folder, const tt_profile *profile)
{
    return write_rank_files(arena, folder, profile, false);
}

void tt_say_unwritten(const char *what, int error)
{
    static atomic_flag said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&said)) {
        TT_SAY_PLAINLY("cannot write ", what, " in ", tt_whoami()->folder, ": ", tt_error_text(error));
    }
}

void tt_print_unwritten_profile(const tt_profile *profile, int error)
{
    if (profile->rank == 0) {
        tt_say_unwritten("the results", error);
    }
    if (profile->rank < MOST_RANKS_PRINTED) {
        tt_write_to(STDERR_FILENO, profile_as_text, profile);
    }
}

static void say_mistakes(const tt_summary *summary)
{
    static int64_t mistakes;
    if (mistakes > 0) {
        return;
    }
    TT_EACH (const tt_finding, finding, summary->findings) {
        if (tt_finding_is_about(finding->kind, TT_ABOUT_MISTAKE) && ++mistakes <= MISTAKES_SAID) {
            tt_say("%s", finding->text);
        }
    }
    if (mistakes > MISTAKES_SAID) {
        tt_say("%" PRId64 " more such findings are in %s/summary.txt", mistakes - MISTAKES_SAID,
               tt_whoami()->folder);
    }
}

static char *closing_lines; /* or null */

static void prepare_closing_lines(tt_arena *arena, const char *folder, const tt_summary *summary)
{
    tt_out lines = tt_out_to_memory(arena);
    tt_write_brief_summary(&lines, summary);
    tt_out_printf(&lines, "The rest is in %s: summary.txt, and summary.html for a browser.\n",
                  tt_printable(arena, folder));
    free(closing_lines);
    closing_lines = strdup(tt_out_string(&lines));
}

static void write_text(tt_out *out, const void *text)
{
    tt_out_text(out, text);
}

void tt_print_closing_lines(void)
{
    if (closing_lines) {
        tt_write_to(STDERR_FILENO, write_text, closing_lines);
    }
}

typedef struct {
    const char *path;
    void (*write)(tt_out *, const void *);
    const tt_summary *summary;
    int error;
} summary_file;

static void write_summary_file(summary_file *file)
{
    file->error = tt_replace_file(file->path, file->write, file->summary);
}

static void write_one_of_them(tt_arena *scratch, void *context)
{
    (void)scratch;
    const tt_task *task = context;
    write_summary_file((summary_file *)task->context + task->item);
}

/* All other ranks are waiting, so a large summary is worth a second core, if this rank has one. */
static int write_json_and_text(tt_arena *arena, const char *folder, const tt_summary *summary)
{
    summary_file files[] = {
        {tt_summary_file_path(arena, folder, "json"), summary_as_json, summary, 0},
        {tt_summary_file_path(arena, folder, "txt"), summary_as_text, summary, 0},
    };
    if (summary->regions.count >= REGIONS_WORTH_A_THREAD && tt_usable_processors() > 1 &&
        tt_has_memory_to_spare()) {
        tt_crew_run(arena,
                    &(tt_crew){.items = 2, .workers = 2, .prepare = write_one_of_them, .context = files});
    } else {
        write_summary_file(&files[0]);
        if (!files[0].error) {
            write_summary_file(&files[1]);
        }
    }
    return files[0].error ? files[0].error : files[1].error;
}

int tt_write_summary_files_in(tt_arena *arena, const char *folder, const tt_summary *summary)
{
    int error = tt_make_folders(folder);
    if (!error) {
        error = write_json_and_text(arena, folder, summary);
    }
    if (!error && tt_option_number(TT_OPTION_REPORT)) {
        error = tt_write_summary_page(arena, folder, summary);
    }
    return error;
}

int tt_publish_summary(tt_arena *arena, const char *folder, const tt_summary *summary, tt_publication how)
{
    static int64_t last_printed;
    int error = tt_write_summary_files_in(arena, folder, summary);
    bool is_of_job = how.joins_components ||
                     !(tt_is_one_component(summary) || (summary->run.job && summary->run.job->is_mixed));
    if (!error && how.is_first && is_of_job && tt_option_number(TT_OPTION_REPORT)) {
        prepare_closing_lines(arena, folder, summary);
    }
    /* A component with a communicator has said its own. */
    if (!error && how.is_first && !(how.joins_components && tt_claim_of_coupled_job())) {
        say_mistakes(summary);
    } else if (error && summary->run.written_at != last_printed) {
        last_printed = summary->run.written_at;
        tt_say_unwritten("the results", error);
        tt_write_to(STDERR_FILENO, summary_as_text, summary);
    }
    return error;
}

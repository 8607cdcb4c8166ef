#include "runtime/files.h"

#include "base/file.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/text.h"
#include "profile/formats.h"
#include "record/capture.h"
#include "record/clock.h"
#include "report/text.h"
#include "results/load.h"
#include "runtime/runtime.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    MOST_RANKS_MERGED_AT_EXIT = 256,
    MOST_RANKS_PRINTED = 8,
    MISTAKES_SAID = 3,
    POLL_MS = 2
};

static const char *hexadecimal(tt_arena *arena, uint64_t number)
{
    char *text = TT_NEW(arena, char, 17);
    for (int digit = 15; digit >= 0; digit--, number >>= 4) {
        text[digit] = "0123456789abcdef"[number & 15];
    }
    return text;
}

tt_profile *tt_take_profile(tt_arena *arena, tt_ending ending, unsigned flags)
{
    const tt_identity *me = tt_whoami();
    tt_profile *profile = tt_capture(arena, flags);
    profile->run =
        (tt_run_identity){hexadecimal(arena, me->run), tt_valid_utf8(arena, me->program), me->ranks};
    profile->rank = me->rank;
    profile->host = tt_valid_utf8(arena, me->host);
    profile->ending = ending;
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

int tt_write_rank_files(tt_arena *arena, const tt_profile *profile)
{
    /* The JSON comes first: all else can be made from it, should the process not live to write the text. */
    const char *folder = tt_whoami()->folder;
    int error = tt_make_folders(folder);
    if (!error) {
        error = tt_replace_file(tt_rank_file_path(arena, folder, profile->rank, "json"), profile_as_json,
                                profile);
    }
    if (!error) {
        error =
            tt_replace_file(tt_rank_file_path(arena, folder, profile->rank, "txt"), profile_as_text, profile);
    }
    return error;
}

void tt_remove_other_runs_summary(tt_arena *arena, const tt_profile *profile)
{
    const char *folder = tt_whoami()->folder;
    const char *json = tt_summary_file_path(arena, folder, "json");
    if (tt_file_head_has(json, TT_SUMMARY_FORMAT) && !tt_file_head_has(json, profile->run.id)) {
        unlink(json);
        unlink(tt_summary_file_path(arena, folder, "txt"));
    }
}

void tt_say_unwritten(const char *what, int error)
{
    static atomic_flag said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&said)) {
        tt_say("cannot write %s in %s: %s", what, tt_whoami()->folder, strerror(error));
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

int tt_write_summary_files(tt_arena *arena, const tt_summary *summary)
{
    static int64_t last_printed;
    const char *folder = tt_whoami()->folder;
    int error = tt_make_folders(folder);
    if (!error) {
        error = tt_replace_file(tt_summary_file_path(arena, folder, "json"), summary_as_json, summary);
    }
    if (!error) {
        error = tt_replace_file(tt_summary_file_path(arena, folder, "txt"), summary_as_text, summary);
    }
    if (!error) {
        say_mistakes(summary);
    } else if (summary->run.written_at != last_printed) {
        last_printed = summary->run.written_at;
        tt_say_unwritten("the results", error);
        tt_write_to(STDERR_FILENO, summary_as_text, summary);
    }
    return error;
}

/* Patience starts anew with each file that arrives. */
static void await_last_files(tt_arena *arena, const tt_profile *own, int64_t patience_ms)
{
    int64_t deadline = tt_monotonic_ns() + patience_ms * 1000000;
    for (int64_t rank = 1; rank < own->run.ranks; rank++) {
        const char *path = tt_rank_file_path(arena, tt_whoami()->folder, rank, "json");
        while (!tt_file_head_has(path, own->run.id) || tt_file_head_has(path, "\"ending\":\"finalize\"") ||
               tt_file_head_has(path, "\"ending\":\"snapshot\"")) {
            if (tt_monotonic_ns() > deadline) {
                return;
            }
            tt_sleep_ms(POLL_MS);
        }
        deadline = tt_monotonic_ns() + patience_ms * 1000000;
    }
}

void tt_summarize_rank_files(tt_arena *arena, const tt_profile *own, int64_t patience_ms)
{
    const char *folder = tt_whoami()->folder;
    if (own->run.ranks > MOST_RANKS_MERGED_AT_EXIT || !tt_can_read_documents()) {
        tt_say("for the summary of these %" PRId64 " ranks, run: ticktree report %s", own->run.ranks, folder);
        return;
    }
    await_last_files(arena, own, patience_ms);
    tt_loaded loaded = tt_load(arena, folder, &(tt_load_request){.run_id = own->run.id});
    if (loaded.summary) {
        tt_write_summary_files(arena, loaded.summary);
    }
}

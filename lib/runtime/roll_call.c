/* Each rank sets its byte of one file. The verdict is a symbolic link, which only one rank can create: rank 0
 * on seeing all bytes set, or any rank whose patience has run out. */
#include "runtime/roll_call.h"

#include "base/file.h"
#include "base/lock.h"
#include "base/text.h"
#include "record/clock.h"
#include "runtime/identity.h"

#include <fcntl.h>
#include <unistd.h>

#define ALL_HERE "all"
#define NOT_ALL_HERE "not-all"

/* Merging the files instead is as good for a small job, so only a large one waits long. */
enum {
    SMALL_JOB_PATIENCE_MS = 3000,
    LARGE_JOB_PATIENCE_MS = 60000,
    POLLS_IN_PATIENCE = 60 /* at the least; the first ones come sooner */
};

/* O_DSYNC keeps NFS from writing back the whole page, with other ranks' bytes as it last saw them. */
static bool answer(const char *roll, char mark)
{
    int descriptor = tt_open(roll, O_WRONLY | O_CREAT | O_DSYNC);
    if (descriptor < 0) {
        return false;
    }
    bool is_written = pwrite(descriptor, &mark, 1, tt_whoami()->rank) == 1;
    return close(descriptor) == 0 && is_written;
}

static bool all_have_answered(const char *roll, char *marks, char mark)
{
    int64_t ranks = tt_whoami()->ranks;
    tt_read_file_head(roll, marks, (size_t)ranks + 1);
    return (int64_t)strspn(marks, (char[]){mark, '\0'}) == ranks;
}

bool tt_roll_call(tt_arena *scratch, char mark)
{
    const tt_identity *me = tt_whoami();
    const char *claim = tt_own_claim()->file.path;
    if (!claim) {
        return false;
    }
    const char *roll = TT_JOIN(scratch, claim, ".roll");
    const char *verdict = TT_JOIN(scratch, claim, ".verdict");
    char *marks = TT_NEW(scratch, char, me->rank == 0 ? me->ranks + 1 : 1);
    int64_t patience_ms =
        me->ranks <= TT_MOST_RANKS_MERGED_AT_EXIT ? SMALL_JOB_PATIENCE_MS : LARGE_JOB_PATIENCE_MS;
    int64_t deadline = answer(roll, mark) ? tt_monotonic_ns() + patience_ms * 1000000 : 0;

    char word[sizeof NOT_ALL_HERE] = "";
    for (int64_t pause_ms = 1; readlink(verdict, word, sizeof word - 1) < 0;) {
        bool are_all_here = me->rank == 0 && all_have_answered(roll, marks, mark);
        if (are_all_here || tt_monotonic_ns() > deadline) {
            if (symlink(are_all_here ? ALL_HERE : NOT_ALL_HERE, verdict) == 0) {
                return are_all_here;
            }
            return readlink(verdict, word, sizeof word - 1) > 0 && strcmp(word, ALL_HERE) == 0;
        }
        tt_sleep_ms(pause_ms);
        pause_ms = tt_min(2 * pause_ms, patience_ms / POLLS_IN_PATIENCE);
    }
    return strcmp(word, ALL_HERE) == 0;
}

/* Which rank of which run this process is, and where its files go. */
#include "runtime/identity.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/message.h"
#include "base/options.h"
#include "probes/launcher.h"
#include "record/clock.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define CLAIM_PREFIX ".claim-"

/* An identity never changes in place, since a signal handler may be reading it. */
static tt_identity guessed;
static _Atomic(const tt_identity *) current = &guessed;
static uint64_t job;

const tt_identity *tt_whoami(void)
{
    return atomic_load(&current);
}

void tt_identity_set(const tt_identity *identity)
{
    tt_identity *copy = tt_pages_map(sizeof *copy);
    if (copy) {
        *copy = *identity;
        atomic_store(&current, copy);
    }
}

/* Serial programs of one batch job are runs of their own. */
static uint64_t run_number(int64_t ranks)
{
    return ranks > 1 ? job : tt_hash_pair((uint64_t)tt_unix_time_ns(), (uint64_t)getpid());
}

void tt_identity_guess(bool is_forked)
{
    tt_launch launch = tt_launcher_read();
    job = launch.job;
    guessed.rank = launch.rank;
    guessed.ranks = launch.ranks;
    guessed.run = run_number(launch.ranks);
    (void)snprintf(guessed.program, sizeof guessed.program, "%s", program_invocation_short_name);
    gethostname(guessed.host, sizeof guessed.host - 1);

    const char *folder = tt_option_text(TT_OPTION_DIR);
    size_t used = 0;
    if (folder[0] != '/' && getcwd(guessed.folder, sizeof guessed.folder - 1)) {
        used = strlen(guessed.folder);
        guessed.folder[used++] = '/';
    }
    (void)snprintf(guessed.folder + used, sizeof guessed.folder - used, "%s", folder);
    if (is_forked && launch.ranks == 1) {
        used = strlen(guessed.folder);
        (void)snprintf(guessed.folder + used, sizeof guessed.folder - used, "/process-%d", (int)getpid());
    }
}

void tt_identity_join_world(int64_t rank, int64_t ranks)
{
    tt_identity identity = *tt_whoami();
    if (identity.rank != rank || identity.ranks != ranks) {
        identity.rank = rank;
        identity.ranks = ranks;
        identity.run = run_number(ranks);
        tt_identity_set(&identity);
    }
}

static bool claim_path(char *path, size_t size)
{
    return snprintf(path, size, "%s/" CLAIM_PREFIX "%016" PRIx64, guessed.folder, job) < (int)size;
}

static void remove_other_claims(const char *ours)
{
    DIR *entries = opendir(guessed.folder);
    if (!entries) {
        return;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        if (strncmp(entry->d_name, CLAIM_PREFIX, strlen(CLAIM_PREFIX)) == 0 &&
            strcmp(entry->d_name, ours) != 0) {
            unlinkat(dirfd(entries), entry->d_name, AT_REMOVEDIR);
        }
    }
    closedir(entries);
}

bool tt_claim_folder(void)
{
    char path[PATH_MAX];
    if (!claim_path(path, sizeof path) || tt_make_folders(guessed.folder) != 0) {
        return true; /* the failure is reported when results are written */
    }
    if (mkdir(path, 0777) != 0) {
        return errno != EEXIST;
    }
    remove_other_claims(strrchr(path, '/') + 1);
    return true;
}

bool tt_folder_is_claimed(void)
{
    char path[PATH_MAX];
    return claim_path(path, sizeof path) && access(path, F_OK) == 0;
}

void tt_move_to_subfolder(tt_identity *identity, const char *name)
{
    size_t used = strlen(guessed.folder);
    memcpy(identity->folder, guessed.folder, used);
    (void)snprintf(identity->folder + used, sizeof identity->folder - used, "/%s", name);
    if (identity->rank == 0) {
        tt_say(
            "another component of this job uses %s, so this one writes to %s; give each its own TICKTREE_DIR "
            "to choose",
            guessed.folder, identity->folder);
    }
}

#include "runtime/claim.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/lock.h"
#include "base/text.h"
#include "record/clock.h"
#include "runtime/earlier.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX ".run-"

/* A claim's first line is when it was made. These lines are appended. */
#define WON "won\n"
#define LOST "lost\n"
#define CEDED "ceded\n"

enum {
    LIFE_BYTE = 0, /* locked by all holders at once */
    TURN_BYTE = 1,
    DECISION_PATIENCE_MS = 5000,
    TURN_PATIENCE_MS = 30000,
    LONGEST_POLL_MS = 64,
    ATTEMPTS = 4
};

char *tt_claim_path(tt_arena *arena, const char *folder, const char *run)
{
    return TT_JOIN(arena, folder, "/" PREFIX, run);
}

static struct flock byte_lock(short type, off_t byte)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

/* A mapping keeps the open file, and so its lock, without a descriptor that the program might close. */
static void *hold(const char *path)
{
    int descriptor = tt_open(path, O_RDONLY);
    if (descriptor < 0) {
        return NULL;
    }
    struct flock life = byte_lock(F_RDLCK, LIFE_BYTE);
    void *mapping = MAP_FAILED;
    if (fcntl(descriptor, F_OFD_SETLK, &life) == 0) {
        mapping = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, descriptor, 0);
    }
    close(descriptor);
    if (mapping == MAP_FAILED) {
        return NULL;
    }
    madvise(mapping, 1, MADV_DONTFORK); /* a child must not keep the run alive */
    return mapping;
}

void tt_claim_leave(tt_claim *claim)
{
    tt_pages_unmap(claim->lock, 1);
    claim->lock = NULL;
}

tt_holders tt_claim_holders(const char *path)
{
    int descriptor = tt_open(path, O_RDONLY);
    if (descriptor < 0) {
        return TT_HELD_BY_NONE;
    }
    struct flock life = byte_lock(F_WRLCK, LIFE_BYTE);
    bool has_locks = fcntl(descriptor, F_OFD_GETLK, &life) == 0;
    close(descriptor);
    if (!has_locks) {
        return TT_HOLDERS_UNKNOWN;
    }
    return life.l_type == F_UNLCK ? TT_HELD_BY_NONE : TT_HELD_BY_SOME;
}

int tt_claim_take_turn(const char *path)
{
    int descriptor = tt_open(path, O_RDWR);
    if (descriptor < 0) {
        return -1;
    }
    struct flock turn = byte_lock(F_WRLCK, TURN_BYTE);
    for (int waited = 0; waited < TURN_PATIENCE_MS; waited++) {
        if (fcntl(descriptor, F_OFD_SETLK, &turn) == 0 || (errno != EAGAIN && errno != EACCES)) {
            break;
        }
        tt_sleep_ms(1);
    }
    struct stat opened;
    struct stat named;
    if (fstat(descriptor, &opened) != 0 || stat(path, &named) != 0 || opened.st_ino != named.st_ino) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

void tt_claim_end_turn(int turn)
{
    close(turn);
}

static void write_text(tt_out *out, const void *text)
{
    tt_out_text(out, text);
}

static bool append(const char *path, const char *line)
{
    int descriptor = tt_open(path, O_WRONLY | O_APPEND);
    if (descriptor < 0) {
        return false;
    }
    int error = tt_write_to(descriptor, write_text, line);
    return close(descriptor) == 0 && !error;
}

void tt_claim_hold(tt_claim *claim)
{
    if (claim->path && !claim->lock) {
        claim->lock = hold(claim->path);
    }
}

void tt_claim_cede(const tt_claim *claim)
{
    if (claim->path && !tt_claim_is_ceded(claim)) {
        append(claim->path, CEDED);
    }
}

bool tt_claim_is_ceded(const tt_claim *claim)
{
    return claim->path && tt_file_head_has(claim->path, CEDED);
}

typedef struct {
    int64_t made_at;
    bool is_won;
    bool is_lost;
} decision;

static decision read_decision(const char *path)
{
    char text[64];
    tt_read_file_head(path, text, sizeof text);
    return (decision){tt_leading_number(text), strstr(text, WON) != NULL, strstr(text, LOST) != NULL};
}

/* Neither won nor lost if the claim's maker died or is stuck. */
static decision await_decision(const char *path)
{
    int64_t pause_ms = 1;
    for (int64_t waited = 0;; waited += pause_ms) {
        decision read = read_decision(path);
        if (read.is_won || read.is_lost || waited >= DECISION_PATIENCE_MS ||
            (read.made_at == 0 && access(path, F_OK) != 0)) {
            return read;
        }
        pause_ms = tt_min(2 * pause_ms, LONGEST_POLL_MS);
        tt_sleep_ms(pause_ms);
    }
}

/* Of two runs that claim at once, the one with the higher id gives way, and the other waits to see that. */
static bool is_rival(const char *path, const char *own_path)
{
    if (tt_claim_holders(path) != TT_HELD_BY_SOME) {
        return false;
    }
    return !(strcmp(own_path, path) < 0 ? await_decision(path) : read_decision(path)).is_lost;
}

/* The paths of the folder's claims, and of what is named after them, but for the claimant's own two. */
static tt_entries other_claims(tt_arena *scratch, const tt_claim *claim, const tt_claimant *claimant)
{
    tt_entries names = tt_list_folder(scratch, claim->folder);
    tt_entries paths = {0};
    TT_EACH (const char *, name, names) {
        const char *run = tt_after_prefix(*name, PREFIX);
        if (run && strcmp(run, claimant->run) != 0 &&
            !(claimant->part_of && strcmp(run, claimant->part_of) == 0)) {
            *TT_PUSH(scratch, &paths) = tt_claim_path(scratch, claim->folder, run);
        }
    }
    return paths;
}

static void decide(tt_arena *scratch, tt_claim *claim, const tt_claimant *claimant)
{
    tt_entries others = other_claims(scratch, claim, claimant);
    TT_EACH (const char *, other, others) {
        if (is_rival(*other, claim->path)) {
            claim->is_lost = true;
            append(claim->path, LOST);
            return;
        }
    }
    TT_EACH (const char *, other, others) {
        decision read = read_decision(*other);
        bool is_being_made = read.made_at == 0 && strlen(*other) == strlen(claim->path);
        if (!is_being_made && tt_claim_holders(*other) != TT_HELD_BY_SOME) {
            unlink(*other);
        }
    }
    if (claimant->part_of) {
        append(tt_claim_path(scratch, claim->folder, claimant->part_of), CEDED);
    }
    tt_move_results_aside(scratch, claim->folder);
    append(claim->path, WON);
}

/* For the rank that has created the claim's file. */
static void make_claim(tt_arena *arena, tt_claim *claim, const tt_claimant *claimant)
{
    claim->lock = hold(claim->path);
    if (!append(claim->path, TT_JOIN(arena, tt_integer_text(arena, tt_unix_time_ns(), 1), "\n"))) {
        /* The disk is full, which is said when results are written. Earlier ones stay where they are. */
        tt_claim_leave(claim);
        unlink(claim->path);
        claim->path = NULL;
        return;
    }
    tt_arena scratch = tt_arena_scratch(arena);
    decide(&scratch, claim, claimant);
    tt_arena_free(&scratch);
}

/* Decided, and too young to be an earlier run's. */
static bool is_beyond_doubt(const tt_claimant *claimant, decision read)
{
    return (read.is_won || read.is_lost) && read.made_at >= claimant->started_at;
}

static void accept_decision(tt_claim *claim, const tt_claimant *claimant, decision read)
{
    claim->is_lost = read.is_lost;
    claim->lock = claimant->holds_lock ? hold(claim->path) : NULL;
}

/* Returns false, having removed the claim, if an earlier run of the same id left it. */
static bool join_claim(tt_claim *claim, const tt_claimant *claimant)
{
    decision read = await_decision(claim->path);
    if (read.made_at > 0 && read.made_at < claimant->started_at &&
        tt_claim_holders(claim->path) == TT_HELD_BY_NONE) {
        int turn = tt_claim_take_turn(claim->path);
        if (turn >= 0) {
            if (read_decision(claim->path).made_at == read.made_at) {
                unlink(claim->path);
            }
            tt_claim_end_turn(turn);
        }
        return false;
    }
    if (!is_beyond_doubt(claimant, read) &&
        (access(claim->path, F_OK) != 0 || read_decision(claim->path).made_at != read.made_at)) {
        return false; /* another rank has just replaced it */
    }
    accept_decision(claim, claimant, read);
    return true;
}

tt_claim tt_claim_folder(tt_arena *arena, const char *folder, const tt_claimant *claimant)
{
    tt_claim claim = {.folder = folder, .path = tt_claim_path(arena, folder, claimant->run)};
    /* One look serves a rank that comes after the decision. */
    decision read = read_decision(claim.path);
    if (is_beyond_doubt(claimant, read)) {
        accept_decision(&claim, claimant, read);
        return claim;
    }
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int descriptor = tt_open(claim.path, O_WRONLY | O_CREAT | O_EXCL);
        if (descriptor >= 0) {
            close(descriptor);
            make_claim(arena, &claim, claimant);
            return claim;
        }
        if (errno == EEXIST) {
            if (join_claim(&claim, claimant)) {
                return claim;
            }
        } else if (errno != ENOENT || tt_make_folders(folder) != 0) {
            break;
        }
    }
    return (tt_claim){.folder = folder};
}

void tt_claim_remove(tt_arena *scratch, tt_claim *claim)
{
    tt_claim_leave(claim);
    if (!claim->path) {
        return;
    }
    tt_entries names = tt_list_folder(scratch, claim->folder);
    TT_EACH (const char *, name, names) {
        const char *path = TT_JOIN(scratch, claim->folder, "/", *name);
        if (tt_after_prefix(path, claim->path) || (!claim->is_lost && tt_is_partial_result(*name))) {
            unlink(path);
        }
    }
    claim->path = NULL;
}

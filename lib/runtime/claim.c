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
#include <unistd.h>

#define PREFIX ".run-"

/* A claim's first line is when it was made. These lines are appended. */
#define WON "won\n"
#define LOST "lost\n"
#define CEDED "ceded\n"
#define LINKS "links\n"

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

/* Closing is not enough, since a child may share the open file. */
static void unlock(const tt_claim *claim, off_t byte)
{
    struct flock none = byte_lock(F_UNLCK, byte);
    if (tt_is_kept_open(&claim->file)) {
        fcntl(claim->file.descriptor, F_OFD_SETLK, &none);
    }
}

/* A mapping keeps the open file, and so its lock, even if the program closes the descriptor. */
void tt_claim_hold(tt_claim *claim)
{
    if (!claim->file.path || claim->lock) {
        return;
    }
    int descriptor = tt_kept_descriptor(&claim->file);
    struct flock life = byte_lock(F_RDLCK, LIFE_BYTE);
    if (fcntl(descriptor, F_OFD_SETLK, &life) != 0) {
        return;
    }
    void *mapping = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, descriptor, 0);
    if (mapping == MAP_FAILED) {
        unlock(claim, LIFE_BYTE);
        return;
    }
    madvise(mapping, 1, MADV_DONTFORK); /* a child must not keep the run alive */
    claim->lock = mapping;
}

static void stop_holding(tt_claim *claim)
{
    unlock(claim, LIFE_BYTE);
    tt_pages_unmap(claim->lock, 1);
    claim->lock = NULL;
}

void tt_claim_leave(tt_claim *claim)
{
    stop_holding(claim);
    unlock(claim, TURN_BYTE);
    tt_close_kept(&claim->file);
}

static tt_holders holders_of(tt_kept_file *file)
{
    int descriptor = tt_kept_descriptor(file);
    if (descriptor < 0) {
        return TT_HELD_BY_NONE;
    }
    struct flock life = byte_lock(F_WRLCK, LIFE_BYTE);
    if (fcntl(descriptor, F_OFD_GETLK, &life) != 0) {
        return TT_HOLDERS_UNKNOWN;
    }
    return life.l_type == F_UNLCK ? TT_HELD_BY_NONE : TT_HELD_BY_SOME;
}

tt_holders tt_claim_holders(tt_claim *claim)
{
    return holders_of(&claim->file);
}

tt_holders tt_claim_holders_at(const char *path)
{
    tt_kept_file file = {.path = path, .flags = O_RDONLY};
    tt_holders holders = holders_of(&file);
    tt_close_kept(&file);
    return holders;
}

/* Lets a run's ranks act one at a time, until they leave the claim. */
static void take_turn(tt_claim *claim)
{
    int descriptor = tt_kept_descriptor(&claim->file);
    struct flock turn = byte_lock(F_WRLCK, TURN_BYTE);
    for (int waited = 0; waited < TURN_PATIENCE_MS; waited++) {
        if (fcntl(descriptor, F_OFD_SETLK, &turn) == 0 || (errno != EAGAIN && errno != EACCES)) {
            break;
        }
        tt_sleep_ms(1);
    }
}

bool tt_claim_leave_in_turn(tt_arena *scratch, tt_claim *claim, void (*work)(tt_arena *, void *),
                            void *context)
{
    take_turn(claim);
    stop_holding(claim);
    bool had_memory = tt_arena_run(scratch, work, context);
    tt_claim_leave(claim);
    return had_memory;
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

typedef struct {
    int64_t made_at;
    bool is_won;
    bool is_lost;
    bool is_ceded;
    bool has_links;
} decision;

static decision read_decision(tt_kept_file *file)
{
    char text[TT_HEAD_SIZE];
    tt_read_kept_head(file, text, sizeof text);
    return (decision){
        .made_at = tt_leading_number(text),
        .is_won = strstr(text, WON) != NULL,
        .is_lost = strstr(text, LOST) != NULL,
        .is_ceded = strstr(text, CEDED) != NULL,
        .has_links = strstr(text, LINKS) != NULL,
    };
}

/* Of the file that has that name now. */
static decision read_decision_at(const char *path)
{
    tt_kept_file file = {.path = path, .flags = O_RDONLY};
    decision read = read_decision(&file);
    tt_close_kept(&file);
    return read;
}

/* Neither won nor lost if the claim's maker died or is stuck. */
static decision await_decision(tt_kept_file *file)
{
    int64_t pause_ms = 1;
    for (int64_t waited = 0;; waited += pause_ms) {
        decision read = read_decision(file);
        bool is_gone = file->descriptor == 0;
        if (read.is_won || read.is_lost || is_gone || waited >= DECISION_PATIENCE_MS) {
            return read;
        }
        pause_ms = tt_min(2 * pause_ms, LONGEST_POLL_MS);
        tt_sleep_ms(pause_ms);
    }
}

bool tt_claim_is_ceded(tt_claim *claim)
{
    return claim->file.path && read_decision(&claim->file).is_ceded;
}

void tt_claim_cede(tt_claim *claim)
{
    if (claim->file.path && !tt_claim_is_ceded(claim)) {
        append(claim->file.path, CEDED);
    }
}

/* Of two runs that claim at once, the one with the higher id gives way, and the other waits to see that. */
static bool is_rival(const char *path, const char *own_path)
{
    tt_kept_file file = {.path = path, .flags = O_RDONLY};
    bool stands = holders_of(&file) == TT_HELD_BY_SOME &&
                  !(strcmp(own_path, path) < 0 ? await_decision(&file) : read_decision(&file)).is_lost;
    tt_close_kept(&file);
    return stands;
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
        if (is_rival(*other, claim->file.path)) {
            claim->is_lost = true;
            append(claim->file.path, LOST);
            return;
        }
    }
    TT_EACH (const char *, other, others) {
        decision read = read_decision_at(*other);
        bool is_being_made = read.made_at == 0 && strlen(*other) == strlen(claim->file.path);
        if (!is_being_made && tt_claim_holders_at(*other) != TT_HELD_BY_SOME) {
            unlink(*other);
        }
    }
    if (claimant->part_of) {
        append(tt_claim_path(scratch, claim->folder, claimant->part_of), CEDED);
    }
    claim->has_only_files = tt_move_results_aside(scratch, claim->folder);
    append(claim->file.path, claim->has_only_files ? WON : LINKS WON);
}

/* For the rank that has created the claim's file. */
static void make_claim(tt_arena *arena, tt_claim *claim, const tt_claimant *claimant)
{
    tt_claim_hold(claim);
    if (!append(claim->file.path, TT_JOIN(arena, tt_integer_text(arena, tt_unix_time_ns(), 1), "\n"))) {
        /* The disk is full, which is said when results are written. Earlier ones stay where they are. */
        tt_claim_leave(claim);
        unlink(claim->file.path);
        claim->file.path = NULL;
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
    claim->has_only_files = read.is_won && !read.has_links;
    if (claimant->holds_lock) {
        tt_claim_hold(claim);
    }
}

/* Returns false, having removed the claim, if an earlier run of the same id left it. */
static bool join_claim(tt_claim *claim, const tt_claimant *claimant)
{
    const char *path = claim->file.path;
    decision read = await_decision(&claim->file);
    if (read.made_at > 0 && read.made_at < claimant->started_at &&
        tt_claim_holders(claim) == TT_HELD_BY_NONE) {
        take_turn(claim);
        if (read_decision_at(path).made_at == read.made_at) {
            unlink(path);
        }
        return false;
    }
    if (!is_beyond_doubt(claimant, read) &&
        (access(path, F_OK) != 0 || read_decision_at(path).made_at != read.made_at)) {
        return false; /* another rank has just replaced it */
    }
    accept_decision(claim, claimant, read);
    return true;
}

/* Ranks leave MPI_Init together, and would all try to create the claim. So they come in waves, a millisecond
 * apart and each twice as large as the last. */
static void let_lower_ranks_go_first(int64_t rank)
{
    if (rank > 0) {
        tt_sleep_ms(64 - __builtin_clzll((uint64_t)rank));
    }
}

/* Returns 0 or an errno value. */
static int create(const char *path)
{
    int descriptor = tt_open(path, O_WRONLY | O_CREAT | O_EXCL);
    if (descriptor < 0) {
        return errno;
    }
    close(descriptor);
    return 0;
}

tt_claim tt_claim_folder(tt_arena *arena, const char *folder, const tt_claimant *claimant)
{
    const char *path = tt_claim_path(arena, folder, claimant->run);
    tt_claim claim = {.folder = folder, .file = {.path = path, .flags = O_RDWR}};
    let_lower_ranks_go_first(claimant->rank);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int error = tt_kept_descriptor(&claim.file) >= 0 ? EEXIST : create(path);
        if (!error) {
            make_claim(arena, &claim, claimant);
            return claim;
        }
        if (error == EEXIST) {
            if (join_claim(&claim, claimant)) {
                return claim;
            }
            tt_claim_leave(&claim);
        } else if (error != ENOENT || tt_make_folders(folder) != 0) {
            break;
        }
    }
    return (tt_claim){.folder = folder};
}

void tt_claim_remove(tt_arena *scratch, tt_claim *claim)
{
    if (!claim->file.path) {
        return;
    }
    tt_entries names = tt_list_folder(scratch, claim->folder);
    TT_EACH (const char *, name, names) {
        const char *path = TT_JOIN(scratch, claim->folder, "/", *name);
        if (tt_after_prefix(path, claim->file.path) || (!claim->is_lost && tt_is_partial_result(*name))) {
            unlink(path);
        }
    }
    tt_claim_leave(claim);
    claim->file.path = NULL;
}

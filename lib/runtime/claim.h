/* Who owns a folder. The rule: it belongs to the first living run that claimed it.
 *
 * A claim is a hidden file named after the run. The rank that creates it looks for other living runs, moves
 * the results of dead ones aside, and writes down whether the folder was won; the run's other ranks read
 * that. Agreement rests on the creation alone. File locks only tell which runs live, since the kernel drops
 * them however a process dies.
 *
 * A rank opens its claim once, since a large job multiplies each operation on the folder by its ranks.
 * All of this is async-signal-safe. */
#ifndef TT_RUNTIME_CLAIM_H
#define TT_RUNTIME_CLAIM_H

#include "base/arena.h"
#include "base/kept_file.h"

typedef struct tt_claimant {
    const char *run;     /* its id */
    const char *part_of; /* the id of a run whose claim is no obstacle to this one; or null */
    int64_t rank;
    bool holds_lock; /* in a large run only some ranks do */

    /* Launchers repeat ids. An unheld claim made before this time is an earlier run's; 0 if none is. */
    int64_t started_at;
} tt_claimant;

/* {0} is none. */
typedef struct tt_claim {
    const char *folder;
    tt_kept_file file; /* its path is null if the folder cannot be written */
    void *lock;
    bool is_lost;        /* another living run has the folder */
    bool has_only_files; /* no result's name was that of a link or a pipe when the folder was won */
} tt_claim;

/* The claim's texts are in `arena`, and `folder` must last as long. */
tt_claim tt_claim_folder(tt_arena *arena, const char *folder, const tt_claimant *claimant);

/* This process no longer keeps the claim alive. */
void tt_claim_leave(tt_claim *claim);

/* The same, and then runs `work` while the others that leave wait, so that exactly one finds itself the last.
 * Returns false if `work` ran out of memory. */
bool tt_claim_leave_in_turn(tt_arena *scratch, tt_claim *claim, void (*work)(tt_arena *, void *),
                            void *context);

/* Leaves the claim and removes it, for a run of which no rank will come any more. */
void tt_claim_remove(tt_arena *scratch, tt_claim *claim);

char *tt_claim_path(tt_arena *arena, const char *folder, const char *run);

typedef enum tt_holders {
    TT_HELD_BY_NONE,
    TT_HELD_BY_SOME,
    TT_HOLDERS_UNKNOWN /* the file system has no locks */
} tt_holders;

/* For a claim that this process does not keep alive. */
tt_holders tt_claim_holders(tt_claim *claim);
tt_holders tt_claim_holders_at(const char *path);

/* For a rank that did not keep it alive so far. */
void tt_claim_hold(tt_claim *claim);

/* Says, and asks, whether some of this claim's ranks are a run of their own. */
void tt_claim_cede(tt_claim *claim);
bool tt_claim_is_ceded(tt_claim *claim);

#endif

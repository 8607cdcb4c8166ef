/* Which rank of which run this process is, and where its files go. tt_whoami gives the answer.
 *
 * The launcher's variables are a hint, which MPI_COMM_WORLD overrules, and then the program's communicator.
 */
#ifndef TT_RUNTIME_IDENTITY_H
#define TT_RUNTIME_IDENTITY_H

#include "runtime/claim.h"
#include "runtime/runtime.h"

enum {
    TT_MOST_RANKS_MERGED_AT_EXIT = 256,
    TT_LONGEST_COMPONENT_NAME = 63
};

/* At start-up. A process that is no rank of a launch claims its folder at once; the others wait for MPI. */
void tt_identity_guess(bool is_forked, int64_t loaded_at);

/* MPI is running. */
void tt_identity_join_world(int64_t rank, int64_t ranks);

/* What rank 0 of the program's communicator tells the others. */
typedef struct tt_group_name {
    uint64_t world;
    uint64_t run;      /* differs from `world` for a component: some of the world's ranks */
    char named[96];    /* its subfolder, if it was given a name; else empty */
    char numbered[96]; /* the one that no other component can want */
} tt_group_name;

tt_group_name tt_identity_name_group(int64_t ranks);
void tt_identity_join_group(int64_t rank, int64_t ranks, const tt_group_name *name);

/* Before each write: makes sure that the folder is this run's. Async-signal-safe. */
void tt_identity_settle(void);

/* Whether TICKTREE_DIR still names the job's folder; and the move to the one that it names, once this rank
 * has departed. A component keeps its place within the job's folder. */
bool tt_is_in_chosen_folder(void);
void tt_identity_change_folder(void);

/* Whether this rank gave no communicator, and a component of its job has the job's folder. */
bool tt_is_beside_components(void);

/* The claim on tt_whoami()->folder, once settled. */
tt_claim *tt_own_claim(void);

/* The claim on the job's folder, if this rank's run is one of several components; else null. */
tt_claim *tt_claim_of_coupled_job(void);

/* TICKTREE_COMPONENT, cut to its limit. Async-signal-safe. */
const char *tt_component_name(tt_arena *arena);

/* In a forked child, which must not keep its parent's claims alive. */
void tt_identity_leave_to_parent(void);

/* For a run that has all its results. */
void tt_identity_remove_claims(tt_arena *scratch);

/* Sixteen hexadecimal digits. Async-signal-safe. */
const char *tt_run_id(tt_arena *arena, uint64_t run);

#endif

#include "record/instances.h"

#include "base/lock.h"
#include "probes/notes.h"
#include "record/detours.h"

enum {
    PATIENCE_MS = 500
};

static tt_lock lock;
static tt_tree *living;
static _Atomic bool used;

/* The rows of destroyed instances. */
static tt_arena archive_arena;
static tt_profile archive;
static tt_gatherer archivist = {.arena = &archive_arena, .profile = &archive};

tt_tree *tt_instance_make(bool is_reported)
{
    tt_tree *tree = tt_pages_map(sizeof *tree);
    if (!tree || !tt_tree_init(tree)) {
        tt_pages_unmap(tree, sizeof *tree);
        return NULL;
    }
    if (is_reported) {
        tt_lock_take(&lock);
        tree->next_instance = living;
        living = tree;
        TT_SET(used, true);
        tt_lock_release(&lock);
    }
    return tree;
}

static void archive_profile(tt_arena *arena, void *profile)
{
    (void)arena;
    if (archive.threads.count == 0) {
        tt_gather_thread(&archivist, 0);
    }
    tt_gather_profile(&archivist, profile);
}

/* By way of a profile in scratch memory, so that the archive grows only with new call paths. */
static void archive_tree(tt_arena *scratch, void *tree)
{
    tt_profile profile = {0};
    tt_gatherer gatherer = {.arena = scratch, .profile = &profile};
    tt_gather_thread(&gatherer, 0);
    tt_gather_tree(&gatherer, tree);
    TT_EACH (tt_row, row, profile.threads.items[0].rows) {
        row->calls += row->open;
        row->open = 0;
        row->unstopped = 0;
    }
    tt_arena_run(&archive_arena, archive_profile, &profile);
    TT_EACH (const tt_note, note, profile.notes) {
        tt_keep_note(*note);
    }
}

void tt_instance_destroy(tt_tree *tree)
{
    if (!(TT_PEEK(tt_detours.reasons) & TT_DETOUR_OFF)) {
        tt_arena scratch = {0};
        tt_lock_take(&lock);
        tt_tree **link = &living;
        while (*link != tree) {
            link = &(*link)->next_instance;
        }
        *link = tree->next_instance;
        tt_arena_run(&scratch, archive_tree, tree);
        tt_lock_release(&lock);
        tt_arena_free(&scratch);
    }
    tt_tree_free(tree);
    tt_pages_unmap(tree, sizeof *tree);
}

bool tt_instances_were_used(void)
{
    return TT_GET(used);
}

static void gather_all(tt_arena *arena, void *gatherer)
{
    (void)arena;
    if (archive.threads.count > 0) {
        tt_gather_profile(gatherer, &archive);
    }
    for (const tt_tree *tree = living; tree; tree = tree->next_instance) {
        tt_gather_tree(gatherer, tree);
    }
}

void tt_instances_gather(tt_gatherer *gatherer)
{
    if (!tt_lock_try(&lock, PATIENCE_MS)) {
        return;
    }
    bool finished = tt_arena_run(gatherer->arena, gather_all, gatherer);
    tt_lock_release(&lock);
    if (!finished) {
        tt_arena_give_up(gatherer->arena);
    }
}

void tt_instances_reset(void)
{
    tt_lock_take(&lock);
    tt_arena_free(&archive_arena);
    archive = (tt_profile){0};
    archivist = (tt_gatherer){.arena = &archive_arena, .profile = &archive};
    tt_lock_release(&lock);
}

/* An instance is a timer object with entries of its own, which a program prints and queries. They are no part
 * of ticktree's results: each start and stop also goes to the calling thread's tree, which is.
 *
 * A name that is already open nests. The entries are timed even while the library is disabled or off, since
 * programs act on them. An instance belongs to one thread; others may only visit and destroy it. */
#ifndef TT_CALLS_INSTANCE_H
#define TT_CALLS_INSTANCE_H

#include "profile/paths.h"
#include "record/tree.h"

typedef struct tt_instance tt_instance;

/* Gets the calls that the fast paths cannot deal with. */
typedef struct tt_instance_owner {
    void *context;
    void (*start)(void *context, const char *bytes, size_t length);
    void (*stop)(void *context, const char *bytes, size_t length);
} tt_instance_owner;

/* Returns null when memory runs out. */
TT_SHARED tt_instance *tt_instance_create(tt_instance_owner owner);
TT_SHARED void tt_instance_destroy(tt_instance *instance);

/* Memory that lasts as long as the instance. */
TT_SHARED tt_arena *tt_instance_arena(tt_instance *instance);

/* The fast paths: a start of an entry that exists, without probes, and a stop of the innermost one. */
TT_SHARED void tt_instance_start_known(tt_instance *instance, const char *bytes, size_t length);
TT_SHARED void tt_instance_stop_known(tt_instance *instance, const char *bytes, size_t length);

/* Starts a child of the innermost entry. Returns its number if the entry is new; else TT_NONE. */
TT_SHARED int64_t tt_instance_start(tt_instance *instance, tt_name name, unsigned probes);

/* Returns false the first time that it is given a name that is not open. */
TT_SHARED bool tt_instance_stop(tt_instance *instance, tt_name name);

/* Returns false if nothing is open. */
TT_SHARED bool tt_instance_stop_innermost(tt_instance *instance);

/* The name is empty if nothing is open. */
TT_SHARED tt_name tt_instance_innermost(const tt_instance *instance);

/* Whether an entry of that name awaits its stop. */
TT_SHARED bool tt_instance_is_open(const tt_instance *instance, tt_name name);

/* Zeroes a child of the innermost entry, and drops all under it. Returns its number, or TT_NONE. */
TT_SHARED int64_t tt_instance_clear(tt_instance *instance, tt_name name);

/* An entry as plain data. Numbers are small, and 0 stands for the root. */
typedef struct tt_entry {
    int64_t number;
    int64_t parent;
    tt_name name; /* terminated */
    bool running;
    int64_t calls;
    int64_t ticks; /* these two include a running call */
    tt_slot_set measured;
    int64_t readings[TT_SLOT_COUNT];
} tt_entry;

/* When running calls are taken to end. Only the instance's own thread may give readings. */
typedef struct tt_moment {
    int64_t ticks;
    tt_slot_set slots;
    int64_t readings[TT_SLOT_COUNT];
} tt_moment;

/* Visits parents before their children. */
TT_SHARED void tt_instance_visit(const tt_instance *instance, const tt_moment *now,
                                 void (*visit)(const tt_entry *, void *), void *context);

/* The entry at a path of at least one name, without readings. Returns false if there is none. */
TT_SHARED bool tt_instance_find(const tt_instance *instance, const tt_name *path, int count, tt_entry *entry);

/* For a copy of another instance: adds an entry with no time, and returns its number or TT_NONE. One that is
 * `running` must be a child of the innermost; the thread's tree has that call from the original. */
TT_SHARED int64_t tt_instance_inherit(tt_instance *instance, int64_t parent, tt_name name, bool running,
                                      unsigned probes);

#endif

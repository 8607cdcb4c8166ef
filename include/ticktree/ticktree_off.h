/* What ticktree.h declares under TICKTREE_OFF: calls that do nothing, succeed and need no library.
 * Arguments are still evaluated. Include ticktree.h, not this file. */
#ifndef TICKTREE_TICKTREE_OFF_H
#define TICKTREE_TICKTREE_OFF_H

static inline int ticktree_off_(void)
{
    return TICKTREE_OK;
}

static inline int ticktree_off_name_(const char *name)
{
    (void)name;
    return TICKTREE_OK;
}

static inline int ticktree_register(const char *name, ticktree_handle *handle)
{
    if (handle) {
        *handle = 0;
    }
    return ticktree_off_name_(name);
}

static inline int ticktree_query(const char *name, int64_t *calls, double *seconds)
{
    if (calls) {
        *calls = 0;
    }
    if (seconds) {
        *seconds = 0;
    }
    return ticktree_off_name_(name);
}

#define ticktree_start(name) ticktree_off_name_(name)
#define ticktree_stop(name) ticktree_off_name_(name)
#define ticktree_start_n(name, length) ((void)(length), ticktree_off_name_(name))
#define ticktree_stop_n(name, length) ((void)(length), ticktree_off_name_(name))
#define ticktree_start_handle(handle) ((void)(handle), ticktree_off_())
#define ticktree_stop_handle(handle) ((void)(handle), ticktree_off_())
#define ticktree_add(name, seconds) ((void)(seconds), ticktree_off_name_(name))
#define ticktree_step() ticktree_off_()
#define ticktree_reset() ticktree_off_()
#define ticktree_disable() ticktree_off_()
#define ticktree_enable() ticktree_off_()
#define ticktree_set_option(name, value) ((void)(value), ticktree_off_name_(name))
#define ticktree_label(key, value) ((void)(value), ticktree_off_name_(key))
#define ticktree_finalize() ticktree_off_()
#define ticktree_status_text(status) ((void)(status), "ticktree is compiled out")
#define ticktree_version() "off"
#define TICKTREE_SCOPE(name) ((void)(name))

#endif

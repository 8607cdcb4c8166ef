/* Random calls, mistakes included, against a model that keeps a plain list of what is open. */
#include "support/recorded.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SEQUENCES = 300,
    CALLS = 400,
    NAMES = 5
};

typedef struct {
    char text[8 * NAMES];
    int name;
    int64_t calls;
    int64_t wall;
    int64_t self;
    int64_t paused;
    int64_t late; /* from leaving the stack to its stop */
    bool is_detached;
    int64_t started;
    int64_t detached_at;
} model_path;

typedef struct {
    model_path *path; /* null for a start while disabled */
    int name;
    bool is_recursive;
} model_frame;

static const char *const names[NAMES] = {"a", "b", "c", "d", "e"};

static struct model {
    model_path paths[CALLS];
    int path_count;
    model_frame stack[CALLS];
    int depth;
    int forgiven_stops;
    bool is_disabled;
} model;

static model_path *path_under_top(int name)
{
    const char *parent = "";
    for (int i = 0; i < model.depth; i++) {
        parent = model.stack[i].path && !model.stack[i].is_recursive ? model.stack[i].path->text : parent;
    }
    model_path wanted = {.name = name};
    (void)snprintf(wanted.text, sizeof wanted.text, "%.30s%s%s", parent, *parent ? " > " : "", names[name]);
    for (int i = 0; i < model.path_count; i++) {
        if (strcmp(model.paths[i].text, wanted.text) == 0) {
            return &model.paths[i];
        }
    }
    model.paths[model.path_count] = wanted;
    return &model.paths[model.path_count++];
}

static void finish(model_path *path, int64_t end)
{
    path->calls++;
    path->wall += end - path->started;
    path->is_detached = false;
}

static void model_start(int name)
{
    model_frame frame = {.name = name};
    for (int i = 0; i < model.depth && !model.is_disabled; i++) {
        if (model.stack[i].name == name && model.stack[i].path) {
            frame = (model_frame){model.stack[i].path, name, true};
        }
    }
    if (!frame.path && !model.is_disabled) {
        frame.path = path_under_top(name);
        if (frame.path->is_detached) {
            finish(frame.path, frame.path->detached_at);
        }
        frame.path->started = fake_now;
    }
    model.stack[model.depth++] = frame;
}

static int model_late_stop(int name)
{
    model_path *latest = NULL;
    for (model_path *path = model.paths; path < model.paths + model.path_count; path++) {
        if (path->name == name && path->is_detached && (!latest || path->started > latest->started)) {
            latest = path;
        }
    }
    if (latest) {
        latest->late += fake_now - latest->detached_at;
        latest->self += fake_now - latest->detached_at;
        finish(latest, fake_now);
    } else if (model.forgiven_stops > 0) {
        model.forgiven_stops--;
    } else {
        return TICKTREE_ERROR_UNBALANCED;
    }
    return TICKTREE_OK;
}

static int model_stop(int name)
{
    int match = model.depth - 1;
    while (match >= 0 && model.stack[match].name != name) {
        match--;
    }
    if (match < 0) {
        return model_late_stop(name);
    }
    while (model.depth > match) {
        const model_frame *frame = &model.stack[--model.depth];
        if (!frame->path) {
            model.forgiven_stops += model.depth > match;
        } else if (frame->is_recursive) {
            frame->path->calls++;
        } else if (model.depth == match) {
            finish(frame->path, fake_now);
        } else {
            frame->path->is_detached = true;
            frame->path->detached_at = fake_now;
        }
    }
    return TICKTREE_OK;
}

static int call_somehow(bool is_start, int name, long way)
{
    ticktree_handle handle = 0;
    ticktree_register(names[name], &handle);
    if (way == 0) {
        return is_start ? ticktree_start(names[name]) : ticktree_stop(names[name]);
    }
    if (way == 1) {
        return is_start ? ticktree_start_n(names[name], 1) : ticktree_stop_n(names[name], 1);
    }
    return is_start ? ticktree_start_handle(handle) : ticktree_stop_handle(handle);
}

static void pass_in_model(int64_t time)
{
    model_path *running = NULL;
    for (const model_frame *frame = model.stack; frame < model.stack + model.depth; frame++) {
        running = frame->path ? frame->path : running;
        if (frame->path && !frame->is_recursive && model.is_disabled) {
            frame->path->paused += time;
        }
    }
    if (running) {
        running->self += time;
    }
    pass_ns(time);
}

static void make_random_call(unsigned short *seed)
{
    pass_in_model(1 + nrand48(seed) % 100);
    long dice = nrand48(seed) % 100;
    int name = (int)(nrand48(seed) % NAMES);
    if (dice < 2 || (model.is_disabled && dice < 20)) {
        model.is_disabled = !model.is_disabled;
        assert_int_equal(model.is_disabled ? ticktree_disable() : ticktree_enable(), TICKTREE_OK);
    } else if (dice < 50) {
        model_start(name);
        assert_int_equal(call_somehow(true, name, nrand48(seed) % 3), TICKTREE_OK);
    } else {
        name = dice < 88 && model.depth > 0 ? model.stack[model.depth - 1].name : name;
        assert_int_equal(call_somehow(false, name, nrand48(seed) % 3), model_stop(name));
    }
}

static void compare_with_model(void)
{
    look();
    assert_int_equal(summary->regions.count, model.path_count);
    for (model_path *path = model.paths; path < model.paths + model.path_count; path++) {
        int64_t open = 0;
        for (int i = 0; i < model.depth; i++) {
            open += model.stack[i].path == path && !model.stack[i].is_recursive;
        }
        if (path->is_detached) {
            finish(path, path->detached_at);
        }
        const tt_summary_region *region = region_at(path->text);
        assert_int_equal(region->calls, path->calls);
        assert_int_equal(region->open, open);
        assert_int_equal(region->stats[TT_WALL]->max, path->wall + (open ? fake_now - path->started : 0));
        assert_int_equal(region->stats[TT_SELF]->max, path->self);
    }
    TT_EACH (const tt_row, row, profile->threads.items[0].rows) {
        const model_path *path = model.paths;
        while (strcmp(path->text, tt_profile_path(&recorded_arena, profile, row->region)) != 0) {
            path++;
        }
        /* A late stop also spans pauses that began after its region had left the stack. */
        assert_in_range(row->paused, path->paused, path->paused + path->late);
    }
}

static void random_calls_agree_with_the_model(void **state)
{
    for (int sequence = 0; sequence < SEQUENCES; sequence++) {
        unsigned short seed[3] = {7, (unsigned short)sequence, 11};
        start_afresh(state);
        model = (struct model){0};
        for (int call = 0; call < CALLS; call++) {
            make_random_call(seed);
        }
        compare_with_model();
    }
    start_afresh(state);
}

int main(void)
{
    use_fake_clock();
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_calls_agree_with_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

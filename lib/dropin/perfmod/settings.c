#include "dropin/perfmod/settings.h"

#include "dropin/perfmod/fork.h"
#include "dropin/perfmod/namelist.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

const tt_perfmod_settings tt_perfmod_defaults = {
    .timer = GPTLmpiwtime, .depth_limit = 99999, .detail_limit = 1, .outpe_stride = 1, .global_stats = true};

typedef enum {
    PROFILE,
    PAPI,
    DRIVER, /* of which only some keys are of interest */
    GROUP_COUNT
} namelist_group;

static const char *const group_names[] = {"prof_inparm", "papi_inparm", "seq_timemgr_inparm"};

typedef enum {
    LOGICAL,
    INTEGER,
    CLOCK,
    EVENT
} value_type;

typedef struct {
    namelist_group group;
    value_type type;
    const char *name;
    size_t offset;
} key_info;

#define AT(member) offsetof(tt_perfmod_settings, member)

static const key_info keys[] = {
    {PROFILE, LOGICAL, "profile_disable", AT(disable)},
    {PROFILE, CLOCK, "profile_timer", AT(timer)},
    {PROFILE, INTEGER, "profile_depth_limit", AT(depth_limit)},
    {PROFILE, INTEGER, "profile_detail_limit", AT(detail_limit)},
    {PROFILE, LOGICAL, "profile_barrier", AT(barrier)},
    {PROFILE, INTEGER, "profile_outpe_num", AT(outpe_num)},
    {PROFILE, INTEGER, "profile_outpe_stride", AT(outpe_stride)},
    {PROFILE, LOGICAL, "profile_single_file", AT(single_file)},
    {PROFILE, LOGICAL, "profile_global_stats", AT(global_stats)},
    {PROFILE, LOGICAL, "profile_ovhd_measurement", AT(ovhd_measurement)},
    {PROFILE, LOGICAL, "profile_add_detail", AT(add_detail)},
    {PROFILE, LOGICAL, "profile_papi_enable", AT(papi_enable)},
    {PAPI, EVENT, "papi_ctr1_str", AT(counters[0])},
    {PAPI, EVENT, "papi_ctr2_str", AT(counters[1])},
    {PAPI, EVENT, "papi_ctr3_str", AT(counters[2])},
    {PAPI, EVENT, "papi_ctr4_str", AT(counters[3])},
    {DRIVER, INTEGER, "atm_cpl_dt", AT(coupling_seconds[0])},
    {DRIVER, INTEGER, "lnd_cpl_dt", AT(coupling_seconds[1])},
    {DRIVER, INTEGER, "ice_cpl_dt", AT(coupling_seconds[2])},
    {DRIVER, INTEGER, "ocn_cpl_dt", AT(coupling_seconds[3])},
    {DRIVER, INTEGER, "rof_cpl_dt", AT(coupling_seconds[4])},
    {DRIVER, INTEGER, "glc_cpl_dt", AT(coupling_seconds[5])},
    {DRIVER, INTEGER, "wav_cpl_dt", AT(coupling_seconds[6])},
    {DRIVER, INTEGER, "esp_cpl_dt", AT(coupling_seconds[7])},
    {DRIVER, INTEGER, "iac_cpl_dt", AT(coupling_seconds[8])},
};

typedef struct {
    const char *path;
    bool speak;
    tt_perfmod_settings settings;
    int64_t first_lines[GROUP_COUNT];
    int complaints;
} reader;

static void complain(reader *in, const tt_assignment *at, const char *problem)
{
    if (in->speak && in->complaints++ < TT_MESSAGES_SHOWN) {
        tt_say("t_initf ignores \"%.80s\" in line %" PRId64 " of %.200s: %s", at->key, at->line, in->path,
               problem);
    }
}

static bool parse_logical(const char *text, int *value)
{
    static const char *const words[] = {"f", "t", "false", "true", "no", "yes", "off", "on", "0", "1"};
    text += *text == '.';
    size_t length = strlen(text);
    length -= length > 0 && text[length - 1] == '.';
    for (int i = 0; i < TT_COUNT_OF(words); i++) {
        if (strlen(words[i]) == length && strncasecmp(text, words[i], length) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return false;
}

static bool parse_integer(const char *text, int least, int most, int *value)
{
    char *end = NULL;
    long long number = strtoll(text, &end, 10);
    if (end == text || *end || number < least || number > most) {
        return false;
    }
    *value = (int)number;
    return true;
}

/* Returns what the value should have been, or null. */
static const char *store(const key_info *key, const char *value, void *place)
{
    switch (key->type) {
    case LOGICAL:
        return parse_logical(value, place) ? NULL : ".true. or .false.";
    case INTEGER:
        return parse_integer(value, INT_MIN, INT_MAX, place) ? NULL : "a whole number";
    case CLOCK:
        return parse_integer(value, GPTLgettimeofday, GPTLpapitime, place) ? NULL : "a clock from 1 to 6";
    default:
        snprintf(place, TT_GPTL_EVENT_NAME_SIZE, "%s", strcasecmp(value, "PAPI_NO_CTR") == 0 ? "" : value);
        return NULL;
    }
}

static void assign(tt_arena *arena, reader *in, const tt_assignment *at, const key_info *key)
{
    char *value = tt_copy_text(arena, at->value + strspn(at->value, " "));
    value[tt_trimmed_length(value, strlen(value))] = '\0';
    void *place = (char *)&in->settings + key->offset;
    const char *wanted = store(key, value, place);
    if (wanted) {
        complain(in, at, tt_format(arena, "\"%.80s\" is not %s", value, wanted));
    }
    in->settings.is_from_file |= !wanted && key->group == PROFILE;
    if (wanted && key->group == DRIVER) {
        *(int *)place = TT_NONE;
    }
}

static const key_info *key_named(const char *name)
{
    for (int i = 0; i < TT_COUNT_OF(keys); i++) {
        if (strcasecmp(keys[i].name, name) == 0) {
            return &keys[i];
        }
    }
    return NULL;
}

static namelist_group group_named(const char *name)
{
    namelist_group group = PROFILE;
    while (group < GROUP_COUNT && strcasecmp(group_names[group], name) != 0) {
        group++;
    }
    return group;
}

static void take(tt_arena *arena, reader *in, const tt_assignment *at)
{
    namelist_group group = group_named(at->group);
    const key_info *key = at->value ? key_named(at->key) : NULL;
    if (group < GROUP_COUNT && in->first_lines[group] == 0) {
        in->first_lines[group] = at->group_line;
    }
    if (key && key->group == group && in->first_lines[group] == at->group_line) {
        assign(arena, in, at, key);
    } else if (key && key->group == group) {
        complain(in, at, tt_format(arena, "only the first group &%s is read", group_names[group]));
    } else if (key && key->group != DRIVER) {
        complain(in, at, tt_format(arena, "it is not between &%s and its /", group_names[key->group]));
    } else if (group < DRIVER) {
        complain(in, at,
                 at->value ? tt_format(arena, "&%s has no such setting", group_names[group])
                           : "it is not of the form name = value");
    }
}

/* Returns null, and sets *problem unless the file is merely missing. */
static const char *read_text(tt_arena *arena, const char *path, const char **problem)
{
    FILE *stream = fopen(path, "re");
    if (!stream) {
        *problem = errno == ENOENT ? NULL : strerror(errno);
        return NULL;
    }
    char *text = NULL;
    ssize_t length = getdelim(&text, &(size_t){0}, '\0', stream);
    if (ferror(stream)) {
        *problem = strerror(errno);
    } else if (length > 0 && text[length - 1] == '\0') {
        *problem = "it holds a zero byte, as UTF-16 does; save it as plain text";
    }
    fclose(stream);
    const char *copy = length > 0 && !*problem ? tt_copy_text(arena, text) : NULL;
    free(text);
    return copy;
}

static void read_settings(tt_arena *arena, void *context)
{
    reader *in = context;
    const char *problem = NULL;
    const char *text = read_text(arena, in->path, &problem);
    if (problem && in->speak) {
        tt_say("t_initf cannot read %.200s, and takes the defaults: %s", in->path, problem);
    }
    tt_assignments assignments = tt_scan_namelists(arena, text ? text : "");
    TT_EACH (const tt_assignment, assignment, assignments) {
        take(arena, in, assignment);
    }
}

tt_perfmod_settings tt_perfmod_read_settings(const char *path, bool speak)
{
    reader in = {.path = path, .speak = speak, .settings = tt_perfmod_defaults};
    tt_run_in_scratch(read_settings, &in);
    if (in.settings.papi_enable && !tt_counters_built_in()) {
        in.settings.papi_enable = false;
        if (speak) {
            tt_say("t_initf ignores profile_papi_enable: this ticktree was built without PAPI");
        }
    }
    return in.settings;
}

void tt_perfmod_describe(tt_out *out, const tt_perfmod_settings *settings)
{
    for (const key_info *key = keys; key->group != DRIVER; key++) {
        const void *place = (const char *)settings + key->offset;
        if (key->group == PAPI && !(settings->papi_enable && *(const char *)place)) {
            continue;
        }
        tt_out_printf(out, " (t_initf) %-6s%-25s", key == keys ? "Using" : "",
                      tt_format(out->arena, "%s=", key->name));
        if (key->type == EVENT) {
            tt_out_printf(out, " %s\n", (const char *)place);
        } else if (key->type == LOGICAL) {
            tt_out_text(out, *(const int *)place ? " T\n" : " F\n");
        } else {
            tt_out_printf(out, "%12d\n", *(const int *)place);
        }
    }
}

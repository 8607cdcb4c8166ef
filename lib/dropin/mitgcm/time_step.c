/* The model's time step: its timer, and its length from the namelist PARM03 in the file "data". */
#include "dropin/mitgcm/mitgcm.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define FILE_NAME "data"
#define BLANKS " \t\r\n"
#define SEPARATORS BLANKS ",;"
#define GROUP_ENDS "/&$"

/* deltaTClock is the first of these that is not zero, as in INI_PARMS. */
static const char *const names[] = {"deltaTClock",  "deltaT",    "dTtracerLev",
                                    "deltaTtracer", "deltaTMom", "deltaTFreeSurf"};
enum {
    TRACER_LEVELS = 2 /* the one array among them */
};

/* Blanks out remarks and strings, so that neither passes for an assignment. Prose outside the namelists may
 * hold a lone quote, so a string ends with its line. */
static void keep_only_code(char *text)
{
    char until = '\0';
    for (char *at = text; *at; at++) {
        if (*at == '\n' || *at == '\r') {
            until = '\0';
        } else if (until) {
            until = (char)(*at == until ? '\0' : until);
            *at = until == '\n' ? ' ' : '_';
        } else if (*at == '!' || *at == '#') {
            until = '\n';
            *at = ' ';
        } else if (*at == '\'' || *at == '"') {
            until = *at;
            *at = '_';
        }
    }
}

/* The assignments of PARM03; or null. */
static char *find_group(char *text)
{
    for (char *at = text; (at = strcasestr(at, "PARM03")); at++) {
        char *body = at + strlen("PARM03");
        char *end = strpbrk(body, GROUP_ENDS);
        if (at > text && strchr("&$", at[-1]) && end && strchr(SEPARATORS, *body)) {
            *end = '\0';
            return body;
        }
    }
    return NULL;
}

/* Where the name before that "=" starts, in "a=1, dTtracerLev( 1 ) =". */
static char *start_of_name(const char *first, char *equals)
{
    char *at = equals;
    for (bool is_in_subscript = false; at > first; at--) {
        is_in_subscript = at[-1] == ')' || (is_in_subscript && at[-1] != '(');
        bool has_letters = at + strspn(at, BLANKS) < equals && at[strspn(at, BLANKS)] != '(';
        if (!is_in_subscript && has_letters && strchr(SEPARATORS, at[-1])) {
            break;
        }
    }
    return at + strspn(at, BLANKS);
}

/* Its place in `names`; TT_NONE for any other, and for levels below the first. */
static int64_t place_of(const char *name)
{
    size_t length = strcspn(name, BLANKS "(=");
    const char *subscript = name + length + strspn(name + length, BLANKS);
    for (int64_t i = 0; i < TT_COUNT_OF(names); i++) {
        if (length == strlen(names[i]) && strncasecmp(name, names[i], length) == 0) {
            return *subscript != '(' || strtol(subscript + 1, NULL, 10) <= 1 ? i : TT_NONE;
        }
    }
    return TT_NONE;
}

/* An array's first value, less its repeat count. A scalar keeps all, so that "1200,5" is no number. */
static const char *value_in(tt_arena *arena, const char *first, const char *end, bool is_array)
{
    first += strspn(first, BLANKS);
    while (end > first && strchr(SEPARATORS, end[-1])) {
        end--;
    }
    char *value = TT_NEW(arena, char, tt_max(end - first, 0) + 1);
    memcpy(value, first, (size_t)tt_max(end - first, 0));
    if (is_array) {
        value[strcspn(value, SEPARATORS)] = '\0';
    }
    size_t digits = strspn(value, "0123456789");
    return value[digits] == '*' ? value + digits + 1 : value;
}

static bool is_number(const char *value)
{
    size_t length = strlen(value);
    return strspn(value, "0123456789.+-eEdD") == length && strchr("0123456789.", value[length - 1]);
}

static bool is_zero(const char *value)
{
    return is_number(value) && strchr("eEdD", value[strspn(value, "0.+-")]);
}

/* As the file spells it; or null. Of two assignments to a name, the later holds. */
static const char *clock_step_in(tt_arena *arena, char *group)
{
    const char *values[TT_COUNT_OF(names)] = {0};
    char *equals = strchr(group, '=');
    for (char *name = equals ? start_of_name(group, equals) : NULL; equals;) {
        char *first = equals + 1;
        equals = strchr(first, '=');
        char *next_name = equals ? start_of_name(first, equals) : first + strlen(first);
        int64_t place = place_of(name);
        const char *value = place == TT_NONE ? "" : value_in(arena, first, next_name, place == TRACER_LEVELS);
        if (*value) {
            values[place] = value;
        }
        name = next_name;
    }
    for (int64_t i = 0; i < TT_COUNT_OF(names); i++) {
        if (values[i] && !is_zero(values[i])) {
            return values[i];
        }
    }
    return NULL;
}

/* Returns null if there is nothing to read, as in a model that is not MITgcm. */
static char *read_file(tt_arena *arena)
{
    FILE *stream = fopen(FILE_NAME, "re");
    if (!stream) {
        return NULL;
    }
    char *text = NULL;
    bool has_text = getdelim(&text, &(size_t){0}, '\0', stream) > 0;
    fclose(stream);
    char *copy = has_text ? tt_copy_text(arena, text) : NULL;
    free(text);
    return copy;
}

static void supply_length(tt_arena *arena, void *thid)
{
    char *text = read_file(arena);
    if (!text) {
        return;
    }
    keep_only_code(text);
    char *group = find_group(text);
    const char *step = group ? clock_step_in(arena, group) : NULL;
    if (!step || !is_number(step) || !tt_option_set(TT_OPTION_STEP_LENGTH, step, false)) {
        tt_mitgcm_warn(*(int *)thid, "found no clear deltaTClock or deltaT in PARM03 of the file " FILE_NAME
                                     "; set TICKTREE_STEP_LENGTH to see the throughput");
    }
}

void tt_mitgcm_supply_step(int thid)
{
    if (!tt_option_was_given(TT_OPTION_STEP)) {
        tt_option_set(TT_OPTION_STEP, TT_MITGCM_STEP, false);
    }
    /* Any other timer that the user chose may well stop several times in a step. */
    bool is_whole_step = tt_name_ends_step(TT_MITGCM_STEP "[MAIN_DO_LOOP]") ||
                         tt_name_ends_step("MAIN_DO_LOOP[THE_MAIN_LOOP]");
    if (is_whole_step && !tt_option_was_given(TT_OPTION_STEP_LENGTH) && tt_ensure_started()) {
        tt_run_in_scratch(supply_length, &thid);
    }
}

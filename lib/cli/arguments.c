#include "cli/arguments.h"

#include "base/message.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <strings.h>

enum {
    FIRST_LONG_OPTION = 256 /* getopt's codes for options, past those of letters */
};

static char *trimmed(tt_arena *arena, const char *text)
{
    char *copy = tt_copy_text(arena, text + strspn(text, " \t"));
    for (size_t end = strlen(copy); end > 0 && isspace((unsigned char)copy[end - 1]); end--) {
        copy[end - 1] = '\0';
    }
    return copy;
}

/* The parse_ functions return null, or what the option expects. */

static const char *parse_choice(tt_arena *arena, const tt_argument *option, const char *text)
{
    tt_out expected = tt_out_to_memory(arena);
    for (int i = 0; option->choices[i]; i++) {
        if (strcasecmp(text, option->choices[i]) == 0) {
            *(int *)option->value = i;
            return NULL;
        }
        const char *separator = option->choices[i + 1] ? ", " : " or ";
        tt_out_printf(&expected, "%s%s", i > 0 ? separator : "", option->choices[i]);
    }
    return tt_out_string(&expected);
}

static const char *parse_number(tt_arena *arena, const tt_argument *option, const char *text)
{
    char *end = NULL;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    if (end == text || *end || errno || number < option->least) {
        return tt_format(arena, "a whole number from %d", (int)option->least);
    }
    *(int64_t *)option->value = number;
    return NULL;
}

/* Returns the unit that follows the quantity, or null if there is no quantity. */
static const char *split_quantity(const char *text, double *quantity)
{
    char *end = NULL;
    *quantity = strtod(text, &end);
    return end != text && *quantity >= 0 && *quantity <= 1e12 ? end + strspn(end, " ") : NULL;
}

/* Without its sign, 0.05 could be 5% or 0.05%. */
static const char *parse_percent(const char *text, double *fraction)
{
    double quantity = 0;
    const char *unit = split_quantity(text, &quantity);
    if (!unit || (strcmp(unit, "%") != 0 && (*unit || (quantity > 0 && quantity < 1)))) {
        return "a percentage such as 5% or 0.5%";
    }
    *fraction = quantity / 100;
    return NULL;
}

static const char *parse_amount(const char *text, tt_amount *amount)
{
    static const struct {
        const char *name;
        double nanoseconds;
    } units[] = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}, {"sec", 1e9}, {"min", 60e9}, {"h", 3600e9}};
    double quantity = 0;
    const char *unit = split_quantity(text, &quantity);
    if (unit && (strcmp(unit, "%") == 0 || (!*unit && quantity == 0))) {
        *amount = (tt_amount){.share = quantity / 100};
        return NULL;
    }
    for (int64_t i = 0; unit && i < TT_COUNT_OF(units); i++) {
        if (strcasecmp(unit, units[i].name) == 0) {
            *amount = (tt_amount){.time = tt_round(quantity * units[i].nanoseconds)};
            return NULL;
        }
    }
    return "a share of the run such as 0.5%, or a time such as 20ms or 1.5s";
}

static const char *parse_value(tt_arena *arena, const tt_argument *option, const char *text)
{
    switch (option->type) {
    case TT_ARGUMENT_FLAG:
        *(bool *)option->value = true;
        return NULL;
    case TT_ARGUMENT_TEXT:
        *(const char **)option->value = text;
        return *text ? NULL : "a name";
    case TT_ARGUMENT_CHOICE:
        return parse_choice(arena, option, trimmed(arena, text));
    case TT_ARGUMENT_NUMBER:
        return parse_number(arena, option, trimmed(arena, text));
    case TT_ARGUMENT_PERCENT:
        return parse_percent(trimmed(arena, text), option->value);
    default:
        return parse_amount(trimmed(arena, text), option->value);
    }
}

static void refuse_option(tt_arena *arena, const char *command, const char *word, const struct option *known)
{
    char *name = tt_copy_text(arena, word + strspn(word, "-"));
    name[strcspn(name, "=")] = '\0';
    for (; known->name; known++) {
        if (strlen(name) > 2 && tt_edit_distance(name, known->name) <= 2) {
            tt_say("%s has no option %s; did you mean --%s?", command, word, known->name);
            return;
        }
    }
    tt_say("%s has no option %s; see 'ticktree %s --help'", command, word, command);
}

static tt_argument *option_for(int code, tt_argument *options, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        if (code == FIRST_LONG_OPTION + i || (code && code == options[i].letter)) {
            return &options[i];
        }
    }
    return NULL;
}

/* `manner` starts getopt's list of letters. */
static tt_command_line parse(tt_arena *arena, int argc, char **argv, tt_argument *options,
                             int64_t option_count, const char *help, const char *manner)
{
    struct option *known = TT_NEW(arena, struct option, option_count + 2);
    tt_out letters = tt_out_to_memory(arena);
    tt_out_printf(&letters, "%s:h", manner);
    for (int i = 0; i < option_count; i++) {
        bool has_value = options[i].type != TT_ARGUMENT_FLAG;
        known[i] = (struct option){options[i].name, has_value, NULL, FIRST_LONG_OPTION + i};
        if (options[i].letter) {
            tt_out_printf(&letters, "%c%s", options[i].letter, has_value ? ":" : "");
        }
    }
    known[option_count] = (struct option){"help", no_argument, NULL, 'h'};

    const tt_command_line mistaken = {.finished = true, .status = TT_EXIT_ERROR};
    for (int code; (code = getopt_long(argc, argv, tt_out_string(&letters), known, NULL)) != -1;) {
        if (code == 'h') {
            return (tt_command_line){.finished = true, .status = tt_print(help)};
        }
        if (code == ':') {
            tt_say("%s needs a value", argv[optind - 1]);
            return mistaken;
        }
        tt_argument *option = option_for(code, options, option_count);
        if (!option) {
            bool is_letter = optopt != 0 && optopt < FIRST_LONG_OPTION;
            refuse_option(arena, argv[0], is_letter ? tt_format(arena, "-%c", optopt) : argv[optind - 1],
                          known);
            return mistaken;
        }
        const char *expected = parse_value(arena, option, optarg);
        if (expected) {
            tt_say("--%s takes %s, not '%s'", option->name, expected, optarg);
            return mistaken;
        }
        option->given = true;
    }
    return (tt_command_line){.operands = argv + optind, .operand_count = argc - optind};
}

tt_command_line tt_parse_arguments(tt_arena *arena, int argc, char **argv, tt_argument *options,
                                   int64_t option_count, const char *help)
{
    return parse(arena, argc, argv, options, option_count, help, "");
}

tt_command_line tt_parse_leading_arguments(tt_arena *arena, int argc, char **argv, tt_argument *options,
                                           int64_t option_count, const char *help)
{
    return parse(arena, argc, argv, options, option_count, help, "+");
}

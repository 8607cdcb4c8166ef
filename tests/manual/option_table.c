/* Prints the table of docs/options.md from the option table. */
#include "base/options.h"

#include <stdio.h>

static void print_values(const tt_option_info *info)
{
    static const char *const kinds[] = {
        [TT_SWITCH] = "switch",      [TT_COUNT] = "count", [TT_SECONDS] = "seconds",
        [TT_MODEL_TIME] = "seconds", [TT_PAIRS] = "pairs", [TT_TEXT] = "text"};
    if (info->type != TT_CHOICE) {
        printf("%s", kinds[info->type]);
    }
    for (const char *const *choice = info->choices; *choice; choice++) {
        printf("%s`%s`", choice == info->choices ? "" : ", ", *choice);
    }
}

int main(void)
{
    puts("| Variable | Values | Default | Later | Meaning |\n|---|---|---|---|---|");
    for (int option = 0; option < TT_OPTION_COUNT; option++) {
        const tt_option_info *info = tt_option_describe((tt_option)option);
        const char *tick = *info->initial ? "`" : "";
        printf("| `TICKTREE_%s` | ", info->name);
        print_values(info);
        printf(" | %s%s%s | %s | %s |\n", tick, info->initial, tick, info->fixed_at_start ? "no" : "yes",
               info->help);
    }
    return 0;
}

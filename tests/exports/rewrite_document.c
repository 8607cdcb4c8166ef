/* Reads a file of either format and writes it again, to show what the reader kept. */
#include "profile/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void rewrite(tt_arena *arena, void *path)
{
    tt_document document = tt_read_document(arena, path);
    tt_out out = tt_out_to_descriptor(arena, STDOUT_FILENO);
    if (document.profile) {
        tt_write_profile_json(&out, document.profile);
    } else if (document.summary) {
        tt_write_summary_json(&out, document.summary);
    } else {
        fprintf(stderr, "%s %s\n", (const char *)path, document.problem);
        exit(1);
    }
    tt_out_flush(&out);
}

int main(int argc, char **argv)
{
    tt_arena arena = {0};
    return argc == 2 && tt_arena_run(&arena, rewrite, argv[1]) ? 0 : 1;
}

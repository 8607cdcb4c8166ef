/* A model on the injected clock, which does what its arguments say, in order:
 *   steps N MS   work MS   pause   resume   label KEY VALUE   set OPTION VALUE   finalize   reset   kill
 *   snapshot
 * Other words are passed over. A call that fails prints its status. */
#include "runtime/interim.h"
#include "support/fake_clock.h"

#include <ticktree/ticktree.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int work(const char *milliseconds)
{
    ticktree_start("dynamics");
    pass_ns(strtoll(milliseconds, NULL, 10) * 1000000);
    return ticktree_stop("dynamics");
}

static int steps(const char *count, const char *milliseconds)
{
    int status = TICKTREE_OK;
    for (long left = strtol(count, NULL, 10); left > 0; left--) {
        status |= work(milliseconds) | ticktree_step();
    }
    return status;
}

static int kill_self(void)
{
    return raise(SIGTERM);
}

static int snapshot(void)
{
    tt_write_interim(TT_ENDING_SNAPSHOT, 0);
    return TICKTREE_OK;
}

static const struct {
    const char *word;
    int (*plain)(void);
    int (*with_one)(const char *);
    int (*with_two)(const char *, const char *);
} verbs[] = {
    {"steps", .with_two = steps},
    {"work", .with_one = work},
    {"pause", .plain = ticktree_disable},
    {"resume", .plain = ticktree_enable},
    {"label", .with_two = ticktree_label},
    {"set", .with_two = ticktree_set_option},
    {"finalize", .plain = ticktree_finalize},
    {"reset", .plain = ticktree_reset},
    {"snapshot", .plain = snapshot},
    {"kill", .plain = kill_self},
};

static int obey(char **words)
{
    for (int i = 0; i < TT_COUNT_OF(verbs); i++) {
        if (strcmp(words[0], verbs[i].word) != 0) {
            continue;
        }
        if (verbs[i].plain) {
            return verbs[i].plain();
        }
        return verbs[i].with_one ? verbs[i].with_one(words[1]) : verbs[i].with_two(words[1], words[2]);
    }
    return TICKTREE_OK;
}

int main(int argc, char **argv)
{
    use_fake_clock();
    for (int i = 1; i < argc; i++) {
        int status = obey(argv + i);
        if (status != TICKTREE_OK) {
            printf("%s: %d\n", argv[i], status);
        }
    }
    return 0;
}

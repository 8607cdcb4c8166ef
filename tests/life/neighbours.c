/* A run that shares its folder with others, for test_folder.py: `neighbours REGION [wait | COMMAND]`.
 * It times REGION; and then waits for the file REGION.go, or runs the command. */
#include <ticktree/ticktree.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    ticktree_add(argv[1], 0.001);
    if (argc < 3) {
        return 0;
    }
    if (strcmp(argv[2], "wait") != 0) {
        return system(argv[2]); // NOLINT(cert-env33-c)
    }
    char go[256];
    (void)snprintf(go, sizeof go, "%s.go", argv[1]);
    puts("ready");
    (void)fflush(stdout);
    while (access(go, F_OK) != 0) {
        usleep(5000);
    }
    return 0;
}

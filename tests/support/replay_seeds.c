/* Stands in for libFuzzer's main: gives each file of a folder to the fuzz target once. */
#include <glob.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The buffer has the file's exact size, so that AddressSanitizer sees a read past its end. */
static bool replay(const char *path)
{
    struct stat facts;
    FILE *file = stat(path, &facts) == 0 ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    size_t size = (size_t)facts.st_size;
    uint8_t *data = malloc(size > 0 ? size : 1);
    bool was_read = data && fread(data, 1, size, file) == size;
    fclose(file);
    if (was_read) {
        LLVMFuzzerTestOneInput(data, size);
    }
    free(data);
    return was_read;
}

int main(int argc, char **argv)
{
    char pattern[4096];
    glob_t seeds;
    snprintf(pattern, sizeof pattern, "%s/*", argc == 2 ? argv[1] : "");
    if (argc != 2 || glob(pattern, 0, NULL, &seeds) != 0) {
        fprintf(stderr, "usage: %s FOLDER, which holds at least one seed\n", argv[0]);
        return EXIT_FAILURE;
    }
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < seeds.gl_pathc; i++) {
        fprintf(stderr, "%s\n", seeds.gl_pathv[i]);
        if (!replay(seeds.gl_pathv[i])) {
            perror("cannot read it");
            status = EXIT_FAILURE;
        }
    }
    globfree(&seeds);
    return status;
}

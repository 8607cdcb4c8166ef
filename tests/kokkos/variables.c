/* Shows what Kokkos would find in the environment. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    const char *const variables[] = {"KOKKOS_TOOLS_LIBS", "KOKKOS_PROFILE_LIBRARY"};
    for (int i = 0; i < 2; i++) {
        const char *value = getenv(variables[i]);
        if (value) {
            printf("%s=%s\n", variables[i], value);
        }
    }
    return 0;
}

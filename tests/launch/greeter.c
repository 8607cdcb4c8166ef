/* A library that shows each time that it is started. */
#include <stdio.h>

__attribute__((constructor)) static void greet(void)
{
    puts("greetings");
    (void)fflush(stdout);
}

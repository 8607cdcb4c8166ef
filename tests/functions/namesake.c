#include "cases.h"

static void helper(void)
{
    spend_ns(4);
}

void other_file(void)
{
    helper();
}

#include <ticktree/ticktree.h>

int main(void)
{
    ticktree_start("from C");
    return ticktree_stop("from C");
}

/* A library that times itself, for a host that knows nothing of ticktree. */
#include <ticktree/ticktree.h>

void *plugin_work(void *unused);

void *plugin_work(void *unused)
{
    TICKTREE_SCOPE("plugin");
    return unused;
}

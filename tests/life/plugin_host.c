/* Loads the plugin twice, and unloads it while a thread that used it is still alive. */
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static void *use_plugin(void *path)
{
    void *plugin = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *address = plugin ? dlsym(plugin, "plugin_work") : NULL;
    if (!address) {
        return path;
    }
    void *(*work)(void *) = NULL;
    memcpy((void *)&work, (void *)&address, sizeof work);
    work(NULL);
    dlclose(plugin);
    return NULL;
}

int main(int argc, char **argv)
{
    pthread_t thread;
    void *failed = NULL;
    if (argc != 2 || pthread_create(&thread, NULL, use_plugin, argv[1]) != 0) {
        return 1;
    }
    pthread_join(thread, &failed);
    return failed || use_plugin(argv[1]);
}

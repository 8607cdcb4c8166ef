/* A library with more thread-local storage than the loader spares for one that it has not seen. */
_Thread_local char large[65536] __attribute__((tls_model("initial-exec")));

__attribute__((constructor)) static void use(void)
{
    large[sizeof large - 1] = 1;
}

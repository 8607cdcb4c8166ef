/* The headers here stand in for the few declarations of MITgcm that timers.F uses. */
#define ALLOW_USE_MPI

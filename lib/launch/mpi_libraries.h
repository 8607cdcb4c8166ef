/* Recognises an MPI's main library, for the gate and for the wrappers. */
#ifndef TT_LAUNCH_MPI_LIBRARIES_H
#define TT_LAUNCH_MPI_LIBRARIES_H

#include "base/compiler.h"

#include <fnmatch.h>
#include <string.h>

TT_INLINE bool tt_is_mpi_library(const char *path)
{
    static const char *const patterns[] = {"libmpi.so*",     "libmpich.so*",    "libmpi_abi.so*",
                                           "libmpi_ibm.so*", "libmpi_cray.so*", "libmpi_gnu*",
                                           "libmpi_intel*"};
    for (int64_t i = 0; i < TT_COUNT_OF(patterns); i++) {
        if (fnmatch(patterns[i], basename(path), 0) == 0) {
            return true;
        }
    }
    return false;
}

#endif

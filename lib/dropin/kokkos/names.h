/* The regions' names for what Kokkos reports. Each returns null if the library is off, or out of memory. */
#ifndef TT_DROPIN_KOKKOS_NAMES_H
#define TT_DROPIN_KOKKOS_NAMES_H

#include "calls/functions.h"

tt_function *tt_kokkos_region(const char *label);
tt_function *tt_kokkos_kernel(const char *label);
tt_function *tt_kokkos_fence(const char *label);
tt_function *tt_kokkos_copy(const char *source, const char *target);

#endif

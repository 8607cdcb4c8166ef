/* An array argument of a wrapped call, which holds C's values or Fortran's integers. */
#ifndef TT_PMPI_ARRAYS_H
#define TT_PMPI_ARRAYS_H

#include "base/compiler.h"

#include <mpi.h>

typedef enum tt_items {
    TT_ITEMS_OF_C,
    TT_ITEMS_OF_FORTRAN,
    TT_ITEMS_LARGE /* counts, as MPI_Count */
} tt_items;

typedef struct tt_array {
    const void *items;
    tt_items layout;
} tt_array;

TT_INLINE MPI_Fint tt_fortran_at(tt_array array, int index)
{
    return ((const MPI_Fint *)array.items)[index];
}

TT_INLINE int64_t tt_count_at(tt_array array, int index)
{
    if (TT_UNLIKELY(array.layout == TT_ITEMS_LARGE)) {
        return ((const MPI_Count *)array.items)[index];
    }
    return array.layout == TT_ITEMS_OF_FORTRAN ? tt_fortran_at(array, index)
                                               : ((const int *)array.items)[index];
}

TT_INLINE MPI_Datatype tt_type_at(tt_array array, int index)
{
    return array.layout == TT_ITEMS_OF_FORTRAN ? PMPI_Type_f2c(tt_fortran_at(array, index))
                                               : ((const MPI_Datatype *)array.items)[index];
}

TT_INLINE MPI_Request tt_request_at(tt_array array, int index)
{
    return array.layout == TT_ITEMS_OF_FORTRAN ? PMPI_Request_f2c(tt_fortran_at(array, index))
                                               : ((const MPI_Request *)array.items)[index];
}

#endif

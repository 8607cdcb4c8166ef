/* An array argument of a wrapped call, which holds C's values or Fortran's integers. */
#ifndef TT_PMPI_ARRAYS_H
#define TT_PMPI_ARRAYS_H

#include "base/compiler.h"

#include <mpi.h>

typedef struct tt_array {
    const void *items;
    bool is_fortran;
} tt_array;

TT_INLINE MPI_Fint tt_fortran_at(tt_array array, int index)
{
    return ((const MPI_Fint *)array.items)[index];
}

TT_INLINE int tt_int_at(tt_array array, int index)
{
    return array.is_fortran ? (int)tt_fortran_at(array, index) : ((const int *)array.items)[index];
}

TT_INLINE MPI_Datatype tt_type_at(tt_array array, int index)
{
    return array.is_fortran ? PMPI_Type_f2c(tt_fortran_at(array, index))
                            : ((const MPI_Datatype *)array.items)[index];
}

TT_INLINE MPI_Request tt_request_at(tt_array array, int index)
{
    return array.is_fortran ? PMPI_Request_f2c(tt_fortran_at(array, index))
                            : ((const MPI_Request *)array.items)[index];
}

#endif

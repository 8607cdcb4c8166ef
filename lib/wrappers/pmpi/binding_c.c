/* The wrappers for C and C++. */
#include "wrappers/pmpi/effects.h"
#include "wrappers/pmpi/parameters.h"

#define INT(argument) (argument)
#define TYPE(argument) (argument)
#define COMM(argument) (argument)
#define OP(argument) (argument)
#define MESSAGE_AT(argument) (*(argument))
#define ARRAY(argument) ((tt_array){argument, false})
#define IN_PLACE(argument) ((argument) == MPI_IN_PLACE)

#define WRAP(Name, name, form, kind, before, effect, ...)                                                    \
    TT_SHARED int MPI_##Name(TT_MAP(TT_AS_DECLARED, __VA_ARGS__))                                            \
    {                                                                                                        \
        int outcome = MPI_SUCCESS;                                                                           \
        TT_WRAPPED_CALL(Name, kind, before, outcome = PMPI_##Name(TT_MAP(TT_NAME_ONLY, __VA_ARGS__)),        \
                        outcome, effect);                                                                    \
        return outcome;                                                                                      \
    }

#include "wrappers/pmpi/table.def"

TT_SHARED int MPI_Init(int *argc, char ***argv)
{
    int outcome = PMPI_Init(argc, argv);
    tt_after_init(outcome);
    return outcome;
}

TT_SHARED int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    int outcome = PMPI_Init_thread(argc, argv, required, provided);
    tt_after_init(outcome);
    return outcome;
}

TT_SHARED int MPI_Abort(MPI_Comm comm, int errorcode)
{
    tt_before_abort();
    return PMPI_Abort(comm, errorcode);
}

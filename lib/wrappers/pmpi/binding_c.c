/* The wrappers for C and C++. */
#include "wrappers/pmpi/c.def"

#include <stdarg.h>

#define COUNT int
#define DISPLACEMENT int
#define COUNTS(argument) ARRAY(argument)
#define WRAP(Name, name, form, ...) WRAPPER(Name, __VA_ARGS__)

#define STARTUP(Name, name, before, after, ...)                                                              \
    FUNCTION(Name, TT_MAP(TT_AS_DECLARED, __VA_ARGS__))                                                      \
    {                                                                                                        \
        STARTUP_BODY(Name, before, after, (TT_MAP(TT_NAME_ONLY, __VA_ARGS__)));                              \
    }
#define STARTUP_BODY(Name, before, after, arguments)                                                         \
    TT_FIND_NEXT(MPI_##Name, PMPI_##Name)                                                                    \
    int outcome = MPI_SUCCESS;                                                                               \
    TT_STARTUP_CALL(before, outcome = TT_NEXT(MPI_##Name) arguments, outcome, after);                        \
    return outcome

#include "wrappers/pmpi/table.def"

STARTUP(Init, init, (void)0, tt_admit_caller(), (int *, argc), (char ***, argv))
STARTUP(Init_thread, init_thread, (void)0, tt_admit_caller(), (int *, argc), (char ***, argv),
        (int, required), (int *, provided))

FUNCTION(Finalize, void)
{
    STARTUP_BODY(Finalize, (void)0, tt_forget_names_if_mpi_has_ended(), ());
}

FUNCTION(Abort, MPI_Comm comm, int errorcode)
{
    TT_FIND_NEXT(MPI_Abort, PMPI_Abort)
    tt_before_abort();
    return TT_NEXT(MPI_Abort)(comm, errorcode);
}

/* Some tools take further arguments, such as a region's name. C cannot pass on a list of unknown length, so
 * this passes on a few words, which every ABI has in registers. */
FUNCTION(Pcontrol, const int level, ...)
{
    TT_FIND_NEXT(MPI_Pcontrol, PMPI_Pcontrol)
    va_list more;
    va_start(more, level);
    void *first = va_arg(more, void *);
    void *second = va_arg(more, void *);
    void *third = va_arg(more, void *);
    va_end(more);
    tt_control_profiling(level);
    return TT_NEXT(MPI_Pcontrol)(level, first, second, third);
}

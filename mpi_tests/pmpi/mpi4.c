/* MPI 4's calls on two ranks, as far as this MPI has them; it prints the parts that it used. With an argument
 * it has a session and never calls MPI_Init. */
#include <mpi.h>
#include <stdio.h>

static int out[8] = {1, 1, 1, 1, 1, 1, 1, 1};
static int in[8];

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows few of these calls */
static void use_new_calls(MPI_Comm comm)
{
    int rank = 0;
    MPI_Comm_rank(comm, &rank);
    MPI_Request request = MPI_REQUEST_NULL;
#ifdef HAS_ISENDRECV
    puts("isendrecv");
    MPI_Isendrecv(out, 2, MPI_INT, 1 - rank, 0, in, 2, MPI_INT, 1 - rank, 0, comm, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
#endif
#ifdef HAS_PERSISTENT_COLLECTIVES
    puts("persistent");
    MPI_Allreduce_init(out, in, 3, MPI_INT, MPI_SUM, comm, MPI_INFO_NULL, &request);
    for (int round = 0; round < 2; round++) {
        MPI_Start(&request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    MPI_Request_free(&request);
#endif
#ifdef HAS_LARGE_COUNTS
    puts("large");
    const MPI_Count counts[2] = {1, 3};
    const MPI_Aint offsets[2] = {0, 4};
    MPI_Allgatherv_c(out, counts[rank], MPI_INT, in, counts, offsets, MPI_INT, comm);
    /* More elements than an int can count, all of them the same byte. */
    MPI_Datatype repeated;
    MPI_Type_create_resized(MPI_BYTE, 0, 0, &repeated);
    MPI_Type_commit(&repeated);
    MPI_Bcast_c(out, (MPI_Count)1 << 33, repeated, 0, MPI_COMM_SELF);
    MPI_Type_free(&repeated);
#endif
    (void)request;
    MPI_Allreduce(out, in, 1, MPI_INT, MPI_SUM, comm);
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

static void use_session(void)
{
#ifdef HAS_SESSIONS
    puts("sessions");
    MPI_Session session;
    MPI_Group group;
    MPI_Comm comm;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "ticktree test", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    MPI_Allreduce(out, in, 1, MPI_INT, MPI_SUM, comm);
    MPI_Comm_free(&comm);
    MPI_Group_free(&group);
    MPI_Session_finalize(&session);
#endif
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        use_session();
        return 0;
    }
    MPI_Init(&argc, &argv);
    use_new_calls(MPI_COMM_WORLD);
    MPI_Finalize();
    return 0;
}

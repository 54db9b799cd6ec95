/* Every way of passing a message, from rank 0 to rank 1 unless it is an exchange. A message has as
 * many bytes as its tag says, except where several share a tag. Rank 1 prints what MPI told it. */
#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows only MPI_Wait and MPI_Waitall

enum { ROOM = 400, MANY = 100 };

static int rank;
static char out[ROOM], in[MANY][ROOM];
static MPI_Request requests[MANY];
static MPI_Status statuses[MANY];
static MPI_Status *no_statuses = MPI_STATUSES_IGNORE; /* gcc takes the constant for an array */

static void show(const MPI_Status *status)
{
    int size;
    MPI_Get_count(status, MPI_BYTE, &size);
    printf("%d bytes from %d with tag %d\n", size, status->MPI_SOURCE, status->MPI_TAG);
}

static void send(int tag, int size)
{
    MPI_Send(out, size, MPI_BYTE, 1, tag, WORLD);
}

static void post(int place, int source, int tag)
{
    MPI_Irecv(in[place], ROOM, MPI_BYTE, source, tag, WORLD, &requests[place]);
}

static void send_modes(void)
{
    if (rank == 1) {
        for (int tag = 1; tag <= 12; tag++)
            post(tag - 1, 0, tag);
        MPI_Barrier(WORLD);
        MPI_Waitall(12, requests, no_statuses);
        return;
    }
    MPI_Barrier(WORLD);
    send(1, 1);
    MPI_Ssend(out, 1, MPI_SHORT, 1, 2, WORLD);
    MPI_Bsend(out, 3, MPI_BYTE, 1, 3, WORLD);
    MPI_Rsend(out, 1, MPI_INT, 1, 4, WORLD);
    MPI_Isend(out, 5, MPI_BYTE, 1, 5, WORLD, &requests[0]);
    MPI_Issend(out, 6, MPI_BYTE, 1, 6, WORLD, &requests[1]);
    MPI_Ibsend(out, 7, MPI_BYTE, 1, 7, WORLD, &requests[2]);
    MPI_Irsend(out, 1, MPI_DOUBLE, 1, 8, WORLD, &requests[3]);
    MPI_Send_init(out, 9, MPI_BYTE, 1, 9, WORLD, &requests[4]);
    MPI_Ssend_init(out, 10, MPI_BYTE, 1, 10, WORLD, &requests[5]);
    MPI_Bsend_init(out, 11, MPI_BYTE, 1, 11, WORLD, &requests[6]);
    MPI_Rsend_init(out, 12, MPI_BYTE, 1, 12, WORLD, &requests[7]);
    MPI_Start(&requests[4]);
    MPI_Startall(3, &requests[5]);
    MPI_Waitall(8, requests, statuses);
    for (int i = 4; i < 8; i++)
        MPI_Request_free(&requests[i]);
}

static void completions(void)
{
    int flag = 0;
    int place;
    int places[2];
    requests[0] = MPI_REQUEST_NULL;
    post(1, MPI_ANY_SOURCE, MPI_ANY_TAG);
    MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
    post(1, 0, MPI_ANY_TAG);
    MPI_Waitany(2, requests, &place, statuses);
    show(statuses);
    post(1, MPI_ANY_SOURCE, 22);
    MPI_Waitsome(2, requests, &flag, places, no_statuses);
    for (post(1, 0, 23), flag = 0; !flag;)
        MPI_Test(&requests[1], &flag, MPI_STATUS_IGNORE);
    for (post(1, 0, 24), flag = 0; !flag;)
        MPI_Testany(2, requests, &place, &flag, MPI_STATUS_IGNORE);
    for (post(1, 0, 25), flag = 0; !flag;)
        MPI_Testall(2, requests, &flag, statuses);
    show(&statuses[1]);
    for (post(1, 0, 26), flag = 0; !flag;)
        MPI_Testsome(2, requests, &flag, places, statuses);
    show(statuses);
}

static void probes(void)
{
    int flag = 0;
    MPI_Message message;
    MPI_Probe(MPI_ANY_SOURCE, 27, WORLD, MPI_STATUS_IGNORE);
    while (!flag)
        MPI_Iprobe(0, 27, WORLD, &flag, MPI_STATUS_IGNORE);
    MPI_Recv(in, ROOM, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
    MPI_Mprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in, ROOM, MPI_BYTE, &message, statuses);
    show(statuses);
    for (flag = 0; !flag;)
        MPI_Improbe(0, 29, WORLD, &flag, &message, MPI_STATUS_IGNORE);
    MPI_Imrecv(in, ROOM, MPI_BYTE, &message, requests);
    MPI_Wait(requests, MPI_STATUS_IGNORE);
}

/* One request, two messages, and then a wait while it is inactive. */
static void persistent_receive(void)
{
    MPI_Recv_init(in, ROOM, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, requests);
    for (int i = 0; i < 2; i++) {
        MPI_Start(requests);
        MPI_Wait(requests, statuses);
        show(statuses);
    }
    MPI_Wait(requests, statuses);
    MPI_Request_free(requests);
}

static void no_messages(void)
{
    int is_cancelled;
    MPI_Message message;
    MPI_Send(out, 1, MPI_BYTE, MPI_PROC_NULL, 99, WORLD);
    MPI_Recv(in, 1, MPI_BYTE, MPI_PROC_NULL, 99, WORLD, MPI_STATUS_IGNORE);
    MPI_Mprobe(MPI_PROC_NULL, 99, WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in, 1, MPI_BYTE, &message, MPI_STATUS_IGNORE);
    MPI_Isend(out, 1, MPI_BYTE, MPI_PROC_NULL, 99, WORLD, &requests[0]);
    post(1, MPI_PROC_NULL, 99);
    post(2, 0, 99);
    MPI_Cancel(&requests[2]);
    MPI_Waitall(3, requests, statuses);
    MPI_Test_cancelled(&statuses[2], &is_cancelled);
    printf("cancelled: %d\n", is_cancelled);
}

static void show_error(int code)
{
    int class;
    MPI_Error_class(code, &class);
    printf("error of class %d\n", class);
}

static void errors(void)
{
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    show_error(MPI_Send(out, 1, MPI_BYTE, 7, 99, WORLD));
    show_error(MPI_Send(out, -1, MPI_BYTE, 0, 99, WORLD));
    show_error(MPI_Send(out, 1, MPI_DATATYPE_NULL, 0, 99, WORLD));
    show_error(MPI_Isend(out, 1, MPI_BYTE, 0, 99, WORLD, NULL));
    show_error(MPI_Test(NULL, NULL, MPI_STATUS_IGNORE));
    show_error(MPI_Recv(in, 1, MPI_BYTE, 0, 32, WORLD, MPI_STATUS_IGNORE));
    post(0, 0, 33);
    MPI_Irecv(in[1], 1, MPI_BYTE, 0, 34, WORLD, &requests[1]);
    show_error(MPI_Waitall(2, requests, statuses));
    show_error(statuses[1].MPI_ERROR);
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
}

/* The sizes tell the messages of one tag apart. */
static void out_of_order(void)
{
    if (rank == 0) {
        for (int size = 1; size <= MANY; size++)
            send(40, size);
        for (int i = 0; i < 5; i++)
            send(41 + i / 3, 1 + i);
        return;
    }
    for (int i = MANY; i-- > 0;)
        post(i, i % 3 ? 0 : MPI_ANY_SOURCE, 40);
    MPI_Waitall(MANY, requests, no_statuses);

    post(0, 0, 41);
    post(1, MPI_ANY_SOURCE, 41);
    MPI_Recv(in[2], ROOM, MPI_BYTE, 0, 41, WORLD, statuses);
    MPI_Wait(&requests[1], &statuses[1]);
    MPI_Wait(&requests[0], &statuses[2]);
    for (int i = 0; i < 3; i++)
        show(&statuses[i]);

    MPI_Irecv(in[0], 4, MPI_BYTE, 0, 42, WORLD, requests);
    MPI_Request_free(requests);
    MPI_Recv(in[1], ROOM, MPI_BYTE, 0, 42, WORLD, MPI_STATUS_IGNORE);
}

static void exchanges(void)
{
    int other = 1 - rank;
    MPI_Sendrecv(out, 50, MPI_BYTE, other, 50, in, ROOM, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG,
                 WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv_replace(in, 51, MPI_BYTE, other, 51, other, 51, WORLD, statuses);
}

int main(int argc, char **argv)
{
    static char buffer[4 * (ROOM + MPI_BSEND_OVERHEAD)];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Buffer_attach(buffer, sizeof buffer);
    send_modes();
    for (int tag = 20; rank == 0 && tag <= 34; tag++)
        send(tag, tag);
    if (rank == 1) {
        completions();
        probes();
        persistent_receive();
        no_messages();
        errors();
    }
    out_of_order();
    exchanges();
    MPI_Finalize();
    return 0;
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

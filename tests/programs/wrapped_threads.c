/* Three threads on each of two ranks, all sending and polling at once, so that MPI hands the
 * handle of one thread's request to the next. Thread t uses tag t, and its i-th message has i
 * bytes. */
#include <mpi.h>
#include <pthread.h>
#include <sched.h>

enum { THREADS = 3, ROUNDS = 200 };

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know MPI_Testall

static int other;

static void *exchange(void *tag)
{
    char out[ROUNDS] = {0};
    char in[ROUNDS];
    for (int size = 1; size <= ROUNDS; size++) {
        MPI_Request requests[2];
        MPI_Status statuses[2];
        MPI_Irecv(in, ROUNDS, MPI_BYTE, MPI_ANY_SOURCE, *(int *)tag, MPI_COMM_WORLD, &requests[0]);
        MPI_Issend(out, size, MPI_BYTE, other, *(int *)tag, MPI_COMM_WORLD, &requests[1]);
        for (int is_done = 0; !is_done; sched_yield())
            MPI_Testall(2, requests, &is_done, statuses);
    }
    return NULL;
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

int main(int argc, char **argv)
{
    int provided;
    int tags[THREADS] = {0, 1, 2};
    pthread_t threads[THREADS];
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &other);
    other = 1 - other;
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, exchange, &tags[i]);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    MPI_Finalize();
    return provided != MPI_THREAD_MULTIPLE;
}

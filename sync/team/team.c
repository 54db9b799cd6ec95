#include "sync/team/team.h"

#include <limits.h>
#include <mpi.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/command.h"
#include "common/memory.h"

#ifdef OPEN_MPI
#define OWN_MPIEXEC "mpiexec.openmpi"
#else
#define OWN_MPIEXEC "mpiexec.mpich"
#endif

enum { TAG_SIZE, TAG_BYTES, TAG_COUNTER };
enum { LARGEST_PIECE = 1 << 30 }; /* MPI counts in an int */
enum { EAGER_POLLS = 100, LONGEST_NAP_US = 1000 };

static struct {
    bool uses_mpi;
    int rank, size;
    int64_t counter;
} team = {.size = 1};

const bool team_has_mpi = true;

/* Returns whether anyone had asked. Each waits for the answer, so these calls do not block. */
static bool serve_counter(void)
{
    for (bool has_served = false;; has_served = true) {
        int is_asked = 0;
        MPI_Status status;
        if (team.rank == 0 && team.size > 1)
            MPI_Iprobe(MPI_ANY_SOURCE, TAG_COUNTER, MPI_COMM_WORLD, &is_asked, &status);
        if (!is_asked)
            return has_served;
        int64_t amount;
        MPI_Recv(&amount, 1, MPI_INT64_T, status.MPI_SOURCE, TAG_COUNTER, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
        MPI_Send(&team.counter, 1, MPI_INT64_T, status.MPI_SOURCE, TAG_COUNTER, MPI_COMM_WORLD);
        team.counter += amount;
    }
}

/* MPI's own waiting spins, which starves the processes that it waits for when they share cores. */
static void doze_until_done(MPI_Request request)
{
    for (long polls = 0;; polls++) {
        int is_done;
        MPI_Request_get_status(request, &is_done, MPI_STATUS_IGNORE);
        if (is_done)
            return;
        if (serve_counter())
            polls = 0;
        long nap = polls - EAGER_POLLS < LONGEST_NAP_US ? polls - EAGER_POLLS : LONGEST_NAP_US;
        if (nap <= 0)
            sched_yield();
        else
            nanosleep(&(struct timespec){.tv_nsec = 1000 * nap}, NULL);
    }
}

static void complete(MPI_Request *request)
{
    doze_until_done(*request);
    MPI_Wait(request, MPI_STATUS_IGNORE);
}

static bool is_launched(void)
{
    static const char *const signs[] = {"PMI_RANK", "PMI_PORT", "PMI_FD", "PMIX_RANK",
                                        "OMPI_COMM_WORLD_RANK"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (getenv(signs[i]))
            return true;
    return false;
}

static long launched_count(void)
{
    const char *count = getenv("OMPI_COMM_WORLD_SIZE");
    if (!count)
        count = getenv("PMI_SIZE");
    return count ? strtol(count, NULL, 10) : 1;
}

bool team_start(struct error *err)
{
    team.uses_mpi = is_launched();
    if (!team.uses_mpi)
        return true;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &team.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &team.size);
    /* Each process would take itself for the whole team, and all would write the same files. */
    if (team.size == 1 && launched_count() > 1)
        return error_set(err, "this mpiexec belongs to another MPI; use that of the MPI that "
                              "built this command, such as " OWN_MPIEXEC);
    return true;
}

int team_finish(int status, const struct error *err)
{
    if (status != EXIT_OK && team.rank == 0)
        command_report("%s", err->text);
    status = command_finish(status);
    if (team.uses_mpi) {
        MPI_Comm_size(MPI_COMM_WORLD, &team.size);
        team_agree(true, &(struct error){""}); /* waits more gently than MPI_Finalize */
        MPI_Finalize();
    }
    return status;
}

int team_rank(void)
{
    return team.rank;
}

int team_size(void)
{
    return team.size;
}

bool team_disband(void)
{
    team.size = 1;
    return team.rank == 0;
}

static struct blob new_blob(size_t size)
{
    return (struct blob){must_allocate(size + 1, 1), size};
}

static struct blob copy_of(const void *bytes, size_t size)
{
    struct blob blob = new_blob(size);
    if (size > 0)
        memcpy(blob.bytes, bytes, size);
    return blob;
}

static int piece_at(size_t done, size_t size)
{
    return size - done < LARGEST_PIECE ? (int)(size - done) : LARGEST_PIECE;
}

static void broadcast(int root, void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += LARGEST_PIECE) {
        MPI_Request request;
        MPI_Ibcast((char *)bytes + done, piece_at(done, size), MPI_BYTE, root, MPI_COMM_WORLD,
                   &request);
        complete(&request);
    }
}

bool team_agree(bool ok, struct error *err)
{
    if (team.size == 1)
        return ok;
    int mine = ok ? team.size : team.rank;
    int first_failed;
    MPI_Request request;
    MPI_Iallreduce(&mine, &first_failed, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD, &request);
    complete(&request);
    if (first_failed == team.size)
        return true;
    broadcast(first_failed, err->text, sizeof err->text);
    return false;
}

struct blob team_broadcast(int root, const void *bytes, size_t size)
{
    if (team.size == 1)
        return copy_of(bytes, size);
    uint64_t shared_size = size;
    broadcast(root, &shared_size, sizeof shared_size);
    struct blob blob = team.rank == root ? copy_of(bytes, size) : new_blob((size_t)shared_size);
    broadcast(root, blob.bytes, blob.size);
    return blob;
}

/* False, on all, if the blobs are too large for one call. */
static bool gather_at_once(struct blob *blobs, const void *bytes, size_t size)
{
    int *sizes = must_allocate(2 * (size_t)team.size, sizeof *sizes);
    int *starts = sizes + team.size;
    int mine = size < INT_MAX ? (int)size : INT_MAX;
    MPI_Request request;
    MPI_Iallgather(&mine, 1, MPI_INT, sizes, 1, MPI_INT, MPI_COMM_WORLD, &request);
    complete(&request);

    int64_t total = 0;
    for (int i = 0; i < team.size && total < INT_MAX; i++) {
        starts[i] = (int)total;
        total += sizes[i];
    }
    if (total < INT_MAX) {
        char *all = must_allocate((size_t)total, 1);
        MPI_Iallgatherv(bytes, mine, MPI_BYTE, all, sizes, starts, MPI_BYTE, MPI_COMM_WORLD,
                        &request);
        complete(&request);
        for (int i = 0; i < team.size; i++)
            blobs[i] = copy_of(all + starts[i], (size_t)sizes[i]);
        free(all);
    }
    free(sizes);
    return total < INT_MAX;
}

struct blob *team_all_gather(const void *bytes, size_t size)
{
    struct blob *blobs = must_allocate((size_t)team.size, sizeof *blobs);
    if (team.size == 1 || !gather_at_once(blobs, bytes, size))
        for (int i = 0; i < team.size; i++)
            blobs[i] = team_broadcast(i, bytes, size);
    return blobs;
}

void team_free_gathered(struct blob *blobs)
{
    for (int i = 0; blobs && i < team.size; i++)
        free(blobs[i].bytes);
    free(blobs);
}

static void send_piece(int to, int tag, const void *bytes, int size)
{
    MPI_Request request;
    MPI_Isend(bytes, size, MPI_BYTE, to, tag, MPI_COMM_WORLD, &request);
    complete(&request);
}

static void receive_piece(int from, int tag, void *bytes, int size)
{
    MPI_Request request;
    MPI_Irecv(bytes, size, MPI_BYTE, from, tag, MPI_COMM_WORLD, &request);
    complete(&request);
}

void team_send(int to, const void *bytes, size_t size)
{
    uint64_t shared_size = size;
    send_piece(to, TAG_SIZE, &shared_size, sizeof shared_size);
    for (size_t done = 0; done < size; done += LARGEST_PIECE)
        send_piece(to, TAG_BYTES, (const char *)bytes + done, piece_at(done, size));
}

struct blob team_receive(int from)
{
    uint64_t size = 0;
    receive_piece(from, TAG_SIZE, &size, sizeof size);
    struct blob blob = new_blob((size_t)size);
    for (size_t done = 0; done < blob.size; done += LARGEST_PIECE)
        receive_piece(from, TAG_BYTES, (char *)blob.bytes + done, piece_at(done, blob.size));
    return blob;
}

int64_t team_count(int64_t amount)
{
    int64_t before = team.counter;
    if (team.rank == 0) {
        team.counter += amount;
        return before;
    }
    MPI_Request request;
    MPI_Irecv(&before, 1, MPI_INT64_T, 0, TAG_COUNTER, MPI_COMM_WORLD, &request);
    MPI_Send(&amount, 1, MPI_INT64_T, 0, TAG_COUNTER, MPI_COMM_WORLD);
    complete(&request);
    return before;
}

void team_attend(void)
{
    serve_counter();
}

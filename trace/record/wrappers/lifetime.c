/* The calls that start, pause and end the log. */
#include <dlfcn.h>

#include "trace/record/job/guard.h"
#include "trace/record/job/job.h"
#include "trace/record/job/mpi/world.h"
#include "trace/record/job/speech.h"
#include "trace/record/wrappers/comms.h"
#include "trace/record/wrappers/interpose.h"
#include "trace/record/wrappers/requests.h"
#include "trace/record/wrappers/selection.h"

/* What rank 0 decides for all. */
struct terms {
    struct selection selection;
    struct clog2_gid job;
};

static bool has_job;

/* A program that is linked with liblmpe and run under mpilog passes each call through two sets of
 * wrappers. Its own set records, since its MPE calls go there too, and sets this in the other. */
static volatile bool is_relieved;
extern volatile bool mpilog_is_relieved
    __attribute__((alias("is_relieved"), visibility("default")));

static void relieve_next_wrappers(void)
{
    struct shield shield = shield_raise();
    bool *next = dlsym(RTLD_NEXT, "mpilog_is_relieved");
    if (next)
        *next = true;
    else
        dlerror();
    shield_lower(shield);
}

static struct terms agree_on_terms(void)
{
    struct terms terms = {0};
    int rank;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        struct record_settings settings;
        struct error already_reported;
        record_settings_read(&settings, &already_reported);
        struct error err;
        if (!check_call_lists(settings.only, settings.skip, &err))
            announce("%s; the run ignores what does not match", err.text);
        select_calls(&terms.selection, settings.only, settings.skip);
        terms.job = recorder_new_gid();
    }
    MPI_Request request = MPI_REQUEST_NULL;
    PMPI_Ibcast(&terms, sizeof terms, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    team_wait(&request);
    return terms;
}

/* MPI_Finalize is collective, so its state may last until all have come. If one never does, the
 * parts show where the others stand. */
static void finish_log(void)
{
    if (!has_job)
        return;
    struct call call = {.id = ID_Finalize};
    has_job = false;
    struct guard guard = guard_raise();
    if (wrapping.is_on)
        call_enter(&call, NULL, NULL);
    MPI_Request request = MPI_REQUEST_NULL;
    PMPI_Ibarrier(MPI_COMM_WORLD, &request);
    team_wait(&request);
    if (wrapping.is_on) {
        receives_finish();
        call_leave(&call);
    }
    wrapping.is_on = false;
    job_finish(NULL);
    guard_lower(&guard);
}

static int on_finalize(MPI_Comm comm, int key, void *value, void *state)
{
    (void)comm, (void)key, (void)value, (void)state;
    finish_log();
    return MPI_SUCCESS;
}

/* MPI_Finalize begins by deleting the attributes of MPI_COMM_SELF, the oldest last. Libraries use
 * that for their last messages, which belong in the log, and which another rank may need before it
 * can come to the merge. */
static void finish_log_at_finalize(void)
{
    int key;
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_finalize, &key, NULL);
    PMPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    PMPI_Comm_free_keyval(&key);
}

/* No clock runs before MPI does, so the state shows only the end of the call. */
static void start_log(enum call_id id, const int *argc, char **const *argv)
{
    if (has_job || is_relieved)
        return;
    int threading;
    has_job = true;
    struct guard guard = guard_raise();
    bool records = job_start(argc && argv && *argc > 0 && *argv ? **argv : NULL, true);
    struct terms terms = agree_on_terms();
    finish_log_at_finalize();
    if (records) {
        struct call call = {.id = id};
        PMPI_Query_thread(&threading);
        wrapping.has_threads = threading == MPI_THREAD_MULTIPLE;
        wrapping.selection = terms.selection;
        call_enter(&call, NULL, NULL);
        learn_first_comms(terms.job);
        requests_start();
        call_leave(&call);
        wrapping.is_on = true;
    }
    guard_lower(&guard);
}

static int wrap_Init(int *argc, char ***argv) // NOLINT(readability-identifier-naming)
{
    FIND_NEXT(Init);
    relieve_next_wrappers();
    int result = next(argc, argv);
    if (result == MPI_SUCCESS)
        start_log(ID_Init, argc, argv);
    return result;
}

// NOLINTNEXTLINE(readability-identifier-naming)
static int wrap_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    FIND_NEXT(Init_thread);
    relieve_next_wrappers();
    int result = next(argc, argv, required, provided);
    if (result == MPI_SUCCESS)
        start_log(ID_Init_thread, argc, argv);
    return result;
}

static int wrap_Pcontrol(int level, ...) // NOLINT(readability-identifier-naming)
{
    FIND_NEXT(Pcontrol);
    wrapping.is_paused = level == 0;
    return next(level);
}

EXPORT_WRAPPER(Init);
EXPORT_WRAPPER(Init_thread);
EXPORT_WRAPPER(Pcontrol);

/* A Fortran program names none of the C functions, so the linker would pass over liblmpe.a unless
 * that had one of Fortran's. This is all that MPI's own does; in mpi_f08 the result is optional. */
static void finalize_for_fortran(MPI_Fint *result)
{
    int code = MPI_Finalize();
    if (result)
        *result = code;
}

// NOLINTBEGIN(readability-identifier-naming)
void mpi_finalize_(MPI_Fint *result) STAND_IN(finalize_for_fortran);
void mpi_finalize_f08_(MPI_Fint *result) STAND_IN(finalize_for_fortran);
// NOLINTEND(readability-identifier-naming)

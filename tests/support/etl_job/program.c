/* The MPI program: steps of five phases, with computation before each. */
#include "tests/support/etl_job/collectives.h"
#include "tests/support/etl_job/events.h"
#include "tests/support/etl_job/patterns.h"

enum { PHASE_LENGTH = STEP_LENGTH / 5, OUT_TAG = 20, BACK_TAG = 21, HALF_TAG = 22 };

struct program {
    struct job *job;
    struct comm world, halves[2];
    bool has_collectives;
    int64_t next_phase;
};

/* Each rank has two CPUs to move between. The node's last CPU is nearly idle, so that its buffer
 * is written late and holds early records. */
static void compute(struct program *program)
{
    struct job *job = program->job;
    for (int i = 0; i < job->size; i++) {
        struct rank *rank = &job->ranks[i];
        wait_until(rank, program->next_phase);
        rank->now += 1000 + random_below(job, 40000);
        if (random_below(job, 4) == 0)
            rank->cpu ^= 1;
        if (random_below(job, 4) == 0)
            log_other_provider(rank);
    }
    for (int i = 0; i < job->options.nodes; i++)
        log_kernel_sample(&job->nodes[i], job->nodes[i].cpu_count - 1, program->next_phase);
    program->next_phase += PHASE_LENGTH;
}

static void start_rank(struct rank *rank)
{
    struct job *job = rank->job;
    rank->now = INIT_TIME + random_below(job, 20000000);
    log_enter(rank, INIT, "");
    rank->now = INIT_TIME + 40000000 + random_below(job, 200000);
    log_leave(rank, INIT, "");
    if (!job->options.no_rank_events) {
        log_event(rank, RANK_STARTED, "iiii", rank->number, 10, 1, 12498);
        log_enter(rank, COMM_RANK, "i", COMM_WORLD);
        log_leave(rank, COMM_RANK, "i", rank->number);
    }
    log_enter(rank, COMM_SIZE, "i", COMM_WORLD);
    log_leave(rank, COMM_SIZE, "i", job->size);
}

static void finish_rank(const struct program *program, struct rank *rank)
{
    struct job *job = program->job;
    if (program->has_collectives) {
        log_enter(rank, COMM_FREE, "i", comm_handle(&program->halves[rank->number % 2], rank));
        log_leave(rank, COMM_FREE, "");
    }
    log_enter(rank, FINALIZE, "");
    rank->now += 2000000 + random_below(job, 200000);
    log_leave(rank, FINALIZE, "");
    if (!job->options.no_rank_events)
        log_event(rank, RANK_FINISHED, "i", rank->number);
    if (job->end < rank->now)
        job->end = rank->now;
}

static void run_collectives(const struct program *program, int step)
{
    for (int i = 0; i < 2; i++) {
        shift(&program->halves[i], 1, HALF_TAG);
        if (step % 3 == 0)
            mpi_allreduce(&program->halves[i], 2);
    }
    mpi_allreduce(&program->world, 1);
    if (step % 2 == 0)
        mpi_bcast(&program->world, 64, step / 2 % program->world.size);
    if (step % 4 == 0)
        mpi_barrier(&program->world);
}

static void run_step(struct program *program, int step)
{
    static const enum call completions[] = {WAIT, TEST, WAITALL};
    const struct options *options = &program->job->options;
    const struct comm *world = &program->world;
    int hops = options->chain || options->nodes <= 2 ? 1 : 1 + step % (options->nodes - 1);
    compute(program);
    exchange_halos(world, completions[step % 3]);
    compute(program);
    shift(world, hops * options->ranks_per_node, OUT_TAG);
    shift(world, -hops * options->ranks_per_node, BACK_TAG);
    compute(program);
    move_blocks(world, step);
    compute(program);
    report_to(world, step % world->size);
    compute(program);
    if (program->has_collectives)
        run_collectives(program, step);
}

void run_program(struct job *job)
{
    struct program program = {
        .job = job,
        .world = {job, 0, 1, job->size},
        .has_collectives = !job->options.chain && !job->options.one_way,
        .next_phase = FIRST_STEP_TIME,
    };
    for (int i = 0; i < job->size; i++)
        start_rank(&job->ranks[i]);
    if (program.has_collectives)
        mpi_comm_split(&program.world, program.halves);
    for (int step = 0; step < job->options.steps; step++)
        run_step(&program, step);
    compute(&program);
    for (int i = 0; i < job->size; i++)
        finish_rank(&program, &job->ranks[i]);
}

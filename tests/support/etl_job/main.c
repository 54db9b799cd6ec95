/* make_etl_job [OPTION]... DIR
 *
 * Simulates an MS-MPI job. Writes DIR/nodeK/job.etl for K from 0, and DIR/truth.json. It shares no
 * code with the ETL reader, and its memory does not grow with the steps.
 *
 *     --nodes N           2 to 1000; 3 by default
 *     --ranks-per-node N  1 to 64; 2 by default. A job has at most 4096 ranks
 *     --steps N           of 0.25 s and about 10 kB for each rank; 12 by default
 *     --seed N            1 by default
 *     --pointer 4|8       32-bit or, by default, 64-bit files
 *     --windows 6.1|6.2   the layout of the buffer headers; 6.2 by default
 *     --wildcards         some receives take any source or tag, and their status tells which
 *     --blind-wildcards   the same with the status ignored, so that only the packets tell
 *     --no-rank-events    neither the events that state a process's rank nor MPI_Comm_rank
 *     --no-packets        no packet events; truth.json then counts none
 *     --chain             nodes talk only to their neighbours; no collectives and no split
 *     --one-way           the last node only receives; no collectives and no split
 *     --bend PPM          the last node's drift changes by that much half-way through
 *
 * Node 0 has rank 0 and true time. With t in true seconds after epoch_filetime, a node's file says
 *
 *     t + offset_s + t * drift_ppm / 1e6 + max(0, t - bend_at_s) * bend_ppm / 1e6
 *
 * rounded down to a tick; only a bent node has the last two keys. In truth.json, `events` counts
 * all of a file's records and `mpi_events` those of Microsoft-HPC-MPI. Messages are `user`,
 * `collective` (inside a collective) or `other_internal` (inside MPI_Comm_split), and `user_pairs`
 * is by world rank. Packets that are `reversed_before_sync` seem to arrive before they are sent. */
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/command.h"
#include "common/memory.h"
#include "tests/support/etl_job/job.h"

enum { MOST_RANKS = 4096 };

static _Noreturn void refuse(const char *what, const char *text)
{
    command_report("%s%s; see the top of tests/support/etl_job/main.c", what, text);
    exit(EXIT_USAGE);
}

static double real_argument(double least, double most)
{
    char *end;
    double value = strtod(optarg, &end);
    if (end == optarg || *end != '\0' || !(value >= least && value <= most))
        refuse("not a number in the option's range: ", optarg);
    return value;
}

static int whole_argument(int least, int most)
{
    double value = real_argument(least, most);
    if (value != (int)value)
        refuse("not a whole number: ", optarg);
    return (int)value;
}

static bool is_second_choice(const char *first, const char *second)
{
    if (strcmp(optarg, first) != 0 && strcmp(optarg, second) != 0)
        refuse("not one of the option's choices: ", optarg);
    return strcmp(optarg, second) == 0;
}

static void set_option(struct options *options, int letter)
{
    switch (letter) {
    case 'n':
        options->nodes = whole_argument(2, 1000);
        break;
    case 'r':
        options->ranks_per_node = whole_argument(1, 64);
        break;
    case 't':
        options->steps = whole_argument(1, 10000000);
        break;
    case 's':
        options->seed = whole_argument(0, INT_MAX);
        break;
    case 'p':
        options->pointer = is_second_choice("4", "8") ? 8 : 4;
        break;
    case 'v':
        options->windows_minor = is_second_choice("6.1", "6.2") ? 2 : 1;
        break;
    case 'w':
        options->wildcards = true;
        break;
    case 'W':
        options->wildcards = options->blind_wildcards = true;
        break;
    case 'R':
        options->no_rank_events = true;
        break;
    case 'P':
        options->no_packets = true;
        break;
    case 'c':
        options->chain = true;
        break;
    case 'o':
        options->one_way = true;
        break;
    case 'b':
        options->bend_ppm = real_argument(-100000, 100000);
        break;
    default:
        exit(EXIT_USAGE); /* getopt has said why */
    }
}

static struct options parse_options(int argc, char **argv)
{
    static const struct option known[] = {
        {"nodes", required_argument, NULL, 'n'},
        {"ranks-per-node", required_argument, NULL, 'r'},
        {"steps", required_argument, NULL, 't'},
        {"seed", required_argument, NULL, 's'},
        {"pointer", required_argument, NULL, 'p'},
        {"windows", required_argument, NULL, 'v'},
        {"wildcards", no_argument, NULL, 'w'},
        {"blind-wildcards", no_argument, NULL, 'W'},
        {"no-rank-events", no_argument, NULL, 'R'},
        {"no-packets", no_argument, NULL, 'P'},
        {"chain", no_argument, NULL, 'c'},
        {"one-way", no_argument, NULL, 'o'},
        {"bend", required_argument, NULL, 'b'},
        {0},
    };
    struct options options = {
        .nodes = 3, .ranks_per_node = 2, .steps = 12, .seed = 1, .pointer = 8, .windows_minor = 2};
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;)
        set_option(&options, letter);
    if (optind != argc - 1)
        refuse("name one directory", "");
    if (options.nodes * options.ranks_per_node > MOST_RANKS)
        refuse("too many ranks", "");
    options.directory = argv[optind];
    return options;
}

static void require(bool condition, const char *path, const struct error *err)
{
    if (!condition) {
        command_report("%s: %s", path, err != NULL ? err->text : strerror(errno));
        exit(EXIT_FAILED);
    }
}

static void make_directory(const char *path)
{
    require(mkdir(path, 0777) == 0 || errno == EEXIST, path, NULL);
}

static void choose_clock(struct job *job, struct node *node, int index)
{
    static const int64_t frequencies[] = {1818300, 2337949, 2994853, 3117777, 3579545, 10000000};
    node->frequency = frequencies[random_below(job, COUNT_OF(frequencies))];
    node->start_raw = node->frequency * 600 + random_below(job, node->frequency * 3000000);
    if (index > 0) {
        node->offset = random_below(job, 6000000000) - 3000000000;
        node->drift_ppm = (double)(10000 + random_below(job, 50000)) / 1000;
        node->drift_ppm *= random_below(job, 2) == 0 ? 1 : -1;
    }
    if (index == job->options.nodes - 1) {
        node->bend_time = FIRST_STEP_TIME + (int64_t)job->options.steps * STEP_LENGTH / 2;
        node->bend_ppm = job->options.bend_ppm;
    }
}

static void start_node(struct job *job, int index)
{
    const struct options *options = &job->options;
    struct node *node = &job->nodes[index];
    *node = (struct node){.pointer = options->pointer,
                          .windows_minor = options->windows_minor,
                          .cpu_count = 2 * options->ranks_per_node + 1,
                          .buffer_size = (size_t)8192 << index % 4};
    choose_clock(job, node, index);

    char path[PATH_MAX];
    struct error err;
    snprintf(path, sizeof path, "%s/node%d", options->directory, index);
    make_directory(path);
    snprintf(path, sizeof path, "%s/node%d/job.etl", options->directory, index);
    require(node_open(node, path, random_below(job, INIT_TIME / 2), &err), path, &err);
}

/* Process ids repeat from node to node, and do not ascend with the ranks. */
static void place_rank(struct job *job, int number)
{
    int local = number % job->options.ranks_per_node;
    job->ranks[number] = (struct rank){
        .job = job,
        .node = &job->nodes[number / job->options.ranks_per_node],
        .links = must_allocate((size_t)job->size, sizeof(struct link)),
        .number = number,
        .pid = 2008 + 16 * (local ^ 1),
        .cpu = 2 * local,
    };
}

int main(int argc, char **argv)
{
    struct job job = {.options = parse_options(argc, argv)};
    job.random = (uint64_t)job.options.seed;
    job.size = job.options.nodes * job.options.ranks_per_node;
    job.nodes = must_allocate((size_t)job.options.nodes, sizeof *job.nodes);
    job.ranks = must_allocate((size_t)job.size, sizeof *job.ranks);
    output_files_guard();
    make_directory(job.options.directory);
    for (int i = 0; i < job.options.nodes; i++)
        start_node(&job, i);
    for (int i = 0; i < job.size; i++)
        place_rank(&job, i);

    run_program(&job);

    struct error err;
    for (int i = 0; i < job.options.nodes; i++) {
        struct node *node = &job.nodes[i];
        require(node_finish(node, job.end + 1000000, &err), node->file.path, &err);
        node_close(node);
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/truth.json", job.options.directory);
    require(write_truth(&job, path, &err), path, &err);
    for (int i = 0; i < job.size; i++)
        free(job.ranks[i].links);
    free(job.ranks);
    free(job.nodes);
    return EXIT_OK;
}

/* make_fuzz_seeds [FILE.clog2 | FILE.etl]...
 *
 * Writes the seeds that no other generator makes into the current directory, and takes the padding
 * out of the FILEs, where most mutations would be wasted. */
#include <string.h>

#include "tests/fuzz/seeds/seeds.h"
#include "tests/support/random_trace.h"

static void write_random_trace(const char *path, uint64_t seed, int revision)
{
    struct builder trace = random_trace(&seed, 12);
    trace.revision = revision;
    trace.leaf_size = 200;
    builder_write(&trace, path);
    builder_free(&trace);
}

int main(int argc, char **argv)
{
    write_random_trace("random1.slog2", 1, 1);
    write_random_trace("random4.slog2", 2, 4);
    write_random_trace("random6.slog2", 3, 6);
    write_clog_samples();
    write_clog2_samples();
    write_etl_samples();
    for (int i = 1; i < argc; i++)
        (strstr(argv[i], ".etl") ? shrink_etl : shrink_clog2)(argv[i]);
    return 0;
}

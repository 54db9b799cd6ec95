/* ETL files: their buffers and records, mpicsync's rewriting, and MS-MPI's events through the
 * converter. */
#include <stdlib.h>

#include "tests/fuzz/support/logs.h"
#include "trace/etl/msmpi/job.h"
#include "trace/etl/reader.h"
#include "trace/etl/rewrite.h"

#define FIRST "0.etl"

enum { USE_READER = CONVERSIONS, USE_REWRITER, USES };

static void read_records(const char *path)
{
    struct error err;
    struct etl_reader *reader = etl_open(path, &err);
    if (!reader)
        return;
    for (const struct etl_record *record; etl_next(reader, &record, &err) && record;)
        free(must_copy(record->payload, record->payload_size, 1));
    etl_close(reader);
}

static double drift(double seconds, void *context)
{
    (void)context;
    return 0.25 + 1.0001 * seconds;
}

static void rewrite(const char *path)
{
    struct error err;
    struct etl_reader *reader = etl_open(path, &err);
    if (!reader)
        return;
    struct output_file out;
    expect(output_file_open(&out, "out.etl", &err), "%s", err.text);
    struct progress unseen = {0};
    etl_rewrite(path, &out, etl_header_of(reader)->start_time, drift, NULL, &unseen, &err);
    output_file_close(&out);
    etl_close(reader);
}

void fuzz(struct bytes input, unsigned use)
{
    char *names = put_logs(input, &etl_format, "", ".etl");
    if (!names)
        return;
    if (use % USES == USE_READER)
        read_records(FIRST);
    else if (use % USES == USE_REWRITER)
        rewrite(FIRST);
    else
        convert_logs(names, use % USES);
    free(names);
}

/* What the tests of the ETL container do with a whole file. */
#ifndef TESTS_SUPPORT_ETL_READING_H
#define TESTS_SUPPORT_ETL_READING_H

#include "trace/etl/reader.h"

struct etl_reading {
    struct etl_header header;
    struct etl_losses losses;
    int64_t buffers, records, first_stamp, last_stamp;
    uint64_t content;  /* a hash of all but the stamps, in the order of reading */
    uint16_t ids[256]; /* of the first records */
};

bool try_reading_etl(const char *path, struct etl_reading *reading, struct error *err);
struct etl_reading read_etl(const char *path);

/* Seconds since the epoch move by offset + drift * seconds, and after `knee` by bend as well. */
struct test_clock {
    int64_t epoch;
    double offset, drift, knee, bend;
};

double test_clock_correct(double seconds, void *clock);

/* The path of a scratch file, or NULL with `err` set. */
const char *try_rewriting_etl(const char *path, struct test_clock clock, struct error *err);
const char *rewrite_etl(const char *path, struct test_clock clock);

/* Rewrites it, and checks that each record is as it was but for a time that follows the clock. */
void assert_rewrite_follows(const char *path, struct test_clock clock);

#endif

/* A communicator's name: 64 bits that its members each work out from what they all know. */
#ifndef TRACE_RECORD_COMM_NAME_H
#define TRACE_RECORD_COMM_NAME_H

#include <inttypes.h>
#include <stdio.h>

#include "trace/clog2/record.h"

/* SplitMix64's finaliser: with thousands of communicators, names need all their bits. */
static inline uint64_t name_mix(uint64_t seed, uint64_t value)
{
    uint64_t bits = seed * 0x9e3779b97f4a7c15U + value + 1;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* `job` sets this job's names apart from another's. */
static inline struct clog2_gid name_gid(const struct clog2_gid *job, uint64_t name)
{
    struct clog2_gid gid = {.time = job->time, .random = job->random};
    snprintf(gid.host, sizeof gid.host, "%016" PRIx64, name);
    return gid;
}

#endif

/* Who speaks for the job before MPI has started. */
#ifndef TRACE_RECORD_FIRST_RANK_H
#define TRACE_RECORD_FIRST_RANK_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Also true of a process that no launcher started. */
static inline bool is_first_rank(void)
{
    static const char *const variables[] = {"PMI_RANK", "PMIX_RANK", "OMPI_COMM_WORLD_RANK",
                                            "SLURM_PROCID"};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *rank = getenv(variables[i]);
        if (rank)
            return strcmp(rank, "0") == 0;
    }
    return true;
}

#endif

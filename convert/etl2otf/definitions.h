/* The two files that describe a whole archive: its definitions and its index. */
#ifndef CONVERT_ETL2OTF_DEFINITIONS_H
#define CONVERT_ETL2OTF_DEFINITIONS_H

#include "convert/etl2otf/census.h"
#include "convert/etl2otf/draft.h"
#include "trace/etl/msmpi/job.h"

/* The census is that of all nodes. Every process writes the same bytes. */
bool write_definitions(const struct msmpi_job *job, const struct census *census,
                       const struct draft *draft, struct error *err);

#endif

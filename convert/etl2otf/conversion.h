/* The steps from a job's ETL files to its OTF archive. All processes agree after each. */
#ifndef CONVERT_ETL2OTF_CONVERSION_H
#define CONVERT_ETL2OTF_CONVERSION_H

#include "convert/etl2otf/options.h"

/* Collective, and agreed as by team_agree. */
bool convert_job(const struct options *options, struct error *err);

#endif

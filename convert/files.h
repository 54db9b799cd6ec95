/* Looks at the files that the command line names, before any is converted. */
#ifndef CONVERT_FILES_H
#define CONVERT_FILES_H

#include "convert/options.h"
#include "trace/event_log.h"

/* Tells the format from the content. `*format` is NULL for a text log. */
bool identify_inputs(const struct convert_options *options, const struct log_format **format,
                     struct error *err);

/* Refuses an output that would replace an input, or another log. */
bool check_output(const struct convert_options *options, const char *output, struct error *err);

#endif

/* The converter's command line. */
#ifndef CONVERT_OPTIONS_H
#define CONVERT_OPTIONS_H

#include "slog2/write_options.h"

struct convert_options {
    struct write_options write;
    const char *const *inputs; /* with --plugin, the words of its filespec */
    size_t input_count;
    const char *plugin;
};

#endif

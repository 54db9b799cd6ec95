/* The converter's command line. */
#ifndef CONVERT_OPTIONS_H
#define CONVERT_OPTIONS_H

#include "slog2/write/options.h"

struct convert_options {
    struct write_options write;
    const char **inputs; /* with --plugin, the words of its filespec */
    size_t input_count;
    const char *plugin;
    bool sync;
    void (*answer)(void); /* as in struct invocation */
};

/* They must be freed, even after a failure. */
bool convert_options_parse(struct convert_options *options, int argc, char **argv,
                           struct error *err);
void convert_options_free(struct convert_options *options);

/* As given, or named after the inputs. The caller frees it. */
char *convert_output_path(const struct convert_options *options);

#endif

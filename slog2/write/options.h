/* The options of every command that writes SLOG2. */
#ifndef SLOG2_WRITE_OPTIONS_H
#define SLOG2_WRITE_OPTIONS_H

#include "common/invocation.h"
#include "slog2/slog2.h"

enum time_check { CHECK_NOTHING, CHECK_AND_STOP, CHECK_AND_GO_ON };

struct write_options {
    const char *output; /* NULL unless given */
    struct slog2_writer_options tree;
    enum time_check time_check;
    bool has_leaf_size; /* even if it is "auto" */
    bool fold_polls, quiet;
    const char **dropped; /* patterns */
    size_t dropped_count, dropped_room;
};

/* A command's own options start at WRITE_OPTION_END. */
enum {
    OPTION_OUTPUT = FIRST_OWN_OPTION,
    OPTION_LEAF_SIZE,
    OPTION_CHILDREN,
    OPTION_CHECK,
    OPTION_CHECK_ON,
    OPTION_FOLD_POLLS,
    OPTION_DROP,
    OPTION_QUIET,
    WRITE_OPTION_END,
};

/* Rows for a command's table of struct option. */
/* clang-format off */
#define WRITE_OPTIONS \
    {"o", required_argument, NULL, OPTION_OUTPUT},     {"output", required_argument, NULL, OPTION_OUTPUT}, \
    {"ls", required_argument, NULL, OPTION_LEAF_SIZE}, {"leaf-size", required_argument, NULL, OPTION_LEAF_SIZE}, \
    {"nc", required_argument, NULL, OPTION_CHILDREN},  {"children", required_argument, NULL, OPTION_CHILDREN}, \
    {"tc", no_argument, NULL, OPTION_CHECK},           {"tcc", no_argument, NULL, OPTION_CHECK_ON}, \
    {"fold-polls", no_argument, NULL, OPTION_FOLD_POLLS}, {"drop", required_argument, NULL, OPTION_DROP}, \
    {"q", no_argument, NULL, OPTION_QUIET},            {"quiet", no_argument, NULL, OPTION_QUIET}
/* clang-format on */

/* Their lines for --help. */
extern const char write_options_help[];

bool write_options_take(struct write_options *options, int option, const char *value,
                        struct error *err);
void write_options_free(struct write_options *options);

/* Whether --drop names this category. */
bool write_options_drop(const struct write_options *options, const char *name);

/* Once all categories are defined: warns of each --drop that has matched none. */
void write_options_warn(const struct write_options *options, const struct slog2_writer *writer);

#endif

#include "slog2/write/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "common/call_class.h"
#include "common/memory.h"
#include "common/output_file.h"
#include "slog2/write/writer.h"

const char write_options_help[] =
    "  -o, --output FILE      the SLOG2 file to write\n"
    "  --drop NAME            leave out the categories that match, such as\n"
    "                         'MPI_Test*'; repeatable\n"
    "  --fold-polls           make each tight run of unsuccessful polls one state\n"
    "  -ls, --leaf-size SIZE  bytes in a leaf of the tree, such as 64k, or auto\n"
    "  -nc, --children N      children of a node in the tree\n"
    "  -q, --quiet            print no summary\n";

static bool parse_leaf_size(const char *text, int32_t *size, struct error *err)
{
    *size = 0;
    if (strcasecmp(text, "auto") == 0)
        return true;
    char *end;
    long long number = strtoll(text, &end, 10);
    int unit = tolower((unsigned char)*end);
    int shift = unit == 'k' ? 10 : unit == 'm' ? 20 : 0;
    if (end[shift > 0] != '\0' || number < 1 || number > (1 << 30) >> shift)
        return error_set(err, "-ls %s: give a size from 1 byte to 1024m, as in 64k, or auto", text);
    *size = (int32_t)(number << shift);
    return true;
}

static bool parse_children(const char *text, int *children, struct error *err)
{
    char *end;
    long number = strtol(text, &end, 10);
    if (*end != '\0' || number < 2 || number > INT16_MAX)
        return error_set(err, "-nc %s: give a number of children from 2 to %d", text, INT16_MAX);
    *children = (int)number;
    return true;
}

bool write_options_take(struct write_options *options, int option, const char *value,
                        struct error *err)
{
    switch (option) {
    case OPTION_LEAF_SIZE:
        options->has_leaf_size = true;
        return parse_leaf_size(value, &options->tree.leaf_size, err);
    case OPTION_CHILDREN:
        return parse_children(value, &options->tree.children_per_node, err);
    case OPTION_OUTPUT:
        options->output = value;
        return output_name_check(value, err);
    case OPTION_CHECK:
    case OPTION_CHECK_ON:
        options->time_check = option == OPTION_CHECK ? CHECK_AND_STOP : CHECK_AND_GO_ON;
        break;
    case OPTION_DROP:
        must_append(options->dropped, options->dropped_count, options->dropped_room) = value;
        break;
    default:
        options->fold_polls |= option == OPTION_FOLD_POLLS;
        options->quiet |= option == OPTION_QUIET;
    }
    return true;
}

void write_options_free(struct write_options *options)
{
    free(options->dropped);
}

bool write_options_drop(const struct write_options *options, const char *name)
{
    for (size_t i = 0; i < options->dropped_count; i++)
        if (name_matches(name, options->dropped[i]))
            return true;
    return false;
}

static bool matches_any(const struct catalog *catalog, const char *pattern)
{
    for (size_t i = 0; i < catalog->category_count; i++)
        if (name_matches(catalog->categories[i].definition.name, pattern))
            return true;
    return false;
}

void write_options_warn(const struct write_options *options, const struct slog2_writer *writer)
{
    for (size_t i = 0; i < options->dropped_count; i++)
        if (!matches_any(&writer->catalog, options->dropped[i]))
            command_report("warning: --drop %s matches no category; slog2print -c lists them",
                           options->dropped[i]);
}

#include "slog2/header_text.h"

#include <inttypes.h>

#include "slog2/explain.h"
#include "slog2/layout.h"

#define BLOCK_FORMAT "FBinfo(%" PRId32 " @ %" PRId64 ")"

enum { LINE_ROOM = 80, MEANING_COLUMN = 42 };

void slog2_print_block(struct output *out, struct slog2_block block)
{
    output_format(out, BLOCK_FORMAT, block.size, block.offset);
}

static void print_line(struct output *out, const char *field, const char *line, bool explain)
{
    if (explain)
        output_format(out, "%-*s # %s\n", MEANING_COLUMN, line, slog2_field_meaning(field));
    else
        output_format(out, "%s\n", line);
}

static void print_number(struct output *out, const char *field, const char *prefix, int32_t value,
                         bool explain)
{
    char line[LINE_ROOM];
    snprintf(line, sizeof line, "%s = %s%" PRId32, field, prefix, value);
    print_line(out, field, line, explain);
}

static void print_pointer(struct output *out, const char *field, struct slog2_block block,
                          bool explain)
{
    char line[LINE_ROOM];
    snprintf(line, sizeof line, "%-11s is " BLOCK_FORMAT, field, block.size, block.offset);
    print_line(out, field, line, explain);
}

void slog2_print_header(struct output *out, const struct slog2_header *header, bool explain)
{
    output_text(out, "\t SLOG-2 Header:\n");
    print_number(out, "version", VERSION_PREFIX, header->revision, explain);
    print_number(out, "NumOfChildrenPerNode", "", header->children_per_node, explain);
    print_number(out, "TreeLeafByteSize", "", header->leaf_size, explain);
    print_number(out, "MaxTreeDepth", "", header->max_depth, explain);
    print_number(out, "MaxBufferByteSize", "", header->max_block_size, explain);
    print_pointer(out, "Categories", header->categories, explain);
    print_pointer(out, "MethodDefs", header->method_defs, explain);
    print_pointer(out, "LineIDMaps", header->maps, explain);
    print_pointer(out, "TreeRoot", header->root, explain);
    print_pointer(out, "TreeDir", header->directory, explain);
    print_pointer(out, "Annotations", header->annotations, explain);
    print_pointer(out, "Postamble", header->postamble, explain);
}

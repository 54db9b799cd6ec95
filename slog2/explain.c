#include "slog2/explain.h"

#include <string.h>

#include "common/memory.h"

static const struct {
    const char *field, *meaning;
} meanings[] = {
    {"version", "The revision of the file format; 2.0.6 is the latest."},
    {"NumOfChildrenPerNode", "The most children that a node of the tree can have."},
    {"TreeLeafByteSize", "The size in bytes at which the writer closed a leaf and began the next."},
    {"MaxTreeDepth", "The number of levels below the root; 0 means the root is the only node."},
    {"MaxBufferByteSize", "The size in bytes of the largest node or table in the file."},
    {"Categories", "Where the legend is: the name, shape and colour of each kind of drawable."},
    {"MethodDefs", "Reserved; no writer stores anything here."},
    {"LineIDMaps", "Where the maps are that arrange the timelines in rows."},
    {"TreeRoot", "Where the top node is, which spans the whole trace."},
    {"TreeDir", "Where the list of all nodes is, with their time spans and places in the file."},
    {"Annotations", "Reserved for a writer's own data; readers pass over it."},
    {"Postamble", "Reserved for data that ends the file; readers pass over it."},
    {"FBinfo", "A block of the file, as size in bytes @ offset; 0 @ 0 means there is none."},

    {"index", "The number by which drawables name the category; negative for previews."},
    {"name", "What the legend calls the category; two categories can share a name."},
    {"topo", "The shape: an Event is an instant, a State an interval, an Arrow joins two lines."},
    {"color", "Red, green, blue and opacity from 0 to 255, and whether a viewer may change them."},
    {"isUsed", "Not in the file: always false in the table and true inside a drawable."},
    {"width", "The thickness in pixels of the category's lines in Jumpshot."},
    {"info_fmt", "The labels and types of the values that each drawable carries, one for each %."},
    {"methods", "Hints for a viewer; CONNECT_COMPOSITE_STATE draws a composite as one state."},
    {"vis", "Not in the file: whether Jumpshot starts with the category shown; always true."},
    {"search", "Not in the file: whether Jumpshot's search stops at the category; always true."},
    {"ratios", "Time in the category, added over all lines, as a multiple of the trace's length: "
               "first with the states nested in it, then without."},
    {"count", "How many events, states or arrows of the category the file holds."},

    {"ID", "A node's depth (0 is a leaf) and its position, in time order, within that depth."},
    {"TimeBBox", "The start and end, in seconds, of a node or a drawable."},

    {"Title", "The name of a map: one way to arrange the timelines in rows."},
    {"Column Labels", "What each value after a line's ID means; rows are sorted by these values."},
    {"LineID", "The number by which drawables name a timeline; it need not be the rank."},

    {"Nobjs", "How many drawables the root holds, or how many previews stand for another node."},
    {"Nrobjs", "How many real drawables a preview, or all of a child's previews, stand for."},
    {"bsize", "The size of the record in the file, in bytes."},
};

const char slog2_tree_explanation[] =
    "The file is a tree over time. The root spans the whole trace, and each node's children "
    "divide its span among them. Every drawable (a state, an event or an arrow) is stored once, "
    "in the lowest node that covers it, so short ones lie in the leaves and long ones higher up. "
    "For each child, a node also stores previews: summaries, line by line, of everything below. "
    "To draw a range of time, a viewer descends only into the nodes that overlap it. It draws "
    "their drawables, and where a child is too narrow to show, draws the child's previews in "
    "place of reading it. Zooming in goes deeper, until only real drawables remain.";

const char *slog2_field_meaning(const char *field)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (strcmp(meanings[i].field, field) == 0)
            return meanings[i].meaning;
    return NULL;
}

static size_t append(char *out, size_t length, size_t room, const char *text)
{
    size_t size = strnlen(text, room - 1 - length);
    memcpy(out + length, text, size);
    return length + size;
}

size_t slog2_info_format(const struct slog2_category *category, char *out, size_t room)
{
    if (room == 0)
        return 0;
    size_t length = 0;
    size_t value_count = strlen(category->specifiers);
    for (size_t i = 0; i < category->key_count || i < value_count; i++) {
        if (i < category->key_count)
            length = append(out, length, room, category->keys[i]);
        if (i < value_count)
            length = append(out, length, room, (char[]){'%', category->specifiers[i], '\0'});
    }
    out[length] = '\0';
    return length;
}

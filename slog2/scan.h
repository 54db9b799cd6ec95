/* Checks the records of a node, trusting nothing. Errors go to the file, without its path. */
#ifndef SLOG2_SCAN_H
#define SLOG2_SCAN_H

#include "slog2/node.h"

enum { SMALLEST_PRIMITIVE = DRAWABLE_BASE_SIZE + VERTEX_SIZE };

struct scan {
    struct slog2_file *file;
    struct slog2_node *node;
    struct cursor c;
};

bool scan_head(struct scan *s, struct slog2_node_head *head);
bool scan_child_head(struct scan *s, size_t index);
bool scan_count(struct scan *s, size_t item_size, const char *items, size_t *count);
bool scan_drawables(struct scan *s, struct entry *entries, size_t count);
bool scan_previews(struct scan *s, struct entry *entries, size_t count);

/* Passes up to `most` records, and stops before a composite or one that is cut off or unsound.
 * Returns how many, and leaves no error. */
size_t scan_some(struct scan *s, bool of_previews, struct entry *entries, size_t most);

#endif

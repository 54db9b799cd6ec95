/* libslog2: reads SLOG2 traces of versions 2.0.0 to 2.0.6, and writes them. See slog2(5).
 *
 * Times are seconds. A handle and what was opened from it belong to one thread at a time.
 * Text is as the file stores it: make it safe before it reaches a terminal. */
#ifndef SLOG2_H
#define SLOG2_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The library exports what is declared here, and nothing else. */
#pragma GCC visibility push(default)

/* The file and its tables. What these return lives until slog2_close. */

enum { SLOG2_ERROR_SIZE = 1024 };

enum slog2_topology { SLOG2_EVENT, SLOG2_STATE, SLOG2_ARROW };

enum { SLOG2_CONNECT_COMPOSITE_STATE = 1 }; /* the only method of a category or map */

struct slog2_span {
    double start, end;
};

struct slog2_block { /* an FBinfo; absent if both are 0 */
    int64_t offset;
    int32_t size;
};

struct slog2_header {
    int revision; /* the N of version 2.0.N */
    int children_per_node;
    int32_t leaf_size;
    int max_depth;
    int32_t max_block_size;
    struct slog2_block categories, method_defs, maps, root, directory, annotations, postamble;
};

struct slog2_color {
    uint8_t red, green, blue, alpha;
    bool modifiable;
};

struct slog2_category {
    int32_t index; /* sparse; negative for the categories of previews */
    const char *name;
    enum slog2_topology topology;
    struct slog2_color color;
    int width;
    const char *const *keys; /* info text is key 0, value 0, key 1, value 1, ... */
    size_t key_count;
    const char *specifiers; /* one of "shdlxXeE" for each value */
    const int32_t *methods;
    size_t method_count;
    float inclusive, exclusive; /* summed time over the root's duration; may be NaN */
    int64_t count;              /* these three are 0 before version 2.0.6 */
};

struct slog2_map {
    const char *title;
    const char *const *labels; /* one for each column */
    size_t column_count;
    const int32_t *lines;
    size_t line_count;
    const int32_t *paths; /* column_count values for each line */
    const int32_t *methods;
    size_t method_count;
};

struct slog2_node_head {
    int depth; /* 0 is a leaf */
    int32_t position;
    struct slog2_span span;
    struct slog2_block block;
};

struct slog2_file;
struct slog2_node;

/* Reads the header, the categories, the maps and the root, and nothing that grows with the trace.
 * On failure returns NULL and puts one line in `error`: path, offset, cause and what to try. */
struct slog2_file *slog2_open(const char *path, char error[SLOG2_ERROR_SIZE]);
void slog2_close(struct slog2_file *file);

/* A handle on the same open file for another thread. It shares the tables and the root, so close
 * it before `file`. Returns NULL if memory runs out. */
struct slog2_file *slog2_twin(const struct slog2_file *file);

/* Why the last call on this file, or on a query of it, failed; in the same form. */
const char *slog2_error(const struct slog2_file *file);

const struct slog2_header *slog2_header(const struct slog2_file *file);
const struct slog2_category *slog2_categories(const struct slog2_file *file, size_t *count);
const struct slog2_map *slog2_maps(const struct slog2_file *file, size_t *count);
const struct slog2_node *slog2_root(const struct slog2_file *file);

/* The root's span, widened to any of its drawables that a careless writer left outside. */
struct slog2_span slog2_trace_span(const struct slog2_file *file);

/* The directory lists every node, the root first. Each call reads only what it is asked for. */
bool slog2_directory_size(struct slog2_file *file, size_t *count);
bool slog2_directory_read(struct slog2_file *file, size_t first, size_t count,
                          struct slog2_node_head *heads);

/* Drawables and previews. They point into the node that they came from. */

struct slog2_vertex {
    double time;
    int32_t line;
};

struct slog2_drawable {
    const struct slog2_category *category; /* an element of slog2_categories() */
    struct slog2_span span;                /* start <= end, even if an arrow runs backwards */
    struct slog2_vertex first, last;       /* an arrow's send and receive; unset in a composite */
    size_t vertex_count;                   /* 0 in a composite */
    size_t member_count;                   /* 0 in a primitive */
    const uint8_t *info;
    size_t info_size;
    size_t size; /* in the file, without the kind byte */
};

struct slog2_vertex slog2_vertex_at(const struct slog2_drawable *drawable, size_t index);

/* Steps through a composite's members. Start with `*member` zeroed. */
bool slog2_next_member(const struct slog2_file *file, const struct slog2_drawable *composite,
                       struct slog2_drawable *member);

struct slog2_value {
    char specifier;
    int64_t integer;  /* h d l, and x X without sign extension */
    double real;      /* e E */
    const char *text; /* s; not NUL-terminated */
    size_t text_size;
};

/* Decodes the info value at `*position`, which starts as 0, and moves past it.
 * False if the bytes run out or the specifier is unknown. */
bool slog2_next_value(const struct slog2_drawable *drawable, char specifier, size_t *position,
                      struct slog2_value *value);

/* A preview (a "shadow") stands for the drawables of one topology and set of lines in a subtree. */
struct slog2_preview {
    struct slog2_drawable outline; /* spans them all; its vertex times are their means */
    int64_t count;
    size_t weight_count; /* 0 before version 2.0.2 */
};

struct slog2_weight {
    const struct slog2_category *category;
    float inclusive, exclusive; /* shares of the preview's span; equal before 2.0.5; may be NaN */
    int64_t count;              /* 0 before version 2.0.6 */
};

struct slog2_weight slog2_weight_at(const struct slog2_file *file,
                                    const struct slog2_preview *preview, size_t index);

/* The range query */

enum slog2_item_kind {
    SLOG2_ITEM_DRAWABLE,
    SLOG2_ITEM_PREVIEW,
    SLOG2_ITEM_NODE,   /* a node was read: a chance to show progress or to pause */
    SLOG2_ITEM_DAMAGE, /* a node is unreadable, slog2_error says why; its previews follow */
    SLOG2_ITEM_PAUSE,  /* only with `in_pages` or `in_background`: time has passed, no more */
};

struct slog2_item {
    enum slog2_item_kind kind;
    union {
        struct slog2_drawable drawable;
        struct slog2_preview preview;
        struct slog2_node_head node; /* of SLOG2_ITEM_NODE and SLOG2_ITEM_DAMAGE */
    };
};

/* Zero what you do not set. */
struct slog2_query_options {
    struct slog2_span range; /* whatever touches it is found, ends included */
    double resolution;       /* a subtree shorter than this comes as previews; 0 for none */
    bool backwards;          /* by falling start, in place of rising start and then falling end */
    bool split_composites;   /* their members come in their place */
    /* If set, a subtree is skipped unless this accepts one of its previews that touch the range. */
    bool (*wants)(const struct slog2_preview *preview, void *context);
    void *context;
    struct slog2_span summarized; /* a subtree that lies strictly inside comes as previews too */
    /* Large nodes are checked in steps and never held whole, and later queries of the file read
     * only those parts of them that touch their range. */
    bool in_pages;
    /* Other nodes are asked of the disk ahead, and the query pauses until they have come. */
    bool in_background;
};

struct slog2_query;

/* A query reads only nodes that touch the range, and holds about one for each level of the tree.
 * Returns NULL if memory runs out. */
struct slog2_query *slog2_query_open(struct slog2_file *file,
                                     const struct slog2_query_options *options);
void slog2_query_close(struct slog2_query *query);

/* The next item in order, valid until the next call; NULL at the end. */
const struct slog2_item *slog2_query_next(struct slog2_query *query);

/* Single nodes, for tools that show the tree itself */

enum slog2_list { SLOG2_EVENTS_AND_ARROWS, SLOG2_STATES_AND_COMPOSITES };

/* Reads and checks the node that a child entry or the directory describes. NULL on failure. */
struct slog2_node *slog2_node_read(struct slog2_file *file, const struct slog2_node_head *head);
void slog2_node_free(struct slog2_node *node);

const struct slog2_node_head *slog2_node_head(const struct slog2_node *node);
size_t slog2_node_child_count(const struct slog2_node *node);
const struct slog2_node_head *slog2_node_child(const struct slog2_node *node, size_t child);

/* Lists are in order of rising start and then falling end, and otherwise as the file has them. */
size_t slog2_node_drawable_count(const struct slog2_node *node, enum slog2_list list);
void slog2_node_drawable(const struct slog2_node *node, enum slog2_list list, size_t index,
                         struct slog2_drawable *drawable);
size_t slog2_node_preview_count(const struct slog2_node *node, size_t child, enum slog2_list list);
void slog2_node_preview(const struct slog2_node *node, size_t child, enum slog2_list list,
                        size_t index, struct slog2_preview *preview);

/* Writing. The file is SLOG 2.0.6, and appears whole or not at all.
 *
 *     struct slog2_writer *w = slog2_create("run.slog2", NULL, error);
 *     slog2_define(w, &(struct slog2_definition){1, "work", SLOG2_STATE, {0, 160, 0, 255}});
 *     slog2_write_state(w, 1, 0, 0.5, 2.0);
 *     if (!slog2_finish(w))
 *         puts(slog2_writer_error(w));
 *     slog2_writer_close(w);
 *
 * Memory does not grow with the trace's length. Drawables in order of end time are written in one
 * pass; any other order is sorted on disk beside the output. Texts and bytes are copied.
 * Failure is sticky: after one call fails all do, so it is enough to check slog2_finish. */

struct slog2_writer;

/* Zero what you do not set. */
struct slog2_writer_options {
    int children_per_node; /* 2 unless given */
    int32_t leaf_size;     /* in bytes; unless given, it grows with the number of timelines */
    /* Hears how far slog2_finish has come, from 0 to 1, if that has to sort. */
    void (*progress)(double done, void *context);
    void *context;
};

struct slog2_definition {
    int32_t index; /* any but -1, -2 and -3 */
    const char *name;
    enum slog2_topology topology;
    struct slog2_color color;
    int width;          /* of its lines; 1 unless given */
    const char *format; /* of its info, such as "tag=%d"; may be NULL */
    const int32_t *methods;
    size_t method_count;
};

struct slog2_primitive {
    int32_t category;
    const struct slog2_vertex *vertices; /* one for an event, two for a state or an arrow */
    size_t vertex_count;
    const void *info; /* the format's values, big-endian and packed: see slog2(5) */
    size_t info_size;
    /* A state's time outside the states nested in it. Unless it is given, the writer finds it
     * from the other states on the same line. */
    bool has_self_time;
    double self_time;
};

struct slog2_composite {
    int32_t category;
    const struct slog2_primitive *members;
    size_t member_count;
    const void *info;
    size_t info_size;
};

/* `options` may be NULL. On failure returns NULL and puts one line in `error`. */
struct slog2_writer *slog2_create(const char *path, const struct slog2_writer_options *options,
                                  char error[SLOG2_ERROR_SIZE]);

/* Frees it. Without a successful slog2_finish, nothing is left on disk. */
void slog2_writer_close(struct slog2_writer *writer);

const char *slog2_writer_error(const struct slog2_writer *writer);

/* A category must be defined before its first use. Until the end it may be defined again, with all
 * but its topology changed. Those that are never used are left out. */
bool slog2_define(struct slog2_writer *writer, const struct slog2_definition *category);

/* At any time. An "Identity Map" of all lines comes last, unless one of that title is given. */
bool slog2_add_map(struct slog2_writer *writer, const struct slog2_map *map);

bool slog2_write(struct slog2_writer *writer, const struct slog2_primitive *primitive);
bool slog2_write_composite(struct slog2_writer *writer, const struct slog2_composite *composite);

/* The common cases of slog2_write, without info. */
bool slog2_write_event(struct slog2_writer *writer, int32_t category, int32_t line, double time);
bool slog2_write_state(struct slog2_writer *writer, int32_t category, int32_t line, double start,
                       double end);
bool slog2_write_arrow(struct slog2_writer *writer, int32_t category, struct slog2_vertex send,
                       struct slog2_vertex receive);

/* Whether any drawable so far has a vertex on the line. */
bool slog2_writer_has_line(const struct slog2_writer *writer, int32_t line);

/* Completes the file and puts it in place. Fails if no drawable was written. */
bool slog2_finish(struct slog2_writer *writer);

/* Of the finished file. */
const struct slog2_header *slog2_written_header(const struct slog2_writer *writer);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif

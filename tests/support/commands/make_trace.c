/* make_trace [--nodes] OUT.slog2 <TEXT
 *
 * Makes an SLOG2 file from lines of text, in any order of time. Times are seconds.
 *
 *     state LINE START END NAME [VALUE...]
 *     event LINE TIME NAME [VALUE...]
 *     arrow FROM_LINE TO_LINE SENT RECEIVED NAME [VALUE...]
 *     composite NAME [VALUE...]          the drawables up to "end" are its members
 *     end
 *     category state|event|arrow NAME RRGGBB [FORMAT]
 *     map TITLE LABEL...                 "Identity Map" is always added last
 *     line LINE NUMBER...                a line of the latest map: a number for each label
 *     connect                            the latest map draws a composite as one state
 *     fanout N                           2 unless given
 *     leaf BYTES                         65536
 *     revision N                         6, for SLOG 2.0.6
 *     # a comment
 *
 * A NAME needs no category line unless it has a FORMAT, such as "tag=%d, file=%s", whose values
 * the VALUEs are. Quotes make one word of several, and \xNN is any byte but 0.
 *
 * --nodes prints DEPTH POSITION START END OFFSET SIZE for each node, the leaves first. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/trace_builder.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MOST_WORDS = 64, MOST_MEMBERS = 64, MOST_INFO = 32767 };

struct script {
    struct builder builder;
    long line_number;
    char *words[MOST_WORDS];
    size_t word_count, words_taken;

    /* An open composite and then its members; the first free slot serves any other drawable. */
    struct built_primitive parts[1 + MOST_MEMBERS + 1];
    uint8_t infos[1 + MOST_MEMBERS + 1][MOST_INFO];
    size_t part_count;
};

static void expect(const struct script *s, bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "make_trace: line %ld: expected %s\n", s->line_number, what);
    exit(EXIT_FAILURE);
}

/* Words */

/* Unquotes the word at `at` in place, and returns what follows it. */
static char *unquote(char *at)
{
    char *out = at;
    for (bool quoted = false; *at != '\0' && (quoted || !isspace((uint8_t)*at)); at++) {
        if (*at == '"') {
            quoted = !quoted;
        } else if (strncmp(at, "\\x", 2) == 0 && strspn(at + 2, "0123456789abcdefABCDEF") >= 2) {
            *out++ = (char)strtol((char[]){at[2], at[3], '\0'}, NULL, 16);
            at += 3;
        } else {
            *out++ = *at;
        }
    }
    at += *at != '\0';
    *out = '\0';
    return at;
}

static void split(struct script *s, char *line)
{
    s->word_count = s->words_taken = 0;
    while (*(line += strspn(line, " \t\r\n")) != '\0' && *line != '#') {
        expect(s, s->word_count < MOST_WORDS, "fewer words");
        s->words[s->word_count++] = line;
        line = unquote(line);
    }
}

static bool has_word(const struct script *s)
{
    return s->words_taken < s->word_count;
}

static const char *take_word(struct script *s)
{
    expect(s, has_word(s), "more words");
    return s->words[s->words_taken++];
}

static int64_t take_integer(struct script *s, int base)
{
    char *end;
    int64_t value = (int64_t)strtoull(take_word(s), &end, base);
    expect(s, *end == '\0', "an integer");
    return value;
}

static int32_t take_int(struct script *s)
{
    return (int32_t)take_integer(s, 10);
}

static double take_real(struct script *s)
{
    char *end;
    double value = strtod(take_word(s), &end);
    expect(s, *end == '\0', "a number");
    return value;
}

/* Info values */

static size_t pack(uint8_t *out, size_t width, int64_t value)
{
    for (size_t i = 0; i < width; i++)
        out[i] = (uint8_t)((uint64_t)value >> (8 * (width - 1 - i)));
    return width;
}

static size_t pack_value(struct script *s, char specifier, uint8_t *out)
{
    switch (specifier) {
    case 's': {
        const char *text = take_word(s);
        size_t size = strlen(text);
        memcpy(out + 2, text, size + 1);
        return pack(out, 2, (int64_t)size) + size;
    }
    case 'e':
        return pack(out, 4,
                    (union {
                        float real;
                        int32_t bits;
                    }){(float)take_real(s)}
                        .bits);
    case 'E':
        return pack(out, 8,
                    (union {
                        double real;
                        int64_t bits;
                    }){take_real(s)}
                        .bits);
    case 'x':
    case 'X':
        return pack(out, specifier == 'x' ? 4 : 8, take_integer(s, 16));
    case 'h':
        return pack(out, 2, take_integer(s, 10));
    default:
        return pack(out, specifier == 'l' ? 8 : 4, take_integer(s, 10));
    }
}

static size_t pack_values(struct script *s, const char *format, uint8_t *info)
{
    size_t size = 0;
    for (const char *at = strchr(format, '%'); at && has_word(s); at = strchr(at + 1, '%')) {
        expect(s, size + 8 + strlen(s->words[s->words_taken]) < MOST_INFO, "shorter values");
        size += pack_value(s, at[1], info + size);
    }
    return size;
}

/* Statements */

static const struct built_category *take_category(struct script *s, enum built_topology topology)
{
    static const uint32_t colors[] = {0x228b22, 0xff4500, 0x4169e1, 0xffd700, 0xa020f0, 0x00ced1};
    struct builder *b = &s->builder;
    const char *name = take_word(s);
    for (size_t i = 0; i < b->category_count; i++)
        if (b->categories[i].topology == topology && strcmp(b->categories[i].name, name) == 0)
            return &b->categories[i];
    builder_category(b, name, topology, colors[b->category_count % COUNT(colors)], "");
    return &b->categories[b->category_count - 1];
}

static struct built_primitive take_part(struct script *s, enum built_topology topology,
                                        struct built_primitive part)
{
    const struct built_category *category = take_category(s, topology);
    part.category = category->index;
    part.info = s->infos[s->part_count];
    part.info_size = pack_values(s, category->format, s->infos[s->part_count]);
    return part;
}

static void add(struct script *s, enum built_topology topology, struct built_primitive shape)
{
    struct built_primitive primitive = take_part(s, topology, shape);
    expect(s, s->part_count <= MOST_MEMBERS, "fewer members");
    if (s->part_count > 0)
        s->parts[s->part_count++] = primitive;
    else
        builder_add(&s->builder, primitive);
}

static void read_state(struct script *s)
{
    int32_t line = take_int(s);
    double start = take_real(s);
    add(s, BUILT_STATE, built_state(0, line, start, take_real(s)));
}

static void read_event(struct script *s)
{
    int32_t line = take_int(s);
    add(s, BUILT_EVENT, built_event(0, line, take_real(s)));
}

static void read_arrow(struct script *s)
{
    int32_t from = take_int(s);
    int32_t to = take_int(s);
    double sent = take_real(s);
    add(s, BUILT_ARROW, built_arrow(0, from, to, sent, take_real(s)));
}

static void read_composite(struct script *s)
{
    expect(s, s->part_count == 0, "\"end\" before another composite");
    s->parts[0] = take_part(s, BUILT_STATE, (struct built_primitive){0});
    s->part_count = 1;
}

static void read_end(struct script *s)
{
    expect(s, s->part_count > 1, "a composite and its members before \"end\"");
    builder_add_composite(&s->builder, s->parts[0], s->parts + 1, s->part_count - 1);
    s->part_count = 0;
}

static void read_category(struct script *s)
{
    static const char *const topologies[] = {"event", "state", "arrow"};
    const char *word = take_word(s);
    size_t topology = 0;
    while (topology < COUNT(topologies) && strcmp(word, topologies[topology]) != 0)
        topology++;
    expect(s, topology < COUNT(topologies), "state, event or arrow");
    const char *name = take_word(s);
    uint32_t rgb = (uint32_t)take_integer(s, 16);
    builder_category(&s->builder, name, (enum built_topology)topology, rgb,
                     has_word(s) ? take_word(s) : "");
}

static void read_map(struct script *s)
{
    const char *title = take_word(s);
    builder_map(&s->builder, title, (const char *const *)s->words + 2, s->word_count - 2);
    s->words_taken = s->word_count;
}

static struct built_map *latest_map(const struct script *s)
{
    expect(s, s->builder.map_count > 0, "a map first");
    return &s->builder.maps[s->builder.map_count - 1];
}

static void read_line(struct script *s)
{
    int32_t line = take_int(s);
    int32_t path[BUILT_MOST_COLUMNS];
    for (size_t i = 0; i < latest_map(s)->column_count; i++)
        path[i] = take_int(s);
    builder_map_line(&s->builder, line, path);
}

static void read_connect(struct script *s)
{
    latest_map(s)->connects_composites = true;
}

static void read_fanout(struct script *s)
{
    s->builder.children_per_node = take_int(s);
}

static void read_leaf(struct script *s)
{
    s->builder.leaf_size = take_int(s);
}

static void read_revision(struct script *s)
{
    s->builder.revision = take_int(s);
}

static void read_statement(struct script *s)
{
    static const struct {
        const char *keyword;
        void (*read)(struct script *s);
    } statements[] = {
        {"state", read_state},   {"event", read_event},         {"arrow", read_arrow},
        {"end", read_end},       {"composite", read_composite}, {"category", read_category},
        {"map", read_map},       {"line", read_line},           {"connect", read_connect},
        {"fanout", read_fanout}, {"leaf", read_leaf},           {"revision", read_revision},
    };
    const char *keyword = take_word(s);
    size_t i = 0;
    while (i < COUNT(statements) && strcmp(keyword, statements[i].keyword) != 0)
        i++;
    expect(s, i < COUNT(statements), "a known keyword");
    statements[i].read(s);
    expect(s, !has_word(s), "the end of the line");
}

static void read_script(struct script *s)
{
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) >= 0) {
        s->line_number++;
        split(s, line);
        if (has_word(s))
            read_statement(s);
    }
    free(line);
    expect(s, s->part_count == 0, "\"end\"");
}

int main(int argc, char **argv)
{
    bool list_nodes = argc == 3 && strcmp(argv[1], "--nodes") == 0;
    if (argc != 2 && !list_nodes) {
        fputs("usage: make_trace [--nodes] OUT.slog2 <TEXT\n", stderr);
        return 2;
    }
    static struct script script;
    script.builder = builder_new();
    read_script(&script);
    builder_write(&script.builder, argv[argc - 1]);
    for (size_t i = 0; list_nodes && i < script.builder.node_count; i++) {
        const struct built_node *node = &script.builder.nodes[i];
        printf("%d %" PRId32 " %.17g %.17g %" PRId64 " %" PRId32 "\n", node->depth, node->position,
               node->start, node->end, node->offset, node->size);
    }
    builder_free(&script.builder);
    return 0;
}

/* The ASCII text log of MPE's textlogTOslog2; see textlog(5). It has one item on a line:
 *
 *     Category[ index=0 name=message topo=Arrow color=(255,255,255,255,true) width=3 <tag=%d> ]
 *     Primitive[ TimeBBox(0.5,0.75) Category=0 (0.5, 0) (0.75, 1) <7> ]
 *
 * and likewise Composite and YCoordMap. Other lines are skipped, and counted unless they are blank
 * or start with "#". Line ends, blanks, a byte-order mark and the case of keywords do not matter.
 * Unlike in MPE, the vertices count and not the box, any order of time will do, and a malformed
 * item is an error that names its line. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "convert/textlog/items.h"
#include "convert/textlog/lines.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const struct item {
    const char *word;
    bool (*read)(struct assembler *assembler, struct scanner *s);
} items[] = {
    {"Primitive", read_primitive_item},
    {"Composite", read_composite_item},
    {"Category", read_category_item},
    {"YCoordMap", read_map_item},
};

/* On any line, since logs are joined with cat. */
static void skip_mark(struct scanner *s)
{
    scan_if(s, BYTE_ORDER_MARK);
}

static const struct item *scan_item_word(struct scanner *s)
{
    for (size_t i = 0; i < COUNT_OF(items); i++)
        if (scan_if(s, items[i].word))
            return &items[i];
    return NULL;
}

/* Prose may start with such a word too. An item that lost its "[" shows by a "=" and a "]". */
static bool is_item(const struct scanner *s)
{
    struct scanner ahead = *s;
    return scan_if(&ahead, "[") || (strchr(s->at, '=') && strchr(s->at, ']'));
}

static bool lacks_members(struct assembler *assembler)
{
    assembler->place = assembler->composite.place;
    return error_set(
        &assembler->conversion->error,
        "the composite says NumPrimes=%zu, but the Primitive lines after it number %zu",
        assembler->member_count + assembler->members_missing, assembler->member_count);
}

static bool read_line(struct assembler *assembler, struct scanner s)
{
    skip_mark(&s);
    if (scan_is_done(&s) || scan_if(&s, "#"))
        return true;
    const struct item *item = scan_item_word(&s);
    if (!item || !is_item(&s)) {
        remark(&assembler->conversion->remarks, "Skipped lines that hold no item", 1);
        return true;
    }
    if (assembler->members_missing > 0 && item->read != read_primitive_item)
        return lacks_members(assembler);
    scan_expect(&s, "[");
    return item->read(assembler, &s);
}

static bool read_lines(struct assembler *assembler, struct text_lines *lines)
{
    struct conversion *conversion = assembler->conversion;
    for (char *line;;) {
        bool is_read = text_lines_next(lines, &line, &conversion->error);
        assembler->place = lines->number;
        if (!is_read || !line)
            return is_read && (assembler->members_missing == 0 || lacks_members(assembler));
        if (!read_line(assembler, (struct scanner){.at = line, .err = &conversion->error}))
            return false;
        if (lines->number % RECORDS_PER_PROGRESS == 0)
            progress_show(&conversion->progress, (double)lines->offset / (double)lines->file.size);
    }
}

bool convert_text_log(struct conversion *conversion, const char *path)
{
    struct text_lines lines;
    if (!text_lines_open(&lines, path, &conversion->error))
        return error_prefix(&conversion->error, "%s", path);
    struct assembler assembler = {.conversion = conversion, .source = path, .unit = "line"};
    conversion->assembler = &assembler;
    bool done = read_lines(&assembler, &lines) || assembler_failed(&assembler);
    conversion->input_bytes += lines.offset;
    assembler_free(&assembler);
    text_lines_close(&lines);
    return done;
}

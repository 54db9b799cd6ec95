/* The ASCII text log of MPE's textlogTOslog2; see textlog(5). It has one item on a line:
 *
 *     Category[ index=0 name=message topo=Arrow color=(255,255,255,255,true) width=3 <tag=%d> ]
 *     Primitive[ TimeBBox(0.5,0.75) Category=0 (0.5, 0) (0.75, 1) <7> ]
 *
 * and likewise Composite and YCoordMap. Other lines are skipped, and counted unless they are blank
 * or start with "#". Line ends, blanks, a byte-order mark and the case of keywords do not matter.
 * Unlike in MPE, the vertices count and not the box, any order of time will do, a malformed item is
 * an error that names its line, and the only limits are SLOG2's own. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/input_file.h"
#include "common/memory.h"
#include "convert/textlog/items.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { LINES_PER_PROGRESS = 4096 };

static const struct item {
    const char *word;
    bool (*read)(struct draft *draft, struct scanner *s);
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

bool is_text_log(const uint8_t *start, size_t size)
{
    char *text = must_allocate(size + 1, 1);
    memcpy(text, start, size);
    bool found = false;
    for (char *rest = text; rest && !found;) {
        struct scanner s = {.at = strsep(&rest, "\r\n")};
        skip_mark(&s);
        found = scan_item_word(&s) && scan_if(&s, "[");
    }
    free(text);
    return found;
}

static bool lacks_members(struct draft *draft)
{
    draft->place = draft->composite.place;
    return error_set(
        &draft->conversion->error,
        "the composite says NumPrimes=%zu, but the Primitive lines after it number %zu",
        draft->member_count + draft->members_missing, draft->member_count);
}

static bool read_line(struct draft *draft, struct scanner s)
{
    skip_mark(&s);
    if (scan_is_done(&s) || scan_if(&s, "#"))
        return true;
    const struct item *item = scan_item_word(&s);
    if (!item || !is_item(&s)) {
        remark(&draft->conversion->remarks, "Skipped lines that hold no item", 1);
        return true;
    }
    if (draft->members_missing > 0 && item->read != read_primitive_item)
        return lacks_members(draft);
    scan_expect(&s, "[");
    return item->read(draft, &s);
}

/* `text` runs up to a line feed. Carriage returns within it end lines too. */
static bool read_text(struct draft *draft, char *text, size_t size)
{
    struct error *err = &draft->conversion->error;
    if (memchr(text, '\0', size)) {
        draft->place++;
        return error_set(err, "holds a NUL byte, so it is no text; write the log again");
    }
    while (size > 0 && (text[size - 1] == '\n' || text[size - 1] == '\r'))
        text[--size] = '\0';
    while (text) {
        draft->place++;
        if (!read_line(draft, (struct scanner){.at = strsep(&text, "\r"), .err = err}))
            return false;
    }
    return true;
}

static bool read_stream(struct draft *draft, FILE *stream, int64_t file_size)
{
    struct conversion *conversion = draft->conversion;
    char *text = NULL;
    size_t room = 0;
    int64_t offset = 0;
    bool sound = true;
    for (ssize_t size; sound && (size = getline(&text, &room, stream)) > 0; offset += size) {
        sound = read_text(draft, text, (size_t)size);
        if (draft->place % LINES_PER_PROGRESS == 0)
            progress_show(&conversion->progress, (double)offset / (double)file_size);
    }
    if (sound && !feof(stream))
        sound = error_set(&conversion->error, "cannot read on: %s", strerror(errno));
    free(text);
    conversion->input_bytes += offset;
    return sound && (draft->members_missing == 0 || lacks_members(draft));
}

bool convert_text_log(struct conversion *conversion, const char *path)
{
    struct input_file file;
    if (!input_file_open(&file, path, &conversion->error))
        return error_prefix(&conversion->error, "%s", path);
    FILE *stream = fdopen(file.descriptor, "r");
    if (!stream)
        out_of_memory();
    struct draft draft = {.conversion = conversion, .source = path, .unit = "line"};
    bool done = read_stream(&draft, stream, file.size) || draft_failed(&draft);
    draft_free(&draft);
    fclose(stream);
    return done;
}

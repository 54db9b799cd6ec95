/* The four items of a text log. Each function reads what follows the item's word and its "[". */
#ifndef CONVERT_TEXTLOG_ITEMS_H
#define CONVERT_TEXTLOG_ITEMS_H

#include <string.h>

#include "convert/assembler.h"
#include "convert/textlog/scanner.h"

bool read_category_item(struct assembler *assembler, struct scanner *s);
bool read_map_item(struct assembler *assembler, struct scanner *s);
bool read_primitive_item(struct assembler *assembler, struct scanner *s);
bool read_composite_item(struct assembler *assembler, struct scanner *s);

/* Whether all went well, and "]" comes next. A comment may follow it, but no second item. */
static inline bool item_ends(struct scanner *s)
{
    scan_expect(s, "]");
    if (strchr(s->at, '[') && !scan_if(s, "#"))
        scan_refuse(s, "the end of the line");
    return !s->failed;
}

#endif

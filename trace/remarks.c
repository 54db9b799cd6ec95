#include "trace/remarks.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

void remark(struct remarks *remarks, const char *text, int64_t count)
{
    for (size_t i = 0; i < remarks->count; i++)
        if (strcmp(remarks->items[i].text, text) == 0) {
            remarks->items[i].count += count;
            return;
        }
    if (count > 0)
        must_append(remarks->items, remarks->count, remarks->room) =
            (struct remark){must_copy_text(text), count};
}

void remarks_free(struct remarks *remarks)
{
    for (size_t i = 0; i < remarks->count; i++)
        free(remarks->items[i].text);
    free(remarks->items);
    *remarks = (struct remarks){0};
}

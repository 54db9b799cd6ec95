#include "trace/remarks.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static struct remark *find(const struct remarks *remarks, const char *text)
{
    for (size_t i = 0; i < remarks->count; i++)
        if (strcmp(remarks->items[i].text, text) == 0)
            return &remarks->items[i];
    return NULL;
}

void remark(struct remarks *remarks, const char *text, int64_t count)
{
    struct remark *known = find(remarks, text);
    if (known)
        known->count += count;
    else if (count > 0)
        must_append(remarks->items, remarks->count, remarks->room) =
            (struct remark){must_copy_text(text), count};
}

bool remarks_have(const struct remarks *remarks, const char *text)
{
    return find(remarks, text) != NULL;
}

void remarks_free(struct remarks *remarks)
{
    for (size_t i = 0; i < remarks->count; i++)
        free(remarks->items[i].text);
    free(remarks->items);
    *remarks = (struct remarks){0};
}

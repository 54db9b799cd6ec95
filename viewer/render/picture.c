#include "viewer/render/picture.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

const char *const cell_mode_names[CELL_MODES + 1] = {"mix", "dominant", "outer", "rare", NULL};
const char *const coloring_names[COLORINGS + 1] = {"category", "class", "waiting", "duration",
                                                   NULL};

struct picture picture_copy(const struct picture *picture)
{
    struct picture copy = *picture;
    if (picture->edits)
        copy.edits = must_copy(picture->edits, (size_t)picture->edit_count, sizeof *copy.edits);
    return copy;
}

void picture_free(struct picture *picture)
{
    free(picture->edits);
    *picture = (struct picture){0};
}

static bool edits_equal(const struct category_edit *a, const struct category_edit *b)
{
    return a->category == b->category && a->tagged == b->tagged && a->rgb == b->rgb &&
           strcmp(a->name, b->name) == 0;
}

bool pictures_equal(const struct picture *a, const struct picture *b)
{
    bool equal = a->cells == b->cells && a->depth == b->depth && a->coloring == b->coloring &&
                 a->shows_path == b->shows_path && strcmp(a->filter, b->filter) == 0 &&
                 a->edit_count == b->edit_count;
    for (int i = 0; equal && i < a->edit_count; i++)
        equal = edits_equal(&a->edits[i], &b->edits[i]);
    return equal;
}

static int compare_edit(const void *category, const void *edit)
{
    return *(const int *)category - ((const struct category_edit *)edit)->category;
}

struct category_edit picture_edit_of(const struct picture *picture, int category)
{
    const struct category_edit *found =
        picture->edit_count == 0 ? NULL
                                 : bsearch(&category, picture->edits, (size_t)picture->edit_count,
                                           sizeof *found, compare_edit);
    return found ? *found : (struct category_edit){.category = category, .rgb = NONE};
}

static bool changes_something(const struct category_edit *edit)
{
    return edit->tagged || edit->rgb != NONE || edit->name[0] != '\0';
}

void picture_set_edit(struct picture *picture, const struct category_edit *edit)
{
    struct category_edit *edits = must_allocate((size_t)picture->edit_count + 1, sizeof *edits);
    int count = 0;
    int old = 0;
    for (; old < picture->edit_count && picture->edits[old].category < edit->category; old++)
        edits[count++] = picture->edits[old];
    if (changes_something(edit))
        edits[count++] = *edit;
    for (; old < picture->edit_count; old++)
        if (picture->edits[old].category != edit->category)
            edits[count++] = picture->edits[old];
    free(picture->edits);
    picture->edits = edits;
    picture->edit_count = count;
}

bool picture_show_all(struct picture *picture)
{
    bool was_cut = picture->cells == CELLS_OUTER && picture->depth > 0;
    bool was_filtered = picture->filter[0] != '\0';
    picture->filter[0] = '\0';
    picture->depth = 0;
    if (was_cut)
        picture->cells = CELLS_MIX;
    return was_cut || was_filtered;
}

bool picture_is_tagged(const struct picture *picture, int category)
{
    return picture_edit_of(picture, category).tagged;
}

int picture_tagged_count(const struct picture *picture)
{
    int count = 0;
    for (int i = 0; i < picture->edit_count; i++)
        count += picture->edits[i].tagged;
    return count;
}

void picture_clear_tags(struct picture *picture)
{
    int kept = 0;
    for (int i = 0; i < picture->edit_count; i++) {
        picture->edits[i].tagged = false;
        if (changes_something(&picture->edits[i]))
            picture->edits[kept++] = picture->edits[i];
    }
    picture->edit_count = kept;
}

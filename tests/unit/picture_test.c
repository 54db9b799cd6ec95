/* A picture's edits and its commands, and inclusive time in previews. */
#include <math.h>
#include <stdlib.h>

#include "tests/support/unit.h"
#include "viewer/analysis/outer.h"
#include "viewer/render/picture.h"

TEST(edits_that_are_taken_back_leave_the_default)
{
    struct picture picture = {0};
    picture_set_edit(&picture, &(struct category_edit){7, true, NONE, ""});
    picture_set_edit(&picture, &(struct category_edit){2, true, 0xff0000, ""});
    struct picture copy = picture_copy(&picture);
    assert_true(pictures_equal(&picture, &copy));
    assert_int_equal(picture_tagged_count(&picture), 2);
    assert_true(picture_is_tagged(&picture, 7) && !picture_is_tagged(&picture, 3));

    picture_clear_tags(&picture);
    assert_int_equal(picture_edit_of(&picture, 2).rgb, 0xff0000);
    picture_set_edit(&picture, &(struct category_edit){2, false, NONE, ""});
    assert_true(pictures_equal(&picture, &(struct picture){0}));
    assert_false(pictures_equal(&picture, &copy));
    picture_free(&picture);
    picture_free(&copy);
}

TEST(commands_quote_names_and_stay_one_to_a_line)
{
    char odd[] = "a[1] \"*\"\nquit";
    char plain[] = "solve";
    struct category categories[] = {{.own_name = odd}, {.own_name = plain}};
    struct trace trace = {.categories = categories, .category_count = 2};
    struct picture picture = {CELLS_RARE, 2, COLORING_CLASS, true, .filter = "dur>1ms"};
    picture_set_edit(&picture, &(struct category_edit){1, false, 0x00ff80, "the solver"});
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    require(out, "out of memory");
    picture_write_commands(&picture, &trace, (bool[]){true, false}, out);
    fclose(out);
    assert_string_equal(text, "depth 2\ncells rare\ncoloring class\n"
                              "hide \"a\\[1] \\\"\\*\\\"?quit\"\n"
                              "color \"solve\" #00ff80\nrename \"solve\" \"the solver\"\n"
                              "only dur>1ms\nshow-path\n");
    free(text);
    picture_free(&picture);
}

enum { STEP, HALO, WORK, WAIT, PARTS };

/* A step holds work and halo, and halo holds wait. */
static void check_outer(int hidden, int levels, const float want[PARTS])
{
    struct preview_part parts[PARTS] = {
        [STEP] = {.share = 0.1F, .nested = 0.8F},
        [HALO] = {.share = 0.1F, .nested = 0.4F},
        [WORK] = {.share = 0.3F},
        [WAIT] = {.share = 0.4F},
    };
    for (int i = 0; i < PARTS; i++)
        parts[i].visible = i != hidden;
    outer_shares(parts, PARTS, 0.9, levels);
    for (int i = 0; i < PARTS; i++)
        require(fabsf(parts[i].outer - want[i]) < 1e-4F, "%d levels, part %d: %g, not %g", levels,
                i, (double)parts[i].outer, (double)want[i]);
}

TEST(a_preview_is_peeled_from_the_outside)
{
    check_outer(NONE, 0, (float[]){0, 0, 0, 0});
    check_outer(NONE, 1, (float[]){0.9F, 0, 0, 0});
    check_outer(NONE, 3, (float[]){0.1F, 0.1F, 0.3F, 0.4F});
    check_outer(NONE, 9, (float[]){0.1F, 0.1F, 0.3F, 0.4F});
    /* Nothing tells which of the two leaves is in the halo. */
    check_outer(NONE, 2, (float[]){0.1F, 0.5F, 0.3F * 3 / 7, 0.4F * 3 / 7});
}

TEST(a_hidden_parent_gives_its_level_to_its_children)
{
    check_outer(STEP, 2, (float[]){0, 0.1F, 0.3F, 0.4F});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_that_are_taken_back_leave_the_default),
        cmocka_unit_test(commands_quote_names_and_stay_one_to_a_line),
        cmocka_unit_test(a_preview_is_peeled_from_the_outside),
        cmocka_unit_test(a_hidden_parent_gives_its_level_to_its_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <string.h>

#include "common/memory.h"
#include "tests/support/unit.h"
#include "viewer/render/strokes.h"

enum { WIDE = 0x4e2d };

/* A terminal that takes strokes. Like a real one, it blanks what is left of a wide character. */
struct screen {
    struct grid grid;
    enum erasing erasing;
    struct style pen;
    int strokes, pens;
};

static void take(void *context, const struct stroke *stroke)
{
    struct screen *screen = context;
    struct style style = stroke->glyph.style;
    screen->pens += screen->strokes++ == 0 || !same_style(style, screen->pen);
    screen->pen = style;
    assert_non_null(
        grid_at(&screen->grid, stroke->x + stroke->erased - (stroke->erased > 0), stroke->y));
    if (stroke->erased > 0) {
        assert_true(screen->erasing >=
                    (style.paper == COLOR_DEFAULT ? ERASES_TO_DEFAULT : ERASES_TO_ANY));
        grid_fill(&screen->grid, (struct rect){stroke->x, stroke->y, stroke->erased, 1}, ' ',
                  (struct style){COLOR_DEFAULT, style.paper, 0});
        return;
    }
    grid_put(&screen->grid, stroke->x, stroke->y, stroke->glyph.code, style);
    if (stroke->glyph.code == WIDE)
        grid_put(&screen->grid, stroke->x + 1, stroke->y, 0, style);
    grid_at(&screen->grid, stroke->x, stroke->y)->accent = stroke->glyph.accent;
}

static void show(struct screen *screen, const struct grid *wanted)
{
    struct grid shown = {0};
    int cells = wanted->width * wanted->height;
    grid_reset(&shown, wanted->width, wanted->height, false);
    memcpy(shown.glyphs, screen->grid.glyphs, (size_t)cells * sizeof *shown.glyphs);
    screen->strokes = screen->pens = 0;
    plan_strokes(&shown, wanted, screen->erasing, take, screen);
    for (int i = 0; i < cells; i++)
        require(look_alike(screen->grid.glyphs[i], wanted->glyphs[i]), "cell %d is wrong", i);
    grid_free(&shown);
}

static void scribble(struct grid *grid, uint64_t *seed)
{
    static const uint32_t codes[] = {' ', ' ', ' ', 'a', 0x2584, WIDE};
    static const unsigned attributes[] = {0, 0, 0, BOLD, REVERSE, UNDERLINE};
    uint32_t code = codes[random_below(seed, COUNT_OF(codes))];
    struct style style = {.ink = (int32_t)random_below(seed, 3) - 1};
    style.paper = (int32_t)random_below(seed, 3) - 1;
    style.attributes = attributes[random_below(seed, COUNT_OF(attributes))];
    int x = (int)random_below(seed, (uint32_t)grid->width - 1);
    int y = (int)random_below(seed, (uint32_t)grid->height);
    int length = code == WIDE || random_below(seed, 2) ? 1 : 1 + (int)random_below(seed, 20);
    grid_fill(grid, (struct rect){x, y, length, 1}, code, style);
    if (code == WIDE)
        grid_put(grid, x + 1, y, 0, style);
    else if (code == 'a' && random_below(seed, 4) == 0)
        grid_at(grid, x, y)->accent = 0x301;
}

TEST(any_grid_becomes_any_other)
{
    uint64_t seed = 1;
    for (enum erasing erasing = ERASES_NOTHING; erasing <= ERASES_TO_ANY; erasing++) {
        struct screen screen = {.erasing = erasing};
        struct grid wanted = {0};
        grid_reset(&screen.grid, 40, 6, false);
        grid_reset(&wanted, 40, 6, false);
        for (int round = 0; round < 2000; round++) {
            for (uint32_t left = random_below(&seed, 60); left > 0; left--)
                scribble(&wanted, &seed);
            show(&screen, &wanted);
        }
        show(&screen, &wanted);
        assert_int_equal(screen.strokes, 0);
        grid_free(&wanted);
        grid_free(&screen.grid);
    }
}

TEST(each_style_is_taken_up_once_and_a_bar_is_one_stroke)
{
    struct screen screen = {.erasing = ERASES_TO_ANY};
    struct grid wanted = {0};
    grid_reset(&screen.grid, 30, 10, false);
    grid_reset(&wanted, 30, 10, false);
    for (int i = 0; i < 300; i++)
        grid_put(&wanted, i % 30, i / 30, 0x2584, (struct style){i % 7, 9, 0});
    show(&screen, &wanted);
    assert_int_equal(screen.pens, 7);

    grid_fill(&wanted, (struct rect){2, 3, 25, 1}, ' ', (struct style){COLOR_DEFAULT, 4, 0});
    show(&screen, &wanted);
    assert_int_equal(screen.strokes, 1);
    grid_free(&wanted);
    grid_free(&screen.grid);
}

TEST(blanks_are_drawn_with_the_text_beside_them)
{
    struct screen screen = {.erasing = ERASES_TO_ANY};
    struct grid wanted = {0};
    grid_reset(&screen.grid, 30, 1, false);
    grid_reset(&wanted, 30, 1, false);
    grid_fill(&wanted, (struct rect){2, 0, 8, 1}, ' ', (struct style){COLOR_DEFAULT, 4, 0});
    grid_put(&wanted, 5, 0, 'a', (struct style){7, 4, BOLD});
    show(&screen, &wanted);
    assert_int_equal(screen.pens, 1);
    grid_free(&wanted);
    grid_free(&screen.grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_grid_becomes_any_other),
        cmocka_unit_test(each_style_is_taken_up_once_and_a_bar_is_one_stroke),
        cmocka_unit_test(blanks_are_drawn_with_the_text_beside_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

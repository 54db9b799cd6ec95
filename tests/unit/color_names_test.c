#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/color_names.h"
#include "tests/support/unit.h"
#include "trace/mpe_states.h"

static uint32_t rgb_of(const char *name)
{
    uint32_t rgb;
    require(color_named(name, &rgb), "no colour '%s'", name);
    return rgb;
}

TEST(names_in_any_spelling)
{
    assert_int_equal(rgb_of("OrangeRed"), 0xff4500);
    assert_int_equal(rgb_of(" orange RED"), 0xff4500);
    assert_int_equal(rgb_of("DarkOliveGreen2"), 0xbcee68);
    assert_int_equal(rgb_of("seagreen:gray3"), 0x2e8b57);
    assert_int_equal(rgb_of("light_grey"), 0xd3d3d3);
    assert_int_equal(rgb_of("grey40"), 0x666666);
    assert_int_equal(rgb_of("gray"), 0xc0c0c0);
}

TEST(what_is_no_colour)
{
    uint32_t rgb;
    const char *const names[] = {"",        "7",
                                 ":red",    "red0",
                                 "red5",    "white1",
                                 "gray101", "red99999999999999999999",
                                 "r\351d",  "MPE_CHOOSE_COLOR_and_a_name_beyond_any_length",
                                 NULL};
    for (const char *const *name = names; *name; name++)
        require(!color_named(*name, &rgb), "'%s' is a colour", *name);
}

TEST(every_name_of_x11)
{
    FILE *table = fopen("/usr/share/X11/rgb.txt", "r");
    if (!table)
        skip_because("needs X11's rgb.txt");
    int differences = 0;
    int count = 0;
    for (char line[128]; fgets(line, sizeof line, table);) {
        char *name = line;
        uint32_t expected = 0;
        for (int i = 0; i < 3; i++)
            expected = expected << 8 | (uint32_t)strtoul(name, &name, 10);
        name += strspn(name, " \t");
        name[strcspn(name, "\n")] = '\0';
        if (line[0] == '!' || strstr(name, "Debian"))
            continue;
        count++;
        differences += rgb_of(name) != expected;
    }
    fclose(table);
    assert_true(count > 700);
    assert_int_equal(differences, 4); /* gray, grey, LightGreen and light green */
}

TEST(default_colours_differ_until_they_repeat)
{
    assert_int_equal(default_color(0), 0x0033ff);
    assert_int_equal(default_color(1), 0x9933ff);
    for (uint32_t turn = 1; turn < 107; turn++)
        assert_int_not_equal(default_color(turn), default_color(0));
    assert_int_equal(default_color(107), default_color(0));
}

TEST(standard_states_have_known_colours)
{
    struct mpe_definition start;
    struct mpe_definition end;
    int count = 0;
    for (int32_t event = 0; event < 2 * MPE_STATE_COUNT; event += 2)
        if (mpe_definition_of(event, &start)) {
            assert_true(mpe_definition_of(event + 1, &end));
            assert_string_equal(start.name, end.name);
            rgb_of(start.color);
            count++;
        }
    assert_true(count > 200);
    assert_true(mpe_definition_of(175, &end));
    assert_string_equal(end.name, "MPI_Test");
    assert_false(mpe_definition_of(-1, &end));
    assert_false(mpe_definition_of(600, &end));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_in_any_spelling),
        cmocka_unit_test(what_is_no_colour),
        cmocka_unit_test(every_name_of_x11),
        cmocka_unit_test(default_colours_differ_until_they_repeat),
        cmocka_unit_test(standard_states_have_known_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The CSV and JSON writers, and the tables that are written through them. */
#include <math.h>

#include "common/rows.h"
#include "tests/support/unit.h"

static struct output out;

static void assert_wrote(const char *expected)
{
    output_char(&out, '\0');
    assert_string_equal(out.text, expected);
    output_close(&out);
}

static void assert_csv(const char *text, const char *expected)
{
    csv_text(&(struct csv){.out = &out}, text);
    assert_wrote(expected);
}

static void assert_json(const char *text, const char *expected)
{
    json_text(&(struct json){.out = &out}, text);
    assert_wrote(expected);
}

TEST(csv_quotes_only_what_needs_it)
{
    assert_csv("MPI_Send é", "MPI_Send é");
    assert_csv("f(a, b)", "\"f(a, b)\"");
    assert_csv("\"a\"\"", "\"\"\"a\"\"\"\"\"");
    assert_csv("a;=1", "\"a;=1\"");
    assert_csv("a\r\n\xff", "a\\x0d\\x0a\\xff");
}

TEST(csv_text_is_never_a_formula)
{
    assert_csv("=1+1", "'=1+1");
    assert_csv("+1", "'+1");
    assert_csv(" -1", "' -1");
    assert_csv("@SUM(1,2)", "\"'@SUM(1,2)\"");
    assert_csv("\t=1", "\\x09=1");
}

TEST(json_strings_are_printable_ascii)
{
    assert_json("a\"b\\c", "\"a\\\"b\\\\c\"");
    assert_json("\x1b\n\x7f", "\"\\u001b\\u000a\\u007f\"");
    assert_json("é🚀", "\"\\u00e9\\ud83d\\ude80\"");
    assert_json("\xe2\x82 \xed\xa0\x80", "\"\\ufffd\\ufffd \\ufffd\\ufffd\\ufffd\"");
}

static void write_table(enum rows_format format, int row_count)
{
    static const char *const columns[] = {"n", "x", "ratio", "on", "name", "list", "gap", NULL};
    struct rows rows;
    rows_begin(&rows, &out, format, &(struct rows_layout){"sample", 3, columns});
    for (int i = 0; i < row_count; i++) {
        rows_integer(&rows, -i);
        rows_double(&rows, i ? INFINITY : -5e-5);
        rows_float(&rows, i ? NAN : 0.1F);
        rows_boolean(&rows, i);
        rows_text(&rows, "a");
        struct json *list = rows_begin_list(&rows);
        if (i) {
            json_integer(list, 1);
            json_text(list, "b");
        }
        rows_end_list(&rows);
        rows_none(&rows);
    }
    rows_end(&rows);
}

TEST(a_table_as_csv)
{
    write_table(ROWS_CSV, 2);
    assert_wrote("n,x,ratio,on,name,list,gap\n"
                 "0,-0.00005,0.1,false,a,[],\n"
                 "-1,,,true,a,\"[1,\"\"b\"\"]\",\n");
}

TEST(a_table_as_json)
{
    write_table(ROWS_JSON, 2);
    assert_wrote("{\"schema\":3,\"table\":\"sample\",\"rows\":[\n"
                 "{\"n\":0,\"x\":-0.00005,\"ratio\":0.1,\"on\":false,\"name\":\"a\","
                 "\"list\":[],\"gap\":null},\n"
                 "{\"n\":-1,\"x\":null,\"ratio\":null,\"on\":true,\"name\":\"a\","
                 "\"list\":[1,\"b\"],\"gap\":null}\n"
                 "]}\n");
}

TEST(a_table_without_rows_is_still_whole)
{
    write_table(ROWS_JSON, 0);
    assert_wrote("{\"schema\":3,\"table\":\"sample\",\"rows\":[\n]}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(csv_quotes_only_what_needs_it),
        cmocka_unit_test(csv_text_is_never_a_formula),
        cmocka_unit_test(json_strings_are_printable_ascii),
        cmocka_unit_test(a_table_as_csv),
        cmocka_unit_test(a_table_as_json),
        cmocka_unit_test(a_table_without_rows_is_still_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* print_tables [TERMINAL DESCRIPTION]...: prints the C code of what tables.h declares. */
#include <locale.h>
#include <stdio.h>
#include <wchar.h>

enum { LAST_CHARACTER = 0x10ffff };

static void print_widths(void)
{
    puts("const struct width_run width_runs[] = {");
    for (wchar_t code = 0; code <= LAST_CHARACTER; code++)
        if (code == 0 || wcwidth(code) != wcwidth(code - 1))
            printf("    {%d, %d},\n", (int)code, wcwidth(code));
    puts("};\nconst size_t width_run_count = sizeof width_runs / sizeof *width_runs;");
}

int main(int argc, char **argv)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8")) {
        fputs("print_tables: this machine lacks the locale C.UTF-8\n", stderr);
        return 1;
    }
    puts("#include \"packaging/static/tables.h\"");
    print_widths();
    puts("const struct known_terminal known_terminals[] = {");
    for (int i = 1; i + 1 < argc; i += 2)
        printf("    {\"%s\", \"%s\"},\n", argv[i], argv[i + 1]);
    puts("    {NULL, NULL},\n};");
    return fflush(stdout) != 0;
}

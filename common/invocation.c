#include "common/invocation.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/spelling.h"

enum { OPERAND = 1 }; /* what getopt returns for one, if its letters start with "-" */

struct invocation invocation_of(const struct syntax *syntax, int argc, char **argv)
{
    return (struct invocation){
        .syntax = syntax, .count = argc, .words = argv, .operands = argv + 1};
}

static int next_word(struct invocation *call)
{
    const struct syntax *syntax = call->syntax;
    if (syntax->rule == PROGRAM_OPERANDS && call->operand_count > 0)
        return -1;
    char letters[32];
    snprintf(letters, sizeof letters, "-:%s", syntax->letters ? syntax->letters : "");
    return getopt_long_only(call->count, call->words, letters, syntax->options, NULL);
}

static int end_operands(struct invocation *call)
{
    while (optind < call->count)
        call->operands[call->operand_count++] = call->words[optind++];
    call->operands[call->operand_count] = NULL;
    return 0;
}

int invocation_next(struct invocation *call)
{
    for (;;) {
        char *word = call->words[optind];
        int option = next_word(call);
        if (option == '?' && !call->unknown)
            call->unknown = word;
        if (option == OPERAND || (option == '?' && call->syntax->rule == SOME_WORDS)) {
            if (call->words[optind] != word) /* else getopt is still inside it */
                call->operands[call->operand_count++] = word;
            continue;
        }
        switch (option) {
        case -1:
            return end_operands(call);
        case '?':
            return 0;
        case ':':
            call->lacks_value = word;
            return 0;
        case OPTION_HELP:
        case OPTION_VERSION:
            call->answer = option == OPTION_HELP ? call->syntax->print_help : command_print_version;
            return 0;
        default:
            call->value = optarg ? optarg : "";
            return option;
        }
    }
}

static bool point_to_help(struct error *err)
{
    struct error mistake = *err;
    return error_set(err, "%.900s; see %s --help", mistake.text, command_name());
}

bool invocation_refuse_unknown(const struct invocation *call, struct error *err)
{
    enum { SHORTEST_WORD = 4 }; /* any slip of the finger is near one of the short options */
    const char *name = call->unknown + strspn(call->unknown, "-");
    char typed[64];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(name, "="), name);
    struct nearest nearest = {0};
    for (const struct option *option = call->syntax->options; option->name; option++)
        if (strlen(option->name) >= SHORTEST_WORD)
            nearest_offer(&nearest, typed, option->name);
    if (nearest.name)
        return error_set(err, "%s is not an option; did you mean --%s?", call->unknown,
                         nearest.name);
    error_format(err, "%s is not an option", call->unknown);
    return point_to_help(err);
}

static bool check_operands(const struct invocation *call, struct error *err)
{
    const struct syntax *syntax = call->syntax;
    if (call->operand_count == 0)
        return error_set(err, "name a %s, as in: %s%s %s", syntax->operand,
                         syntax->rule == PROGRAM_OPERANDS ? "mpiexec -n 4 " : "", command_name(),
                         syntax->example);
    return call->operand_count == 1 || syntax->rule != ONE_OPERAND ||
           error_set(err, "name one %s, not %s and %s%s%s", syntax->operand, call->operands[0],
                     call->operands[1], syntax->for_several ? "; " : "",
                     syntax->for_several ? syntax->for_several : "");
}

bool invocation_check(const struct invocation *call, struct error *err)
{
    if (call->unknown && call->syntax->rule != SOME_WORDS)
        return invocation_refuse_unknown(call, err);
    if (call->lacks_value)
        error_format(err, "%s needs a value", call->lacks_value);
    else if (call->answer || check_operands(call, err))
        return true;
    return point_to_help(err);
}

static _Noreturn void end_refused(const struct error *err)
{
    command_report("%s", err->text);
    exit(EXIT_USAGE);
}

void invocation_settle(const struct invocation *call)
{
    struct error err;
    if (!invocation_check(call, &err))
        end_refused(&err);
    if (call->answer) {
        call->answer();
        exit(command_finish(EXIT_OK));
    }
}

void refuse_usage(const char *format, ...)
{
    struct error err;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err.text, sizeof err.text, format, arguments);
    va_end(arguments);
    point_to_help(&err);
    end_refused(&err);
}

/* tviewer: browses an SLOG2 trace or a log in the terminal, or prints a frame or a report of it. */
#include <locale.h>
#include <unistd.h>

#include "common/command.h"
#include "common/output_file.h"
#include "viewer/heap.h"
#include "viewer/log/source.h"
#include "viewer/outlets.h"

static int fail(const struct error *err)
{
    if (err->text[0] != '\0')
        command_report("%s", err->text);
    return EXIT_FAILED;
}

static int show_file(const struct options *options)
{
    struct error err = {""};
    struct source *source = source_open(options->path, &(struct conversion){0}, &err);
    if (!source)
        return fail(&err);
    output_files_guard();
    struct session session;
    int status = present(&session, &source->trace, options, &err) ? EXIT_OK : fail(&err);
    source = source_of(session.trace);
    session_free(&session);
    if (status == EXIT_OK && source->trace.damage.text[0] != '\0') {
        command_report("warning: %s", source->trace.damage.text);
        status = EXIT_FAILED;
    }
    source_close(source);
    return status;
}

static int run(struct options *options)
{
    if (options->outlet == OUTLET_SCREEN && !isatty(STDOUT_FILENO))
        options->outlet = OUTLET_FRAME;
    if (!options->answer)
        return show_file(options);
    options->answer();
    return EXIT_OK;
}

int main(int argc, char **argv)
{
    heap_prepare();
    /* Only the characters: numbers keep their decimal point. */
    setlocale(LC_CTYPE, "");
    struct error err;
    struct options options;
    int status = EXIT_USAGE;
    if (options_parse(&options, argc, argv, &err))
        status = run(&options);
    else
        command_report("%s", err.text);
    options_free(&options);
    return command_finish(status);
}

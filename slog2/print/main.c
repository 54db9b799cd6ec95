/* slog2print, and under that name slog2printrecur: an SLOG2 trace as text, CSV or JSON. */
#include "common/command.h"
#include "slog2/print/listings.h"
#include "slog2/print/record_text.h"

static void print_text(struct printer *printer)
{
    print_tables(printer);
    if (printer->options.listing == LISTING_DRAWABLES)
        print_drawables(printer);
    else if (printer->options.listing == LISTING_NODES)
        print_nodes(printer);
    else if (printer->options.listing == LISTING_WINDOW)
        print_window(printer);
    forget_category_texts(printer);
}

int main(int argc, char **argv)
{
    struct printer printer = {.options = options_parse(argc, argv), .out = {.stream = stdout}};
    char error[SLOG2_ERROR_SIZE];
    printer.file = slog2_open(printer.options.path, error);
    if (!printer.file) {
        command_report("%s", error);
        return EXIT_FAILED;
    }

    setvbuf(stdout, NULL, _IONBF, 0); /* printer.out is the buffer */
    printer.progress = progress_start_listing();
    if (printer.options.format == FORMAT_TEXT)
        print_text(&printer);
    else
        export_rows(&printer);
    progress_clear(&printer.progress);

    slog2_close(printer.file);
    output_close(&printer.info);
    output_close(&printer.out);
    return command_finish(printer.damaged ? EXIT_FAILED : EXIT_OK);
}

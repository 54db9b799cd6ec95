/* etl2otf: converts the ETL files of an MS-MPI job to OTF, each process those of its own nodes. */
#include "common/command.h"
#include "convert/etl2otf/conversion.h"
#include "sync/team/team.h"

static int run(const struct options *options, struct error *err)
{
    if (!options->answer)
        return convert_job(options, err) ? EXIT_OK : EXIT_FAILED;
    if (team_rank() == 0)
        options->answer();
    return EXIT_OK;
}

int main(int argc, char **argv)
{
    struct error err;
    if (!team_start(&err))
        return team_finish(EXIT_FAILED, &err);
    struct options options;
    bool understood = team_agree(options_parse(&options, argc, argv, &err), &err);
    int status = understood ? run(&options, &err) : EXIT_USAGE;
    options_free(&options);
    return team_finish(status, &err);
}

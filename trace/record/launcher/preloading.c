#include "trace/record/launcher/preloading.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/installation.h"
#include "common/memory.h"
#include "trace/record/preload/library_name.h"

/* An ELF program that names no loader. */
static bool is_static(const char *program)
{
    int file = open(program, O_RDONLY | O_CLOEXEC);
    ElfW(Ehdr) header;
    bool lacks_loader = file >= 0 && read(file, &header, sizeof header) == sizeof header &&
                        memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
    for (size_t i = 0; lacks_loader && i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        off_t at = (off_t)(header.e_phoff + i * header.e_phentsize);
        lacks_loader = pread(file, &segment, sizeof segment, at) == sizeof segment &&
                       segment.p_type != PT_INTERP;
    }
    if (file >= 0)
        close(file);
    return lacks_loader;
}

static void append_to_variable(const char *name, const char *item)
{
    const char *before = getenv(name);
    char *list = before && *before ? must_format("%s:%s", before, item) : must_copy_text(item);
    if (setenv(name, list, 1) != 0)
        out_of_memory();
    free(list);
}

static bool can_preload(const char *library, struct error *err)
{
    if (access(library, R_OK) != 0)
        return error_set(err, "%s: %s (link to mpilog rather than copy it)", library,
                         strerror(errno));
    if (strchr(library, ':'))
        return error_set(err, "%s: the loader takes no path with a colon (rename the folder)",
                         library);
    return true;
}

bool preload_recorder(const char *program, struct error *err)
{
    if (strchr(program, '/') && is_static(program))
        return error_set(err, "%s is linked statically; link it with a shared MPI to record it",
                         program);
    char *folder = installed_file("../lib");
    char *library = must_format("%s/" RECORDER_LIBRARY, folder);
    bool found = can_preload(library, err);
    /* LD_PRELOAD splits at spaces, and the search path does not. */
    bool has_space = strchr(folder, ' ') != NULL;
    if (found && has_space)
        append_to_variable("LD_LIBRARY_PATH", folder);
    if (found)
        append_to_variable("LD_PRELOAD", has_space ? RECORDER_LIBRARY : library);
    free(library);
    free(folder);
    return found;
}

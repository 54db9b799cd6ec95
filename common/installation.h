/* How the programs find each other, wherever they are moved and through whatever links they run. */
#ifndef COMMON_INSTALLATION_H
#define COMMON_INSTALLATION_H

/* The path of `name` from the folder of the running program's file. The caller frees it. */
char *installed_file(const char *name);

#endif

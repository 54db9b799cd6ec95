/* The converter links no MPI, so that it starts at once and runs on a bare login node. As one of
 * several processes under mpiexec, it becomes its twin that does. */
#ifndef CONVERT_LAUNCH_H
#define CONVERT_LAUNCH_H

#include <stdbool.h>

/* Whether mpiexec or srun started this process, and not a shell or a viewer that they started. */
bool is_launched(void);

/* Returns only if this process is to go on as it is. Is false if it has nothing to do, since the
 * twin cannot be run and the first process converts alone. */
bool launch_twin(char **argv);

#endif

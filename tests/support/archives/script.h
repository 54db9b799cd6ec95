/* make_archive writes a job of three ranks through the OTF or the OTF2 library:
 *
 *     make_archive otf|otf.z|otf2 NAME <SCRIPT
 *
 * Threads 0 to 2 are the ranks, and thread 3 is a second one of rank 1. The archive's own IDs for
 * them are sparse. Communicator 0 is the world; 1 has ranks 2 and 0, in that order. Only OTF2 has
 * 2, which is MPI_COMM_SELF, and 3, between rank 1 and communicator 1. A line is one of
 *
 *     MILLISECOND THREAD enter|leave NAME
 *     MILLISECOND THREAD send|receive|isend|ireceive COMMUNICATOR PEER TAG SIZE
 *     MILLISECOND THREAD collective COMMUNICATOR
 *     MILLISECOND THREAD counter
 */
#ifndef TESTS_SUPPORT_ARCHIVES_SCRIPT_H
#define TESTS_SUPPORT_ARCHIVES_SCRIPT_H

#include <stdbool.h>
#include <stdint.h>

enum { RANKS = 3, THREADS = 4, MOST_NAMES = 64, TICKS_PER_SECOND = 1000000000 };

enum action { ENTER, LEAVE, SEND, RECEIVE, ISEND, IRECEIVE, COLLECTIVE, COUNTER, ACTION_COUNT };

struct step {
    uint64_t ticks;
    uint32_t thread;
    enum action action;
    uint32_t function; /* its place in the names */
    uint32_t communicator, peer, tag, size;
};

struct script {
    char names[MOST_NAMES][64];
    uint32_t name_count;
    uint64_t length; /* in ticks, from millisecond 0 to the last step */
};

/* False at the end. */
bool script_next(struct script *script, struct step *step);

/* Ends the process unless `condition` holds. */
void require(bool condition, const char *what);

void write_otf(const char *name, bool compresses);
void write_otf2(const char *name);

#endif

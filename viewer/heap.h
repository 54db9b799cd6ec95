/* Spares a frame most of its page faults, which can take a fifth of its time. */
#ifndef VIEWER_HEAP_H
#define VIEWER_HEAP_H

/* Call it before anything is allocated. It only gives hints, and only to glibc and Linux. */
void heap_prepare(void);

#endif

/* Keeps the memory that the process holds close to the memory that it uses. Only glibc's malloc
 * needs this, so elsewhere both functions do nothing. */
#ifndef FOURLINE_SERVER_ALLOCATOR_H
#define FOURLINE_SERVER_ALLOCATOR_H

/* Call before any thread starts. */
void allocator_configure(void);

/* Gives the free pages between small blocks back to the system. */
void allocator_trim(void);

#endif

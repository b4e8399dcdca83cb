/* The files built into the binary. build-aux/embed-files writes their definition. */
#ifndef FOURLINE_API_EMBEDDED_H
#define FOURLINE_API_EMBEDDED_H

#include <stddef.h>

struct embedded_file {
    const char *path; /* the URL path that it is served at */
    const char *content_type;
    const char *etag; /* from its checksum and length, with the quotes that HTTP wants */
    const unsigned char *bytes;
    size_t length;
};

/* Ends with an entry whose path is NULL. */
extern const struct embedded_file embedded_files[];

#endif

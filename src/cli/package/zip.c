#include "cli/package/zip.h"

#include <stdint.h>

#include "cli/console.h"

enum {
    LOCAL_HEADER = 0x04034B50,
    DIRECTORY_HEADER = 0x02014B50,
    DIRECTORY_END = 0x06054B50,
    VERSION_1_0 = 10,
    MADE_ON_UNIX = 3 << 8,
    FIRST_DAY_OF_1980 = 1 << 5 | 1,
    READABLE_FILE = 0100644,
};

static uint32_t crc32_of(const char *bytes, size_t length)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < length; i++) {
        crc ^= (unsigned char)bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? UINT32_C(0xEDB88320) : 0);
        }
    }
    return ~crc;
}

/* Numbers are written from their lowest byte. */
static void put(struct buffer *out, int bytes, uint64_t number)
{
    for (int i = 0; i < bytes; i++) {
        buffer_add_char(out, (char)(number >> 8 * i));
    }
}

/* The part that a file's own header and its entry in the directory share. */
static void put_description(struct buffer *out, const char *name, const struct buffer *contents)
{
    put(out, 2, VERSION_1_0);
    put(out, 6, 0); /* no flags, no compression, midnight */
    put(out, 2, FIRST_DAY_OF_1980);
    put(out, 4, crc32_of(contents->data, contents->length));
    put(out, 4, contents->length); /* as stored */
    put(out, 4, contents->length);
    put(out, 2, strlen(name));
    put(out, 2, 0); /* no extra field */
}

void zip_add(struct zip *zip, const char *name, struct buffer *contents)
{
    put(&zip->directory, 4, DIRECTORY_HEADER);
    put(&zip->directory, 2, MADE_ON_UNIX | VERSION_1_0);
    put_description(&zip->directory, name, contents);
    put(&zip->directory, 6, 0); /* no comment, the first disk, no internal attributes */
    put(&zip->directory, 4, (uint64_t)READABLE_FILE << 16);
    put(&zip->directory, 4, zip->archive.length);
    buffer_add_text(&zip->directory, name);

    put(&zip->archive, 4, LOCAL_HEADER);
    put_description(&zip->archive, name, contents);
    buffer_add_text(&zip->archive, name);
    buffer_add(&zip->archive, need_text(contents), contents->length);

    zip->count++;
    buffer_free(contents);
}

void zip_finish(struct zip *zip)
{
    size_t start = zip->archive.length;
    buffer_add(&zip->archive, need_text(&zip->directory), zip->directory.length);
    put(&zip->archive, 4, DIRECTORY_END);
    put(&zip->archive, 4, 0);          /* there is one disk */
    put(&zip->archive, 2, zip->count); /* on that disk */
    put(&zip->archive, 2, zip->count);
    put(&zip->archive, 4, zip->directory.length);
    put(&zip->archive, 4, start);
    put(&zip->archive, 2, 0); /* no comment */
    buffer_free(&zip->directory);
}

#include "cli/marking/archive.h"

#include <errno.h>

#include "cli/console.h"
#include "cli/judge/language.h"
#include "lib/base/text.h"

#ifdef _WIN32
#define ARCHIVER "tar"
#else
#define ARCHIVER "bsdtar"
#endif

#define UNPACK_TIME (120 * SECOND)

static size_t ending_length(const char *name)
{
    static const char *const endings[] = {".zip", ".7z",     ".rar",    ".tar",
                                          ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2"};
    for (size_t i = 0; i < sizeof endings / sizeof endings[0]; i++) {
        size_t length = strlen(endings[i]);
        if (strlen(name) > length && text_same_word(name + strlen(name) - length, endings[i])) {
            return length;
        }
    }
    return 0;
}

bool archive_is(const char *path)
{
    return ending_length(path_name(path)) > 0;
}

size_t archive_stem_length(const char *name)
{
    return archive_is(name) ? strlen(name) - ending_length(name) : language_stem_length(name);
}

/* A zip need not say how its names are encoded. If they are not all UTF-8, bsdtar fails, and the
 * second try takes them for GBK. Windows' tar can only be given a plain name, hence the copy. */
bool archive_unpack(struct runner *runner, const char *path, const char *folder, uint64_t size_max,
                    struct message *trouble)
{
    static const char *const charsets[] = {"UTF-8", "CP936"};
    char copy[PATH_SIZE];
    char *readable[] = {copy, NULL};
    struct run *run = NULL;
    bool is_copied =
        path_join(copy, folder, "../.archive") && folder_make(folder) && file_copy(path, copy);
    bool may_try = is_copied;
    for (size_t i = 0; may_try && i < sizeof charsets / sizeof charsets[0]; i++) {
        struct program archiver = {
            .folder = folder, .role = ROLE_TOOL, .toolchain = ARCHIVER, .readable = readable};
        const struct placeholder names[] = {{"{charset}", charsets[i]}, {0}};
        program_add_line(&archiver, ARCHIVER " -x -o -f ../.archive --options hdrcharset={charset}",
                         false, names);
        folder_remove(folder);
        run = folder_make(folder) ? runner_run(runner, &archiver,
                                               (struct limits){UNPACK_TIME, .memory = size_max}, "")
                                  : NULL;
        may_try = run != NULL && run->ending.exit_status != 0;
        string_list_free(&archiver.command);
    }
    int error = errno;
    bool is_over = run != NULL && (run->is_over_memory || run->ending.cutoff != CUTOFF_NONE);
    bool is_unpacked = run_has_succeeded(run);
    if (!is_unpacked) {
        bool has_room = run == NULL || is_over || runner_has_room(runner);
        error = has_room ? error : errno;
        const char *key = is_over                        ? "archive.too_large"
                          : run != NULL && has_room      ? "archive.damaged"
                          : is_copied && error == ENOENT ? "archive.no_archiver"
                                                         : "archive.failed";
        message_set(trouble, key,
                    FACTS(fact_word("file", path_name(path)), fact_errno("error", error),
                          fact_word("archiver", ARCHIVER),
                          fact_number("size", (long long)(size_max / MEBIBYTE))));
    }
    (void)(is_copied && file_remove(copy));
    if (!is_unpacked) {
        folder_remove(folder);
    }
    return is_unpacked;
}

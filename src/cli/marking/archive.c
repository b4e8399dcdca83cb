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

/* Windows' tar can only be given a plain name, so it reads a copy that lies beside the folder. */
#define COPY_NAME "../.archive"

/* Starts from an empty folder. Returns NULL if the archiver could not be run. */
static struct run *extract(struct runner *runner, const char *copy, const char *folder,
                           const char *charset_option, uint64_t size_max)
{
    struct program archiver = {.folder = folder,
                               .role = ROLE_TOOL,
                               .toolchain = ARCHIVER,
                               .readable = (char *[]){(char *)copy, NULL}};
    program_add_line(&archiver, ARCHIVER " -x -o -f " COPY_NAME " --options", false, NULL);
    need_added(&archiver.command, charset_option);
    folder_remove(folder);
    struct limits limits = {UNPACK_TIME, size_max};
    struct run *run = folder_make(folder) ? runner_run(runner, &archiver, limits, "") : NULL;
    string_list_free(&archiver.command);
    return run;
}

/* The key of a sentence on why a run of the archiver failed, which may need errno. */
static const char *explain(const struct runner *runner, const struct run *run)
{
    if (run == NULL) {
        return errno == ENOENT ? "archive.no_archiver" : "archive.failed";
    }
    if (run->is_over_memory || run->ending.cutoff != CUTOFF_NONE) {
        return "archive.too_large";
    }
    return runner_has_room(runner) ? "archive.damaged" : "archive.failed";
}

bool archive_unpack(struct runner *runner, const char *path, const char *folder, uint64_t size_max,
                    struct message *trouble)
{
    char copy[PATH_SIZE];
    bool is_copied =
        path_join(copy, folder, COPY_NAME) && folder_make(folder) && file_copy(path, copy);
    struct run *run =
        is_copied ? extract(runner, copy, folder, "hdrcharset=UTF-8", size_max) : NULL;
    /* A zip need not say how its names are encoded. If they are not all UTF-8, bsdtar fails. */
    if (run != NULL && run->ending.exit_status != 0) {
        run = extract(runner, copy, folder, "hdrcharset=CP936", size_max);
    }
    bool is_unpacked = run_has_succeeded(run);
    if (!is_unpacked) {
        const char *key = is_copied ? explain(runner, run) : "archive.failed";
        message_set(trouble, key,
                    FACTS(fact_word("file", path_name(path)), fact_errno("error", errno),
                          fact_word("archiver", ARCHIVER),
                          fact_number("size", (long long)(size_max / MEBIBYTE))));
    }
    (void)(is_copied && file_remove(copy));
    if (!is_unpacked) {
        folder_remove(folder);
    }
    return is_unpacked;
}

#include "cli/judge/language.h"

#include <ctype.h>
#include <stdio.h>

#include "lib/base/text.h"
#include "os/files.h"
#include "os/process.h"

#define QUOTED(text) #text
#define DIGITS(number) QUOTED(number)

#ifdef _WIN32
/* The stack is sized by the linker, and a compiler's own DLLs may not be on the PATH. */
#define LINK_FLAGS "-static -Wl,--stack," DIGITS(PROCESS_STACK_SIZE)
#define PYTHONS "py", "python"
#else
#define LINK_FLAGS "-lm"
#define PYTHONS "python3"
#endif

#define GCC_ARGUMENTS "-DONLINE_JUDGE -pipe -iquote {origin} {source} -o {program} " LINK_FLAGS

static bool is_name_part(char byte)
{
    return isalnum((unsigned char)byte) || strchr("_$.", byte) != NULL || (byte & 0x80) != 0;
}

static const char *after(const char *text, const char *end)
{
    const char *found = strstr(text, end);
    return found != NULL ? found + strlen(end) : text + strlen(text);
}

/* A token of Java is a comment, a quotation, a name with its dots, or any other one character. */
static const char *end_of_token(const char *token)
{
    const char *next = token + 1;
    if (token[0] == '/' && (*next == '/' || *next == '*')) {
        return after(next + 1, *next == '/' ? "\n" : "*/");
    }
    if (*token == '"' || *token == '\'') {
        while (*next != '\0' && *next != *token) {
            next += next[0] == '\\' && next[1] != '\0' ? 2 : 1;
        }
        return next + (*next != '\0');
    }
    while (is_name_part(*token) && *next != '\0' && is_name_part(*next)) {
        next++;
    }
    return next;
}

/* javac wants a file to be named after its public class, but a student's is named after the
 * student. The class that holds main() may be another. */
static void find_java_names(const char *source, struct source_names *names)
{
    char package[SOURCE_NAME_SIZE] = "";
    char previous[SOURCE_NAME_SIZE] = "";
    char outermost[SOURCE_NAME_SIZE] = "Main";
    *names = (struct source_names){"Main", "Main"};
    int depth = 0;
    bool is_public = false;
    bool has_main = false;
    for (const char *token = source, *end = NULL; *token != '\0'; token = end) {
        end = end_of_token(token);
        depth += (*token == '{') - (*token == '}');
        if (!is_name_part(*token)) {
            continue;
        }
        char word[SOURCE_NAME_SIZE];
        snprintf(word, sizeof word, "%.*s", (int)(end - token), token);
        is_public = depth == 0 && (is_public || strcmp(word, "public") == 0);
        if (strcmp(previous, "package") == 0) {
            memcpy(package, word, sizeof word);
        } else if (strcmp(previous, "class") == 0 && depth == 0) {
            memcpy(outermost, word, sizeof word);
            if (is_public) {
                memcpy(names->stem, word, sizeof word);
            }
            is_public = false;
        } else if (!has_main && strcmp(previous, "void") == 0 && strcmp(word, "main") == 0) {
            has_main = true;
            snprintf(names->entry, sizeof names->entry, "%s%s%s", package,
                     package[0] != '\0' ? "." : "", outermost);
        }
        memcpy(previous, word, sizeof word);
    }
}

/* Most judges compile C++14 at least. Newer programs need more, and old programs need
 * C++98, where names such as `next` and `move` are free, and gets() exists. */
static const struct programming_language languages[] = {
    {
        .name = "C",
        .endings = {".c"},
        .compilers = {"gcc -O2 -std=gnu11", "gcc -O2 -std=gnu89"},
        .compiler_arguments = GCC_ARGUMENTS,
        .run = "{program}",
    },
    {
        .name = "C++",
        .endings = {".cpp", ".cc", ".cxx", ".c++"},
        .compilers = {"g++ -O2 -std=gnu++14", "g++ -O2 -std=gnu++2a", "g++ -O2 -std=gnu++98"},
        .compiler_arguments = "-I {headers} " GCC_ARGUMENTS,
        .run = "{program}",
    },
    {
        .name = "Python",
        .endings = {".py"},
        .compilers = {PYTHONS},
        .compiler_arguments = "-m py_compile {source}",
        .run = "{compiler} {source}",
        .encoding_mark = "coding",
    },
    {
        .name = "Java",
        .endings = {".java"},
        .compilers = {"javac -encoding UTF-8"},
        .compiler_arguments = "-d . {source}",
        /* A heap that starts small holds little garbage, which would count as memory in use. */
        .run = "java -Xss" DIGITS(PROCESS_STACK_SIZE) " -Xms32m -XX:+UseSerialGC -XX:-UsePerfData "
                                                      "-DONLINE_JUDGE=true -cp {folder} {entry}",
        .find_names = find_java_names,
    },
};

const struct programming_language other_language = {
    .name = "",
    .compiler_arguments = "{source} -o {program}",
    .run = "{program}",
};

const struct programming_language *language_of(const char *path)
{
    for (size_t i = 0; i < sizeof languages / sizeof languages[0]; i++) {
        const char *const *endings = languages[i].endings;
        int count = 0;
        while (count < ENDINGS_MAX && endings[count] != NULL) {
            count++;
        }
        if (text_to_choice(path_ending(path), endings, count) >= 0) {
            return &languages[i];
        }
    }
    return NULL;
}

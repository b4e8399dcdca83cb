#include "cli/judge/language.h"

#include <ctype.h>
#include <stdio.h>

#include "cli/judge/compilers.h"
#include "lib/base/text.h"
#include "os/files.h"

#ifdef _WIN32
#define LINK_FLAGS GCC_LINK_FLAGS_WINDOWS
#define PASCAL_STACK " -Cs" STACK_BYTES
#define PYTHONS "py", "python"
#define PYTHON_FLAGS "-X utf8 "
/* The executable of a venv is only a launcher. */
#define PYTHON_PATH "getattr(sys, '_base_executable', sys.executable)"
/* Here C's streams and Python's input drop the CR of CR LF, which a judge's pass on. So a C program
 * is sent a second CR, and Python gets its input opened as on Linux before it runs the source. */
#define C_DROPS_CR true
#define PYTHON_RUN                                                                                 \
    "-c \"import sys; sys.stdin = open(0, newline=chr(10), closefd=False)\n"                       \
    "sys.path[0] = sys.argv.pop(); __file__ = sys.argv[0] = sys.argv.pop()\n"                      \
    "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))\" {source} {folder}"
#else
#define LINK_FLAGS GCC_LINK_FLAGS
#define PASCAL_STACK ""
#define PYTHONS "python3"
#define PYTHON_FLAGS ""
#define PYTHON_PATH "sys.executable"
#define C_DROPS_CR false
#define PYTHON_RUN "{source}"
#endif

/* These warnings mean a real fault, and cost no time. */
#define GCC_ARGUMENTS                                                                              \
    GCC_FLAGS " -Wreturn-type -Wuninitialized -Warray-bounds -Wparentheses -pipe "                 \
              "-iquote {origin} {source} -o {program} " LINK_FLAGS

/* It checks the syntax, and copies the student's modules that the source imports. The source itself
 * is none of them, even if it is called queue.py. */
#define PYTHON_BUILD                                                                               \
    "import modulefinder, os, py_compile, shutil, sys\n"                                           \
    "source, origin, name = sys.argv[1:]\n"                                                        \
    "try: py_compile.compile(source, doraise=True)\n"                                              \
    "except py_compile.PyCompileError as error: sys.exit(error.msg)\n"                             \
    "finder = modulefinder.ModuleFinder([origin], excludes=[name.split('.')[0]])\n"                \
    "try: finder.run_script(source)\n"                                                             \
    "except Exception: pass\n"                                                                     \
    "for path in [module.__file__ or '' for module in finder.modules.values()]:\n"                 \
    "    if path.startswith(origin):\n"                                                            \
    "        copy = os.path.abspath(os.path.relpath(path, origin))\n"                              \
    "        if not os.path.isdir(os.path.dirname(copy)): os.makedirs(os.path.dirname(copy))\n"    \
    "        shutil.copyfile(path, copy)"

#define C_REFERENCE                                                                                \
    "#include <stdio.h>\n"                                                                         \
    "int main(void) { char row[9]; return scanf(\"%8s\", row) != 1 || puts(row) < 0; }\n"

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

const struct programming_language programming_languages[PROGRAMMING_LANGUAGES] = {
    {
        .name = "C",
        .endings = {".c"},
        .stem = "main",
        .compilers = {C_COMPILER, C_COMPILER_OLD},
        .compiler_arguments = GCC_ARGUMENTS,
        .run = "{program}",
        .drops_cr = C_DROPS_CR,
        .reference = C_REFERENCE,
    },
    {
        .name = "C++",
        .endings = {".cpp", ".cc", ".cxx", ".c++"},
        .stem = "main",
        .compilers = {CPP_COMPILER, CPP_COMPILER_NEW, CPP_COMPILER_OLD},
        .compiler_arguments = "-I {headers} " GCC_ARGUMENTS,
        .run = "{program}",
        .drops_cr = C_DROPS_CR,
        .reference = "#include <new>\nint *volatile room = new int;\n" C_REFERENCE,
    },
    {
        .name = "Pascal",
        .endings = {".pas"},
        .stem = "main",
        .compilers = {PASCAL_COMPILER},
        .compiler_arguments =
            PASCAL_FLAGS PASCAL_STACK " -l- -v0 -FU. -Fu{origin} -Fi{origin} -o{program} {source}",
        .run = "{program}",
        .reference = "var row: string; begin readln(row); writeln(row) end.\n",
    },
    {
        .name = "Python",
        .endings = {".py"},
        .stem = "__main__", /* No module of the student's can have this name. */
        .compilers = {PYTHONS},
        .compiler_arguments = PYTHON_FLAGS "-c \"" PYTHON_BUILD "\" {source} {origin} {name}",
        .run = "{runtime} " PYTHON_FLAGS PYTHON_RUN,
        .runtime = {"{compiler} " PYTHON_FLAGS "-c \"import sys; print('path=' + " PYTHON_PATH
                    ")\"",
                    "path=", ""},
        .reference = "import sys\nprint(sys.stdin.readline())\n",
        .is_interpreted = true,
    },
    {
        .name = "Java",
        .endings = {".java"},
        .stem = "Main",
        .compilers = {"javac -encoding UTF-8"},
        /* javac ends before the slower of the JVM's two compilers could pay. */
        .compiler_arguments =
            "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -sourcepath {origin} -d . {source}",
        /* A heap that starts small holds little garbage, which would count as memory in use. */
        .run = "{runtime} " JAVA_FLAGS
               " -Xms32m -XX:+UseSerialGC -XX:-UsePerfData -cp {folder} {entry}",
        .runtime = {"java -XshowSettings:properties -version", "java.home = ", "/bin/java"},
        .reference = "class Main { public static void main(String[] words) {\n"
                     "System.out.println(new java.util.Scanner(System.in).next()); } }\n",
        .find_names = find_java_names,
    },
};

const struct programming_language other_language = {
    .name = "",
    .stem = "main",
    .compiler_arguments = "{source} -o {program}",
    .run = "{program}",
};

static const struct programming_language *language_with(const char *ending)
{
    for (size_t i = 0; i < PROGRAMMING_LANGUAGES; i++) {
        const char *const *endings = programming_languages[i].endings;
        for (size_t j = 0; j < ENDINGS_MAX && endings[j] != NULL; j++) {
            if (text_same_word(ending, endings[j])) {
                return &programming_languages[i];
            }
        }
    }
    return NULL;
}

/* The name without a .txt that follows a source's own ending. */
static const char *without_txt(const char *name, char room[PATH_SIZE])
{
    const char *ending = path_ending(name);
    snprintf(room, PATH_SIZE, "%.*s", (int)(strlen(name) - strlen(ending)), name);
    return text_same_word(ending, ".txt") && language_with(path_ending(room)) != NULL ? room : name;
}

const struct programming_language *language_of(const char *path)
{
    char room[PATH_SIZE];
    return language_with(path_ending(without_txt(path_name(path), room)));
}

size_t language_stem_length(const char *name)
{
    char room[PATH_SIZE];
    const char *shorter = without_txt(name, room);
    return strlen(shorter) - strlen(path_ending(shorter));
}

const char *language_find_doubt(const char *messages)
{
    static const char *const doubts[][2] = {
        {"No such file or directory", "doubt.missing"}, /* GCC */
        {"file not found", "doubt.missing"},            /* Clang */
        {"Can't find unit", "doubt.missing"},           /* Free Pascal */
        {"scanf_s", "doubt.missing"},                   /* Only Windows has these five. */
        {"printf_s", "doubt.missing"},
        {"gets_s", "doubt.missing"},
        {"cpy_s", "doubt.missing"},
        {"__int64", "doubt.missing"},
        {"does not exist", "doubt.missing"},            /* javac, of a package */
        {"unrecognized command", "doubt.old_compiler"}, /* GCC, of -std */
        {"internal compiler error", "doubt.compiler_died"},
        {"signal terminated program", "doubt.compiler_died"},
    };
    for (size_t i = 0; i < sizeof doubts / sizeof doubts[0]; i++) {
        if (strstr(messages, doubts[i][0]) != NULL) {
            return doubts[i][1];
        }
    }
    return NULL;
}

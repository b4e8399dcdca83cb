#include "cli/judge/checked_build.h"

#include "cli/judge/build.h"
#include "cli/output.h"

#define CHECKS_FILE "checks.c"

/* The checked build gets this file too. It sets the sanitizer's options or, where the toolchain has
 * no sanitizer library, stands in for two of its functions. MinGW can insert the checks, but has no
 * library to report them. */
static const char checks_source[] =
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
    "#ifndef NO_LIBRARY\n"
    "const char *__asan_default_options(void) {\n"
    "  return \"halt_on_error=0:detect_leaks=0:handle_abort=1:print_summary=0:\"\n"
    "         \"allocator_may_return_null=1:stack_trace_format='at %s:%l'\";\n"
    "}\n"
    "#else\n"
    "struct place { const char *file; unsigned line; };\n"
    "void __ubsan_handle_out_of_bounds(void *check, void *index) {\n"
    "  struct place *at = (struct place *)check;\n"
    "  if (at->line != 0)\n"
    "    fprintf(stderr, \"%s:%u: index %d out of bounds\\n\", at->file, at->line, "
    "(int)(size_t)index);\n"
    "  fflush(stderr);\n"
    "  at->line = 0;\n"
    "}\n"
    "void __ubsan_handle_missing_return(void *check) {\n"
    "  struct place *at = (struct place *)check;\n"
    "  fprintf(stderr, \"%s:%u: ended without returning a value\\n\", at->file, at->line);\n"
    "  exit(1);\n"
    "}\n"
    "#endif\n"
    "#ifdef __cplusplus\n}\n#endif\n";

/* Without -no-pie, an older sanitizer fails at random where addresses are widely randomised. */
#define SANITIZERS                                                                                 \
    "-O0 -g1 -w -no-pie "                                                                          \
    "-fsanitize=address,bounds,return,bool,shift-exponent,signed-integer-overflow,"                \
    "integer-divide-by-zero -fsanitize-recover=address -D_GLIBCXX_ASSERTIONS " CHECKS_FILE
/* After -Wp, the flag reaches the compiler and not the linker, which would ask for the library. */
#define RETURN_CHECK "-O0 -w -DNO_LIBRARY -Wp,-fsanitize=return " CHECKS_FILE
#define BOUNDS_CHECK " -Wp,-fsanitize=bounds"
#define FILLED " -ftrivial-auto-var-init=pattern"

/* The first that builds is used. GCC has the bounds check from version 5. From version 12 it can
 * fill new variables with the byte 0xFE, so an int that was never set is -16843010. */
static const char *const checked_builds[] = {
#ifndef _WIN32
    SANITIZERS FILLED,
    SANITIZERS,
#endif
    RETURN_CHECK BOUNDS_CHECK FILLED,
    RETURN_CHECK BOUNDS_CHECK,
    RETURN_CHECK,
};

void checked_builds_make(struct runner *runner, struct submission *submissions, size_t count)
{
    struct buffer checks = {(char *)checks_source, .length = strlen(checks_source)};
    for (struct submission *next = submissions; next < submissions + count; next++) {
        next->wants_checked =
            next->wants_checked && output_save(next->folder, CHECKS_FILE, &checks, true);
    }
    for (size_t i = 0; i < sizeof checked_builds / sizeof *checked_builds; i++) {
        submissions_rebuild(runner, submissions, count, checked_builds[i]);
    }
}

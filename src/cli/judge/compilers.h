/* How a judge compiles and runs each language. The page gives students the same commands: the
 * build turns each line below into a constant of its compilers.js. So each is one plain string. */
#ifndef FOURLINE_CLI_JUDGE_COMPILERS_H
#define FOURLINE_CLI_JUDGE_COMPILERS_H

/* They are tried in this order. Most judges compile C++14 at least. Newer programs need more, and
 * old programs need C++98, where names such as `next` and `move` are free, and gets() exists. */
#define C_COMPILER "gcc -O2 -std=gnu11"
#define C_COMPILER_OLD "gcc -O2 -std=gnu89"
#define CPP_COMPILER "g++ -O2 -std=gnu++14"
#define CPP_COMPILER_NEW "g++ -O2 -std=gnu++2a"
#define CPP_COMPILER_OLD "g++ -O2 -std=gnu++98"

#define GCC_FLAGS "-DONLINE_JUDGE"
#define PASCAL_COMPILER "fpc -O2"
#define PASCAL_FLAGS "-dONLINE_JUDGE"
#define JAVA_FLAGS "-Xss268435456 -DONLINE_JUDGE=true"

/* Judges let the stack take all of a program's memory. On Linux it is set as the program starts,
 * and on Windows by the linker. There a compiler's own DLLs may not be on the PATH. */
#define STACK_BYTES "268435456"
#define GCC_LINK_FLAGS "-lm"
#define GCC_LINK_FLAGS_WINDOWS "-static -Wl,--stack,268435456"

#endif

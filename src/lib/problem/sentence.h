/* Fills facts into a pattern. All of a pattern stands for itself, except:
 *
 *     ${row}           the fact of that name
 *     ${row:ordinal}   a number from 0, as "first"
 *     ${col:from_one}  a number from 0, as people count
 *     ${found:cell}    a number with any other word, as in "1 cell" and "3 cells"
 *     ${expected:bare} counts of stones without their colours
 *     <one|two>        the first alternative whose facts are all known, or else nothing */
#ifndef FOURLINE_PROBLEM_SENTENCE_H
#define FOURLINE_PROBLEM_SENTENCE_H

#include "lib/problem/fact.h"

/* The sentence is valid UTF-8 with no control characters. It is cut short if it must be. */
void sentence_write(const char *pattern, struct facts facts, char *sentence, size_t size);

#endif

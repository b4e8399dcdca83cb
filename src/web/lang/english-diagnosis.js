// The report on a student's program: a sentence for each id of openapi.yaml, made from its members.
/** @import { Failure, Finding } from '../state/api.js' */

/** @type {Record<string, string>} */
const COLORS = { B: 'Black', W: 'White' };

/** @type {Record<string, string>} */
const LINES = {
  falling_diagonal: 'the diagonal from the top left',
  rising_diagonal: 'the diagonal from the top right',
  diagonals: 'the diagonals',
  rows: 'the rows',
  columns: 'the columns',
  last_row: 'the last row',
  last_column: 'the last column',
  last_row_and_column: 'the last row and the last column',
  first_row: 'the first row',
  second_row: 'the second row',
  third_row: 'the third row',
  second_column: 'the second column',
  third_column: 'the third column',
  first_column: 'the first column',
  first_row_and_column: 'the first row and the first column',
};

/** @type {Record<string, string>} */
const WRAPS = {
  row_ends: 'In a flat array, the end of one row lies next to the start of the next.',
  opposite: 'An index taken modulo 4 comes back in at the opposite edge.',
  top_left: 'An index of -1 is no error in Python: it means the last row or column.',
};

/** @type {Record<string, string>} */
const EDGES = {
  top_left: 'the top row and the left column',
  bottom_right: 'the bottom row and the right column',
};

/** @type {Record<string, (mistake: Finding) => {name: string, advice: string}>} */
const mistakes = {
  blank_swap: () => ({
    name: 'A gap swaps with the other gap',
    advice:
      'Only a stone may move. Test that the neighbour has the mover’s colour, not that it differs from the colour that moved last.',
  }),
  pass: () => ({
    name: 'A blocked colour passes',
    advice: 'There is no passing. When the colour to move is blocked, that line of play ends.',
  }),
  won_at_start: () => ({
    name: 'A board that is already won is not noticed',
    advice: 'Test for a line before the first move. Such a board takes 0 moves.',
  }),
  one_starter: ({ color }) => ({
    name: `Only ${COLORS[color]} ever starts`,
    advice:
      'Either colour may start. Search with each, and take the smaller answer. If you do, see that nothing left from one search, such as its visited set, stops the other.',
  }),
  starter_fallback: ({ color }) => ({
    name: `The other colour starts only when ${COLORS[color]} finds no win`,
    advice: 'Always search with both starters, and take the smaller answer.',
  }),
  no_alternation: () => ({
    name: 'The colours do not have to take turns',
    advice: 'Carry the turn through the search, and move only stones of that colour.',
  }),
  one_color_moves: () => ({
    name: 'The colour that starts makes every move',
    advice: 'Hand the turn to the other colour after each move.',
  }),
  missed_line: ({ lines }) => ({
    name: `The test for a win misses ${LINES[lines]}`,
    advice: 'There are ten lines: four rows, four columns and two diagonals. Check the indexes.',
  }),
  one_color_wins: ({ color }) => ({
    name: `Only ${COLORS[color]}’s lines count`,
    advice: 'Four in a row of either colour ends the game.',
  }),
  edge_wrap: ({ edges }) => ({
    name: 'A move wraps round the edge of the board',
    advice: `${WRAPS[edges]} Check that both the row and the column stay on the board.`,
  }),
  tight_bounds: ({ edges }) => ({
    name: `The test for the board’s edge shuts out ${EDGES[edges]}`,
    advice: 'Check < against <=, and whether you count from 0 or from 1.',
  }),
  missed_direction: ({ direction }) => ({
    name: `No stone ever slides ${direction}`,
    advice: 'Check your table of offsets, and that the loop over it takes all four.',
  }),
  one_blank: () => ({
    name: 'Only one of the two gaps is used',
    advice: 'At every move, try the neighbours of both gaps.',
  }),
  off_by_one: ({ offset }) => ({
    name: `The answer is one too ${offset > 0 ? 'high' : 'low'}`,
    advice: 'Count moves, not positions: the starting board is at depth 0.',
  }),
  depth_limit: ({ limit }) => ({
    name: `No answer above ${limit} is found`,
    advice: `Beyond depth ${limit} it gives up, or prints a wrong number. Its depth limit may be too low: the hardest boards take 7 moves.`,
  }),
  visited_ignores_turn: () => ({
    name: 'The visited set ignores whose turn it is',
    advice:
      'The same board with the other colour to move is another position. Put the turn in the key.',
  }),
  visited_ignores_depth: () => ({
    name: 'The visited set ignores the depth',
    advice:
      'A depth-first search may come back to a position in fewer moves, and must then search it again. Store the depth, or search breadth-first.',
  }),
  first_win: () => ({
    name: 'The search returns the first win that it meets',
    advice:
      'Depth-first, the first win need not be the shortest. Deepen one move at a time, or search breadth-first.',
  }),
};

/** @type {Record<string, (pattern: Finding) => string>} */
const patterns = {
  blocked_starter: ({ color }) =>
    `It fails where ${COLORS[color] ?? 'one colour'} cannot move at the start. See what your search returns when it has no move to try: a function that ends without a return gives any number, or crashes.`,
  won_board: () => 'It fails on boards that are already won.',
  needs_starter: ({ color }) =>
    `It fails where every shortest solution starts with ${COLORS[color]}.`,
  deep_boards: ({ steps }) =>
    `Every board that fails takes at least ${steps} moves. Look at what a longer search brings into play, such as a limit or a visited set.`,
  nonzero_exit: () =>
    'It prints the right answer, but exits with a status other than 0. End main with return 0.',
  too_slow: () => 'It runs out of time.',
  same_output: () => 'It printed the same number on every board. Does it read its standard input?',
  extra_output: () => 'The last number printed is right, but there is other text. Print only that.',
  never_too_low: () =>
    'No answer is too low, and some are too high. It may miss a move or a line, or prune too much.',
  never_too_high: () =>
    'No answer is too high, and some are too low. It may allow an illegal move, see a line that is not there, or give up.',
  nearly_explained: ({ exceptions }) =>
    `What follows explains all but ${exceptions} of its results. Mend that first, and check again.`,
  mistakes_elsewhere: ({ except }) =>
    `Apart from the boards where ${except === 'too_slow' ? 'it runs out of time' : 'one colour cannot move at the start'}, what follows explains every result.`,
};

/** @type {Record<string, (warning: Finding) => string>} */
const warnings = {
  crlf: () => 'It goes wrong when lines end in CR LF, as they may in a judge’s data.',
  trailing_spaces: () => 'It goes wrong when lines end in spaces, as they may in a judge’s data.',
  no_final_newline: () =>
    'It goes wrong when the last line has no line end, as may happen in a judge’s data.',
  made_file: ({ file }) => `It printed nothing, and the file ${file} was written meanwhile.`,
};

/** @type {Record<string, (failure: Failure) => string>} */
const verdicts = {
  wrong_answer: () => 'Your program gave a wrong answer.',
  no_output: () =>
    'Your program printed nothing. It must use standard input and output, not files.',
  not_a_number: () => 'Your program printed something other than one number.',
  error_exit: (failure) => `Your program ended with the error status ${failure.exit_status}.`,
  crash: ({ signal }) => `Your program crashed, with signal ${signal}.`,
  time_out: () => 'Your program ran out of time.',
  flood: () => 'Your program printed far too much.',
};

/** @type {Record<string, string>} */
const diagnoses = {
  found: 'What follows explains every result, right or wrong.',
  unknown: 'No known mistake explains all the results.',
  undecided: 'These results are not enough to be sure of the mistake.',
  stopped: 'No known mistake was found within the limit on work.',
};

export const diagnosis = {
  mistakes,
  patterns,
  warnings,
  verdicts,
  diagnoses,
  /** @param {number} total */
  passed: (total) => `Passed all ${total} boards`,
  passProvesLittle:
    'They catch the known mistakes, but prove nothing about the rest: a hash collision, for one, shows only on all 411,840 boards, which “fourline check --all” runs.',
  /** @param {number} total */
  unfinished: (total) => `Unfinished: ${total} right so far`,
  /** @param {number} count */
  missingResults: (count) =>
    `There is no result for ${count} of the boards. Let the loop finish, and hand in the whole file.`,
  /** @type {(failed: number, total: number) => string} */
  failedOn: (failed, total) =>
    `Failed on ${failed} of ${total} ${total === 1 ? 'board' : 'boards'}`,
  /** @param {number} count */
  runMoreBoards: (count) =>
    `Download the boards again, now with ${count} more that will tell, and run the loop again.`,
  /** @type {(covers: number, failed: number) => string} */
  trueOf: (covers, failed) => `True of ${covers} of the ${failed} failures.`,
  simplest: 'The simplest board that it fails on',
  simplestHelp: 'Step through its solution on the board.',
  input: 'Input',
  expected: 'Right answer',
  printed: 'Your output',
};

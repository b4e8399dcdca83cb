// The page's own sentences. The API words errors and diagnoses. The type checker makes sure that
// chinese.js has the same keys.

/** @type {(count: number) => string} */
const number = (count) => count.toLocaleString('en');

/** @type {(problem: import('../state/request.js').Problem) => string} */
const tooLong = ({ max }) => `That is too much text. The solver takes ${number(max)} bytes.`;

/** @type {(count: number) => string} */
const moves = (count) => (count === 1 ? '1 move' : `${count} moves`);

/** @type {(size: number) => string} */
const inARow = (size) => `${['four', 'five', 'six', 'seven', 'eight'][size - 4]} in a row`;

/** @type {(text: string) => string} */
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

export const english = {
  /**
   * By a problem's hint, reason or code: those that the API does not word, or words for programmers.
   * @type {Record<string, (problem: import('../state/request.js').Problem) => string>}
   */
  reasons: {
    no_board: () => 'There is no board. Paste or type one.',
    second_board: ({ line }) =>
      `There is a second board${line ? ` (line ${line} of the text)` : ''}. Keep only one.`,
    turn_in_text: ({ found }) =>
      `The text says who starts: “${found}”. Choose that under “First move”, or remove the line.`,
    long_body: tooLong,
    long_body_at_proxy: tooLong,
    out_of_memory: () => 'The solver ran out of memory.',
    no_randomness: () => 'The solver cannot draw at random just now.',
    client_limit: () => 'Too many requests are coming from your network just now.',
    overloaded: () => 'The server is too busy just now.',
    shell_quoting: () => 'This is not valid JSON. Put each name and each row in double quotes.',
    no_replica: () => 'The server cannot be reached.',
    replica_timeout: () => 'The server did not answer in time.',
    long_text: ({ max }) => `That is too much text. The box takes ${number(max)} characters.`,
    not_results: () =>
      'There are no results in this. Hand in the results.txt that the loop wrote; each run in it begins with “===”.',
  },
  fullStop: '.',
  /** @param {string[]} parts */
  sentences: (...parts) => parts.join(' '),

  tag: 'en',
  /** The API's name for the language. */
  lang: 'en',
  name: 'fourline',
  title: 'fourline: slide four in a row',
  otherLanguage: '中文',
  playTab: 'Play',
  solveTab: 'Solve',
  solveTabEnd: ' your own',
  checkTab: 'Check',
  checkTabEnd: ' your program',
  apiDescription: 'The API behind this page',
  unreachable: 'The server cannot be reached.',
  engineFailed: 'The solver cannot run. It needs WebAssembly and free memory.',
  busy: 'Waiting for the solver…',
  retrying: 'The page keeps trying.',
  retry: 'Try now',
  gameKept: 'There is no new puzzle, and your game is kept.',
  /** @type {Record<string, string>} */
  linkFlaws: {
    view: 'This link names a view that does not exist, so this is the game.',
    size: 'The size in this link is not 4 to 8, so it was ignored.',
    daily: 'The date in this link is not a real one written like 2026-01-31, so it was ignored.',
    board: 'The board in this link is too long, so only its first 500 characters were read.',
    turn: 'The turn in this link is not B or W, so either colour may start.',
  },
  movesUnchecked: 'The solver gave up checking the moves of this link, so this is its start.',
  movesDropped: 'This link has a move that cannot be played, so the game stops before it.',
  copied: 'Copied.',
  copyByHand: 'Copy this:',

  board: 'Board',
  keys: 'Click or drag a stone, or use the arrow keys and Enter.',
  black: 'Black',
  white: 'White',
  either: 'Either',
  empty: 'empty',
  canMove: 'can move',
  destination: 'slide here',
  hinted: 'the hinted gap',
  inLine: 'in the winning line',
  unknownCell: 'not read',
  atFault: 'has an error',

  /** @param {number} size */
  eitherStarts: (size) => `Make ${inARow(size)}. Either colour may start.`,
  /** @param {number} size */
  alreadyWon: (size) => `This board already has ${inARow(size)}.`,
  /** @param {string} color */
  wrongColor: (color) => `That stone must wait: it is ${color}’s turn.`,
  noGapBeside: 'That stone has no gap beside it.',
  chooseGap: 'That stone can go two ways. Choose a gap.',
  bothBlocked: 'Neither colour can move.',
  noWayToWin: 'There are legal moves, but no sequence of them ever makes a line.',
  /** @param {string} nodes */
  movesUnlisted: (nodes) => `Rating the legal moves gave up after ${nodes} positions.`,
  /** @param {string} color */
  toMove: (color) => `${color} to move.`,
  /** @param {string} color */
  blocked: (color) => `${color} is blocked and cannot move.`,
  /** @type {(size: number, count: number) => string} */
  perfect: (size, count) => `Perfect! ${capitalized(inARow(size))} in ${moves(count)}.`,
  /** @type {(size: number, count: number, best: number | null) => string} */
  won: (size, count, best) =>
    `${capitalized(inARow(size))} in ${moves(count)}.${best ? ` It can be done in ${best}.` : ''}`,
  /** @type {(color: string, from: string, to: string) => string} */
  move: (color, from, to) => `${color} from ${from} to ${to}`,
  /** @type {(move: string, left: number) => string} */
  hintIs: (move, left) => `Try ${move}. ${moves(left)} to go.`,
  /** @type {(best: string, move: number) => string} */
  bestLost: (best, move) => `The best, ${best}, was lost at move ${move}.`,
  /** @param {number} count */
  leftFromHere: (count) => `From here it takes ${count} more.`,
  leaveDetour: 'Go back there',
  /** @param {number} count */
  atLeast: (count) => `at least ${count}`,

  undo: 'Undo',
  restart: 'Restart',
  hint: 'Hint',
  nextPuzzle: 'Play next',
  puzzle: 'Puzzle',
  /** @param {string} date */
  dailyPuzzle: (date) => `Puzzle for ${date}`,
  movesMade: 'Your moves',
  bestPossible: 'Best possible',
  share: 'Copy link',
  linkCopied: 'Copied. The link opens the starting board, without your moves.',
  shareBoard: 'Copy the puzzle',
  boardCopied:
    'Copied the starting board, without your moves. To play it, paste it under “New puzzle”.',
  receivedBoard: 'Or paste a board here',
  playReceived: 'Play it',
  showSolution: 'Show the solution',
  newPuzzle: 'New puzzle',
  size: 'Size',
  chooseLength: 'How many moves should it take?',
  /** @param {number} count */
  puzzleOf: (count) => `New puzzle of ${moves(count)}`,
  today: 'Today’s puzzle',
  showRules: 'Rules',
  howToPlay: 'How to play',
  ruleSlide: 'Slide a stone up, down, left or right into a gap.',
  ruleAlternate: 'You play both colours, and they take turns.',
  /** @param {number} size */
  ruleWin: (size) =>
    `Make ${inARow(size)} of one colour, across, down or on a long diagonal, in as few moves as you can.`,

  yourBoard: 'Your board',
  pasteHelp: 'Paste or type the rows: B is black, W is white, O is a gap.',
  /** @param {number} size */
  boardReplaced: (size) => `An example has replaced the ${size}×${size} board that was here.`,
  bringBack: 'Bring it back',
  firstMove: 'First move',
  editCells: 'Edit cells',
  editing: 'Click a cell to change it: black, white, gap.',
  doneEditing: 'Done',
  fixBoard: 'Fix the board to see its solution.',
  playThis: 'Play this board',
  stepBack: 'Back',
  stepForward: 'Forward',
  autoplay: 'Autoplay',
  pause: 'Pause',
  solution: 'Solution',
  start: 'Start',
  noSolution: 'No solution',
  /** @type {(outcome: string, reason: string) => string} */
  because: (outcome, reason) => `${outcome}. ${reason}`,
  /** @param {number} count */
  needsAtLeast: (count) => `At least ${moves(count)}`,
  /** @param {string} nodes */
  gaveUp: (nodes) => `The search gave up after ${nodes} positions. A solution may well exist.`,
  detour: 'detour',
  /** @param {number} move */
  detourFrom: (move) => `These moves are not a shortest solution: move ${move} begins a detour.`,
  /** @param {number} count */
  solvableIn: (count) => (count === 0 ? 'Already won' : `Solvable in ${moves(count)}`),
  /** @param {number} count */
  solutionCount: (count) =>
    count === 1
      ? 'There is one shortest solution.'
      : `There are ${number(count)} shortest solutions.`,
  legalMoves: 'Legal moves',
  legalMovesHelp: 'Each shows how many more moves it leaves. The best are green.',
  noLegalMoves: 'There are none from here.',
  deadEnd: 'dead end',
  /** @param {number} count */
  stepsLeft: (count) => (count === 0 ? 'wins' : `${count} more`),
  searches: 'Four ways to search',
  searchesHelp: 'Positions that each one visits to solve the starting board.',
  /** @type {Record<string, string>} */
  algorithms: {
    'iddfs-plain': 'Plain IDDFS',
    bfs: 'Breadth-first',
    astar: 'A*',
    iddfs: 'IDDFS + bound',
  },
  /** @param {string} nodes */
  gaveUpAfter: (nodes) => `gave up after ${nodes} positions`,
  /** @param {string} cap */
  searchCap: (cap) =>
    `This page stops each of the first three at ${cap} positions, so that the answer comes quickly.`,
  depth: 'Moves from the start',
  depthsTitle: 'Positions visited at each depth',
  depthsHelp:
    'Each line shows how many positions a search visited that many moves from the start. Every step up the scale is ten times as many.',
  twoStarts:
    'Depth 0 has two positions, because either colour may start: the same board with Black to move, and with White to move.',
  visitedAgain:
    'IDDFS visits the early positions again in every round, and each visit counts. That is its price for keeping only the path that it is on.',
  /** @type {(algorithm: string, times: string) => string} */
  timesAsMany: (algorithm, times) =>
    `${algorithm} visited ${times} times as many as the search with a bound, which turns back once it can tell that no win will come in time.`,
  /** @param {number} count */
  someStopped: (count) =>
    count === 1
      ? 'One search gave up, and its line shows only the work done by then.'
      : `${count} searches gave up, and their lines show only the work done by then.`,
  depthLimit: 'The round’s limit, in moves',
  roundsTitle: 'Rounds of iterative deepening',
  roundsHelp:
    'Iterative deepening starts again with a higher limit until it finds a win. Each point is one round.',
  /** @param {number} limit */
  limitsSkipped: (limit) =>
    `The search with a bound skips limits. It goes straight to ${limit}, because its bound has shown that no win takes fewer than ${moves(limit)}.`,
  figures: 'The figures',
  fromTerminal: 'From a terminal',
  curlHelp:
    'This page needs no server, but the command does. Start one from fourline’s source, with ./bootstrap serve.',
  copyCommand: 'Copy the command',

  checkIntro:
    'Have you written a solver for the 4×4 puzzle? It should read four rows and print the fewest moves. Run it on your own computer, and see here what is wrong with it. This page needs only its output.',
  commandIsEasier:
    'If you have the fourline command, there is an easier way: “fourline check sol.cpp” compiles or interprets your file, runs it on the boards, and gives the same diagnosis.',
  stepProgram: '1. Name your program',
  program: 'Your program',
  shell: 'Computer',
  programHelp:
    'Give its file’s name: a source such as sol.cpp, sol.py or Main.java, or a compiled program. A source is compiled as a judge does it.',
  /** @param {string} file */
  fileOnly: (file) => `Type only the file’s name: ${file}`,
  stepRun: '2. Run it on the boards',
  scriptHelp:
    'Save check.cmd in your program’s folder, and double-click it. It has the boards in it. Your browser or Windows may first ask whether you trust it.',
  downloadScript: 'Download check.cmd',
  orByHand: 'Or in PowerShell',
  boardsHelp: 'Save boards.txt in your program’s folder, in place of any older one.',
  downloadBoards: 'Download boards.txt',
  loopHelp: 'Then open a terminal in that folder, and paste this loop.',
  /** What a loop prints at its end. The page repeats why it stopped. @type {Record<string, string>} */
  loopSays: {
    no_boards: 'Your program never started: boards.txt is not in the folder where the loop ran.',
    no_program:
      'Your program never started: there is no file at that path. Give only its name, and run the loop in its folder.',
    no_interpreter:
      'Your program never started: its interpreter is not installed, or not on the PATH.',
    no_compiler:
      'No compiler was found. Compile the file in your IDE (F9 in Dev-C++). Then give the program that it makes, such as sol.exe for sol.cpp.',
    not_compiled: 'Your program did not compile. The compiler’s messages are in the terminal.',
    cannot_start:
      'Your program could not be started. Check that it is compiled, and allowed to run.',
    too_slow: 'The loop stopped after ten runs that were too slow.',
    done: 'Done. Hand in results.txt on the page.',
  },
  copyLoop: 'Copy the loop',
  stepResults: '3. Hand in results.txt',
  resultsHelp: 'Paste its text here, or drop the file on this page.',
  chooseFile: 'Choose the file',
  unreadableFile: 'That file could not be read.',

  /** @type {Record<string, string>} */
  verdictNames: {
    wrong_answer: 'Wrong answer',
    no_output: 'No output',
    not_a_number: 'Not a number',
    error_exit: 'Error exit',
    crash: 'Crash',
    time_out: 'Time-out',
    flood: 'Flood of output',
  },
  /** @type {Record<string, (failure: import('../state/api.js').Failure) => string>} */
  verdicts: {
    wrong_answer: () => 'Your program gave a wrong answer.',
    no_output: () =>
      'Your program printed nothing. It must use standard input and output, not files.',
    not_a_number: () => 'Your program printed something other than one number.',
    error_exit: (failure) => `Your program ended with the error status ${failure.exit_status}.`,
    crash: ({ signal }) => `Your program crashed, with signal ${signal}.`,
    time_out: () => 'Your program ran out of time.',
    flood: () => 'Your program printed far too much.',
  },

  /** @param {number} total */
  passed: (total) => `Passed all ${number(total)} boards`,
  passProvesLittle:
    'They catch the known mistakes, but prove nothing about the rest: a hash collision, for one, shows only on all 411,840 boards, which “fourline check --all” runs.',
  /** @param {number} total */
  unfinished: (total) => `Unfinished: ${number(total)} right so far`,
  /** @param {number} count */
  missingResults: (count) => `There is no result for ${count} of the boards.`,
  cutShort: 'Let the loop finish, and hand in the whole file.',
  boardsShort:
    'They were not in your boards.txt. Download the boards again, and run the loop again.',
  /** @type {(program: string, when: string, age: string) => string} */
  runOf: (program, when, age) => `${program}, run on ${when}${age && ` (${age})`}`,
  unknownRun: 'This file does not say which program it is from, or when that was run.',
  showException: 'Show that board',
  /** @type {(failed: number, total: number) => string} */
  failedOn: (failed, total) =>
    `Failed on ${number(failed)} of ${number(total)} ${total === 1 ? 'board' : 'boards'}`,
  /** @param {number} count */
  runMoreBoards: (count) =>
    `Download the boards or the script again, now with ${count} more boards that will tell, and run it again.`,
  failingHelp: 'Step through its solution on the board.',
  input: 'Input',
  expected: 'Right answer',
  printed: 'Your output',
  /** @type {(name: string, count: number) => string} */
  verdictCount: (name, count) => `${name}: ${number(count)}`,
  /** @type {(nth: number, count: number) => string} */
  failingBoard: (nth, count) =>
    `Failing board ${number(nth)} of ${number(count)}${nth === 1 && count > 1 ? ', the simplest' : ''}`,
  previousFailure: 'Previous failing board',
  nextFailure: 'Next failing board',
  /** @type {Record<string, string>} */
  verdictHelp: {
    error_exit: 'If it wrote an error message, that is in the terminal where the loop ran.',
    time_out: 'It may be searching without end, or waiting for more input than the four rows.',
  },
  /** @type {Record<string, string>} */
  crashes: {
    memory:
      'That usually means an index outside an array, a bad pointer, or recursion that never ends.',
    stack: 'That usually means recursion that never ends, or a very large local array.',
    division: 'That usually means a division by zero, or a remainder by zero.',
    abort: 'That usually means an uncaught exception, a failed assertion, or no memory left.',
    no_return: 'That usually means a function that ends without returning its value.',
    killed: 'That usually means that it took too much memory, and the system ended it.',
    missing_library: 'That means Windows could not find a DLL that it needs. Compile with -static.',
  },
};

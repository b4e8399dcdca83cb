// What the watch view says. The type checker holds chinese.js to the same keys.

/** @type {(count: number) => string} */
const moves = (count) => (count === 1 ? '1 move' : `${count} moves`);

export const english = {
  title: 'Watch the search',
  example: { notice: 'An example, not your board.', other: 'Watch yours' },
  own: { notice: 'This is your board.', other: 'Watch a small example' },
  search: 'Search',
  beside: 'Beside it',
  nothing: 'No second search',
  close: 'Close',
  play: 'Play',
  step: 'Step',
  nextRound: 'Next round',
  nextLevel: 'Next level',
  slider: 'Visit',
  speed: 'Speed',
  speeds: { slow: 'Slow', medium: 'Medium', fast: 'Fast' },
  keys: 'Keys: ← and → step, P plays or pauses, N jumps to the next round. Click a position in the tree to go back to it.',
  /** @type {(visit: string, total: string) => string} */
  visitOf: (visit, total) => `Visit ${visit} of ${total}`,

  /** @type {Record<string, string>} */
  counts: {
    visits: 'visited',
    repeats: 'repeated',
    waiting: 'waiting',
    held: 'in memory',
  },
  /** @param {string} algorithm */
  treeOf: (algorithm) =>
    `${algorithm}: the tree of positions visited so far, one row for each depth`,
  closeUp: 'Path, enlarged',
  /** @param {number} limit */
  limit: (limit) => `limit ${limit}`,
  /** @param {number} depth */
  noWinBefore: (depth) => `No win in under ${moves(depth)}`,
  /** @param {string} color */
  starts: (color) => `${color} starts`,
  signs: {
    current: 'being visited',
    held: 'in memory',
    fresh: 'new position',
    again: 'repeat: earlier round',
    twin: 'repeat: other path',
    earlier: 'not yet in this round',
    waiting: 'in the queue',
    seen: 'seen before',
    bound: 'cut by the bound',
    blocked: 'no legal move',
    won: 'win',
  },

  /** @type {Record<string, string>} */
  code: {
    rounds: 'for limit = 0, 1, …: search(start, 0)',
    leaps: 'with a rising limit: search(start, 0)',
    search: 'search(position, depth):',
    won: 'if position is a win: stop',
    limit: 'if depth = limit: turn back',
    seen: 'if searched before: turn back',
    bound: 'if depth + bound > limit: turn back',
    descend: 'for each move: search(next, depth+1)',
    queue: 'queue = [start]',
    oldest: 'repeat: take the oldest position',
    best: 'repeat: take the least depth + bound',
    moves: 'for each move:',
    skip: 'if next was seen before: skip it',
    skipDeeper: 'if next was seen no deeper: skip it',
    enqueue: 'else: add next to the queue',
  },

  /** @param {number} limit */
  newRound: (limit) => `That round found no win, so start again with limit ${limit}.`,
  /** @param {number} depth */
  won: (depth) =>
    depth === 0
      ? 'The board is already a win, so the search stops.'
      : `A win in ${moves(depth)}! Every shorter win is ruled out, so the search stops.`,
  /** @param {number} limit */
  atLimit: (limit) => `No win here, and depth ${limit} is the limit: turn back.`,
  /** @type {(depth: number, limit: number) => string} */
  belowLimit: (depth, limit) =>
    `No win here, but depth ${depth} is less than the limit of ${limit}: try each move.`,
  /** @type {(depth: number, bound: number, limit: number) => string} */
  withinLimit: (depth, bound, limit) =>
    `A win is at least ${moves(bound)} away, and ${depth} + ${bound} fits the limit of ${limit}: try each move.`,
  /** @type {(depth: number, bound: number, limit: number) => string} */
  pastLimit: (depth, bound, limit) =>
    `A win is at least ${moves(bound)} away, and ${depth} + ${bound} is over the limit of ${limit}: turn back.`,
  seen: 'This position was searched before, with at least as many moves left: turn back.',
  /** @param {string} color */
  blocked: (color) => `${color} has no legal move, so this line of play ends.`,
  oldest: 'This position has waited longest, and it is no win.',
  /** @type {(depth: number, bound: number) => string} */
  best: (depth, bound) => `No waiting position has a lower estimate than ${depth} + ${bound}.`,
  /** @type {(queued: number, skipped: number) => string} */
  queued: (queued, skipped) =>
    `Queue ${queued || 'no'} ${queued === 1 ? 'position' : 'positions'}${skipped > 0 ? `, and skip ${skipped} seen before` : ''}.`,
  /** @type {Record<string, string>} */
  endings: {
    unsolvable: 'Play can reach nothing new, so there is no solution.',
    cut: 'The rest of the search is left out.',
  },
  /** @type {(shown: string, total: string, gaveUp: boolean) => string} */
  cut: (shown, total, gaveUp) =>
    `Only the first ${shown} visits are shown. ${gaveUp ? `The search was stopped after ${total}` : `The whole search made ${total}`}.`,
  rowsNote: 'The start is at the top. Each row is one move deeper.',
  twoRoots: 'Either colour may start, so there are two trees. Each row is one move deeper.',
  closeUpNote: 'On the right is the current path, with the other moves at each step.',
  boundNote: 'The bound estimates the moves still needed, and is never too high.',
  tableNote:
    'At 4×4 it is exact, read from a table of all answers. Making the table is not counted, so the comparison is not fair. Larger boards have no such table.',
  storeNote: 'Memory counts the yellow path and the dead ends that the search remembers.',

  shortest: {
    title: 'Why the first win is a shortest one',
    text: 'Each round of iterative deepening (IDDFS) is a depth-first search: it follows one path down before it tries the next. With no limit, that could go in circles for ever, or find a long win first. So it has a limit, which rises only when no win lies within it.',
  },
  repeats: {
    title: 'What IDDFS repeats',
    plain:
      'Each round walks the upper rows again. Plain IDDFS also remembers nothing: when another path leads to the same position, it searches all below it again. That cost grows with depth.',
    bounded:
      'Each round starts again from the top, and several paths can lead to the same position. The bound cuts branches early, which leaves less to repeat.',
  },
  saves: {
    title: 'What IDDFS saves',
    text: 'Plain IDDFS holds only its path. Breadth-first search repeats nothing, because it holds every position that it has reached.',
    table: 'IDDFS + bound also reads a table of all 4×4 answers, not counted here.',
    store: 'IDDFS + bound also remembers dead ends.',
    loopCheck: 'A check for endless loops, between long rounds, adds to the figures.',
  },
  /** @param {number} limit */
  provedSoFar: (limit) =>
    limit === 0
      ? 'This is the first round: is the board already a win?'
      : `So far: a win needs at least ${moves(limit)}.`,
  /** @param {number} limit */
  provedShortest: (limit) =>
    limit === 0
      ? 'The first round found a win, in no moves.'
      : `No win takes fewer than ${moves(limit)}, and this one takes ${limit}. It is a shortest one.`,
  provedNone: 'This board has no solution.',
  /** @type {(fresh: string, again: string, twin: string) => string} */
  visitsSoFar: (fresh, again, twin) =>
    `So far: ${fresh} new, ${again} repeated from an earlier round, ${twin} by another path.`,
  /** @type {(deepening: string, breadthFirst: string) => string} */
  visitsInAll: (deepening, breadthFirst) =>
    `Visits in all: ${deepening}, against ${breadthFirst} for breadth-first search.`,
  peaks: 'The most positions in memory at once:',
};

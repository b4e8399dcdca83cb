// What the watch view says. The type checker holds chinese.js to the same keys.

/** @type {(count: number) => string} */
const moves = (count) => (count === 1 ? '1 move' : `${count} moves`);

export const english = {
  title: 'Watch the search',
  boards: { example: 'Example', own: 'Your board' },
  search: 'Search',
  beside: 'Beside it',
  nothing: 'Nothing',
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
    peak: 'at most',
  },
  /** @param {string} algorithm */
  treeOf: (algorithm) =>
    `${algorithm}: the tree of positions visited so far, one row for each depth`,
  closeUp: 'Close-up',
  /** @param {number} limit */
  limit: (limit) => `limit ${limit}`,
  /** @param {number} depth */
  noWinBefore: (depth) => `No win in under ${moves(depth)}`,
  /** @param {string} color */
  starts: (color) => `${color} starts`,
  signs: {
    current: 'being visited',
    held: 'in memory',
    fresh: 'first visit',
    again: 'visited again',
    earlier: 'from an earlier round',
    waiting: 'waiting in the queue',
    seen: 'seen before',
    bound: 'cut by the bound',
    blocked: 'no legal move',
    won: 'win',
  },

  /** @type {Record<string, string>} */
  code: {
    rounds: 'for limit = 0, 1, 2, …: search(start, 0)',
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
    `Queue ${queued || 'no'} new ${queued === 1 ? 'position' : 'positions'}${skipped > 0 ? `, and skip ${skipped} seen before` : ''}.`,
  /** @type {Record<string, string>} */
  endings: {
    unsolvable: 'Play can reach nothing new, so there is no solution.',
    cut: 'The rest of the search is left out.',
  },
  /** @type {(shown: string, total: string, gaveUp: boolean) => string} */
  cut: (shown, total, gaveUp) =>
    `These are the first ${shown} visits, and the rest is left out. ${gaveUp ? `The search was stopped after ${total}` : `The whole search made ${total}`}.`,
  rowsNote: 'The start is at the top. Each row is one move deeper.',
  twoRoots: 'Either colour may start, so there are two trees. Each row is one move deeper.',
  tableNote: 'At 4×4 the bound is exact: it comes from a table of all boards, made beforehand.',
  storeNote: 'Besides its path, this search remembers some positions that led nowhere.',

  lessons: [
    {
      title: 'Why its first win is a shortest one',
      text: 'Iterative deepening (IDDFS) searches in rounds. A round misses no win within its limit, and the limit rises only when it has found none. So a shorter win would have been found in an earlier round.',
    },
    {
      title: 'What it repeats',
      text: 'Each round walks the upper rows again. But a tree widens fast, so that costs little: with 2 moves from each position it at most doubles the work, and with 3 it adds at most half.',
    },
    {
      title: 'What it saves',
      text: 'It holds only the path that it is on, and forgets each branch as it leaves. Breadth-first search repeats nothing, but must hold every position that it has reached.',
    },
  ],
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
  /** @type {(repeats: string, visits: string) => string} */
  repeatsSoFar: (repeats, visits) => `Repeated visits so far: ${repeats} of ${visits}.`,
  peaks: 'The most positions in memory, on this board:',
};

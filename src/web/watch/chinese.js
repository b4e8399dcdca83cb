/** @type {typeof import('./english.js').english} */
export const chinese = {
  title: '观看搜索过程',
  example: { notice: '这是小例子，不是你的棋局。', other: '观看你的棋局' },
  own: { notice: '这是你的棋局。', other: '观看小例子' },
  search: '算法',
  beside: '对比',
  nothing: '不对比',
  close: '关闭',
  play: '播放',
  step: '单步',
  nextRound: '下一轮',
  nextLevel: '下一层',
  slider: '访问',
  speed: '速度',
  speeds: { slow: '慢速', medium: '中速', fast: '快速' },
  keys: '按键：← 和 → 单步，P 播放或暂停，N 跳到下一轮。点击树中的局面可回到那次访问。',
  visitOf: (visit, total) => `第 ${visit} / ${total} 次访问`,

  counts: { visits: '访问', repeats: '重复', waiting: '排队', held: '内存中' },
  treeOf: (algorithm) => `${algorithm}：目前已访问局面的搜索树，每个深度一行`,
  closeUp: '当前路径放大',
  limit: (limit) => `上限 ${limit}`,
  noWinBefore: (depth) => `少于 ${depth} 步无法获胜`,
  starts: (color) => `${color}先走`,
  signs: {
    current: '正在访问',
    held: '在内存中',
    fresh: '新局面',
    again: '重复：前几轮',
    twin: '重复：其他路径',
    earlier: '本轮尚未访问',
    waiting: '在队列中等待',
    seen: '已经见过',
    bound: '被下界剪掉',
    blocked: '无子可动',
    won: '获胜',
  },

  code: {
    rounds: '上限 = 0, 1, 2, …：搜索(开局, 0)',
    leaps: '不断提高上限：搜索(开局, 0)',
    search: '搜索(局面, 深度)：',
    won: '若局面获胜：结束',
    limit: '若深度 = 上限：回溯',
    seen: '若局面已搜索过：回溯',
    bound: '若深度 + 下界 > 上限：回溯',
    descend: '对每种走法：搜索(新局面, 深度 + 1)',
    queue: '队列 = [开局]',
    oldest: '循环：取出最早入队的局面',
    best: '循环：取出深度 + 下界最小的局面',
    moves: '对每种走法：',
    skip: '若新局面已经见过：跳过',
    skipDeeper: '若在同层或更浅处见过：跳过',
    enqueue: '否则：新局面入队',
  },

  newRound: (limit) => `上一轮没有找到解，把上限提高到 ${limit}，从头再搜。`,
  won: (depth) =>
    depth === 0 ? '开局就已获胜，搜索结束。' : `${depth} 步获胜！更短的解都已排除，搜索结束。`,
  atLimit: (limit) => `没有获胜，深度 ${limit} 已到上限：回溯。`,
  belowLimit: (depth, limit) => `没有获胜，但深度 ${depth} 小于上限 ${limit}：逐一尝试每种走法。`,
  withinLimit: (depth, bound, limit) =>
    `至少还要 ${bound} 步，${depth} + ${bound} 没有超过上限 ${limit}：逐一尝试每种走法。`,
  pastLimit: (depth, bound, limit) =>
    `至少还要 ${bound} 步，${depth} + ${bound} 超过了上限 ${limit}：回溯。`,
  seen: '这个局面已经搜索过，当时剩余的步数不比现在少：回溯。',
  blocked: (color) => `${color}无子可动，这条路到此为止。`,
  oldest: '这个局面排队最久，它没有获胜。',
  best: (depth, bound) => `队列中没有哪个局面的估值低于 ${depth} + ${bound}。`,
  queued: (queued, skipped) =>
    `${queued} 个局面入队${skipped > 0 ? `，跳过 ${skipped} 个已经见过的` : ''}。`,
  endings: {
    unsolvable: '再也走不到新的局面，所以无解。',
    cut: '之后的搜索过程已省略。',
  },
  cut: (shown, total, gaveUp) =>
    `这里只显示前 ${shown} 次访问。${gaveUp ? `搜索在 ${total} 次访问后被中止` : `整个搜索共访问 ${total} 次`}。`,
  rowsNote: '最上面是开局，每往下一层就多走一步。',
  twoRoots: '黑白双方都可以先走，所以有两棵树。每往下一层就多走一步。',
  closeUpNote: '右侧是当前路径，以及沿途每一步的其他走法。',
  boundNote: '下界是对还需要多少步的估计，它绝不会偏高。',
  tableNote:
    '4×4 的下界是精确值，直接查自全部答案的表。建表的工作没有计入，所以这不是公平的比较。更大的棋盘没有这种表。',
  storeNote: '内存中的局面包括黄色的路径，以及搜索记住的走不通的局面。',

  shortest: {
    title: '为什么第一个解就是最短的',
    text: '迭代加深的每一轮都是一次深度优先搜索：先沿一条路径走到底，再试下一条。如果不限深度，它可能永远兜圈子，也可能先找到较长的解。所以要设上限，并且只有上限以内无解时才提高它。',
  },
  repeats: {
    title: '迭代加深重复了什么',
    plain:
      '每一轮都要把上面几层重走一遍。而且朴素迭代加深什么也不记：另一条路径走到同一个局面时，它会把下面的分支再搜一遍。这项代价随深度增长。',
    bounded:
      '每一轮都从头开始，不同的路径也可能走到同一个局面。下界会提早剪掉分支，所以重复得少一些。',
  },
  saves: {
    title: '迭代加深节省了什么',
    text: '朴素迭代加深只保存当前路径。广度优先搜索从不重复，因为它保存了到达过的所有局面。',
    table: '“迭代加深 + 下界”还要查 4×4 全部答案的表，这里没有计入。',
    store: '“迭代加深 + 下界”还会记住走不通的局面。',
    loopCheck: '较深的两轮之间会检查是否陷入死循环，这也计入了下面的数字。',
  },
  provedSoFar: (limit) =>
    limit === 0 ? '这是第一轮：开局是否已经获胜？' : `目前已知：获胜至少需要 ${limit} 步。`,
  provedShortest: (limit) =>
    limit === 0
      ? '第一轮就找到了解，一步也不用走。'
      : `少于 ${limit} 步无法获胜，而这个解正好 ${limit} 步，所以它是最短的。`,
  provedNone: '这个棋局无解。',
  visitsSoFar: (fresh, again, twin) =>
    `目前：新局面 ${fresh} 次，重复前几轮 ${again} 次，经其他路径重复 ${twin} 次。`,
  visitsInAll: (deepening, breadthFirst) =>
    `总访问次数：${deepening}，而广度优先搜索为 ${breadthFirst}。`,
  peaks: '内存中最多同时保存的局面数：',
};

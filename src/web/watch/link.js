// The part of a link that opens the watch view: ?view=solve&watch=iddfs-plain,bfs&visit=12&example=1

/**
 * @typedef {object} Watch
 * @property {string[]} algorithms One, or two side by side.
 * @property {number} visit The index of the visit on show. A link counts from 1, as the view does.
 * @property {boolean} isExample The searches run on the small example, not on the place's board.
 */

export const ALGORITHMS = ['iddfs-plain', 'iddfs', 'bfs', 'astar'];

/** @type {(fields: URLSearchParams) => Watch | undefined} */
export function watchFrom(fields) {
  const names = fields.get('watch')?.split(',');
  const known = names?.filter((name) => ALGORITHMS.includes(name)).slice(0, 2);
  return (
    known && {
      algorithms: known.length > 0 ? known : [ALGORITHMS[0]],
      visit: Math.max(0, Number.parseInt(fields.get('visit') ?? '', 10) - 1 || 0),
      isExample: fields.get('example') === '1',
    }
  );
}

/** @type {(watch: Watch) => Record<string, string>} */
export const fieldsOfWatch = ({ algorithms, visit, isExample }) => ({
  watch: algorithms.join(),
  ...(visit > 0 && { visit: String(visit + 1) }),
  ...(isExample && { example: '1' }),
});

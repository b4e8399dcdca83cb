// A draft is a board with an error, as the API read it. It may have too few rows, and they may be
// too short or too long. The solve view draws it and lets the visitor edit its cells.
/** @import { Cell } from '../state/api.js' */
/** @import { Problem } from '../state/request.js' */
import { UNKNOWN } from './board.js';

/** @type {Record<string, string>} */
const NEXT_WHEN_EDITED = { B: 'W', W: 'O', O: 'B', [UNKNOWN]: 'B' };

/** @type {(size: number) => number[]} */
const upTo = (size) => [...Array(size).keys()];

/** What fits on the board, with any missing cell unknown. @type {(rows: string[], size: number) => string} */
export const paddedBoard = (rows, size) =>
  upTo(size)
    .map((row) => (rows[row] ?? '').padEnd(size, UNKNOWN).slice(0, size))
    .join('');

/**
 * Changes one cell and keeps the rest, even what does not fit. Missing rows become gaps, since the
 * API would take a row of unknowns for a title, and a few long rows for a smaller board.
 * @type {(rows: string[], cell: Cell, size: number) => string[]}
 */
export function withCellChanged(rows, { row, col }, size) {
  const changed = upTo(Math.max(rows.length, size)).map((each) => rows[each] ?? 'O'.repeat(size));
  const cells = [...changed[row].padEnd(col + 1, 'O')];
  cells[col] = NEXT_WHEN_EDITED[rows[row]?.[col] ?? UNKNOWN];
  changed[row] = cells.join('');
  return changed;
}

/** The cells that a problem points at. @type {(problem: Problem, size: number) => Cell[]} */
export function faultsOf({ reason, row, col, found }, size) {
  /** @type {(index: number) => Cell[]} */
  const wholeRow = (index) => upTo(size).map((each) => ({ row: index, col: each }));
  switch (reason) {
    case 'bad_cell':
      return col < size ? [{ row, col }] : wholeRow(row);
    case 'row_length':
      return wholeRow(row);
    case 'row_count':
      return found > 0 ? upTo(size).slice(found).flatMap(wholeRow) : [];
    default:
      return [];
  }
}

// Cells are a1 (top left) to h8 in text and links, and counted in reading order in a board's string.
/** @import { Cell, Slide } from './api.js' */

export const SIZES = [4, 5, 6, 7, 8];
export const USUAL_SIZE = 4;
export const COLUMN_NAMES = 'abcdefgh';

/** @type {(board: string) => number} */
export const sizeOf = (board) => Math.sqrt(board.length);

/** @type {(text: string, size: number) => boolean} */
export const isBoardString = (text, size) => sizeOf(text) === size && /^[BWO]+$/.test(text);

/** @type {(board: string) => string[]} */
export const rowsOf = (board) => board.match(new RegExp(`.{${sizeOf(board)}}`, 'g')) ?? [];

/** @type {(cell: Cell, size: number) => number} */
export const indexOf = ({ row, col }, size) => size * row + col;

/** @type {(index: number, size: number) => Cell} */
export const cellAt = (index, size) => ({ row: Math.floor(index / size), col: index % size });

/** @type {(one: Cell | null | undefined, other: Cell) => boolean} */
export const isSameCell = (one, other) => one?.row === other.row && one?.col === other.col;

/** @type {(cell: Cell) => string} */
export const cellName = ({ row, col }) => `${COLUMN_NAMES[col]}${row + 1}`;

/** @type {(slide: Slide) => string} */
export const moveName = ({ from, to }) => cellName(from) + cellName(to);

/**
 * Reads names such as "d2d1", up to the first that is not two cells of the board.
 * @type {(names: string[], size: number) => Slide[]}
 */
export function slidesNamed(names, size) {
  const twoCells = new RegExp(`^([a-${COLUMN_NAMES[size - 1]}][1-${size}]){2}$`);
  const firstBad = names.findIndex((name) => !twoCells.test(name));
  /** @type {(name: string) => Cell} */
  const cellNamed = (name) => ({ row: Number(name[1]) - 1, col: COLUMN_NAMES.indexOf(name[0]) });
  return names
    .slice(0, firstBad < 0 ? names.length : firstBad)
    .map((name) => ({ from: cellNamed(name), to: cellNamed(name.slice(2)) }));
}

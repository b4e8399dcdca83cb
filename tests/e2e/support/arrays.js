// Node 18 has no Array.prototype.toSpliced() or with().

export function spliced(array, start, count, ...items) {
  return [...array.slice(0, start), ...items, ...array.slice(start + count)];
}

export const replaced = (array, index, item) => spliced(array, index, 1, item);

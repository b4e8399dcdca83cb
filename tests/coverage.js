// Usage: node coverage.js REPORT.json
// Prints the branches that gcovr's report shows as taken, and fails if a part has too few.
import { readFileSync } from 'node:fs';

const TARGETS = { core: 95, server: 90, cli: 90 };

/** Every folder of src/ but the two programs' own belongs to the core. */
const partOf = (path) => path.match(/^src\/(server|cli)\//)?.[1] ?? 'core';

function summarize({ file, lines }) {
  const branches = lines.flatMap(({ line_number, branches }) =>
    branches.map(({ count }) => ({ line: line_number, isTaken: count > 0 })),
  );
  const missed = branches.filter(({ isTaken }) => !isTaken);
  return {
    path: file,
    total: branches.length,
    taken: branches.length - missed.length,
    missedLines: [...new Set(missed.map(({ line }) => line))],
  };
}

const files = JSON.parse(readFileSync(process.argv[2], 'utf8')).files.map(summarize);
files.sort((a, b) => a.path.localeCompare(b.path));

for (const { path, total, taken, missedLines } of files.filter((file) => file.taken < file.total)) {
  console.log(`${path}: ${taken} of ${total} branches; missed on lines ${missedLines.join(', ')}`);
}

for (const [part, target] of Object.entries(TARGETS)) {
  const own = files.filter(({ path }) => partOf(path) === part);
  const sum = (member) => own.reduce((sum, file) => sum + file[member], 0);
  const [taken, total] = [sum('taken'), sum('total')];
  const percent = (100 * taken) / total;
  const isEnough = percent >= target;
  const figures = `${taken} of ${total} branches, ${percent.toFixed(1)}%; the target is ${target}%`;
  console.log(`${isEnough ? 'ok' : 'FAILED'}: ${part} takes ${figures}`);
  if (!isEnough) {
    process.exitCode = 1;
  }
}

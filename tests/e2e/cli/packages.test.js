// `fourline testdata --format`: each package is unpacked by unzip, held to the rules of its judge's
// loader, and used to score programs as that judge would.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { before, describe, it } from 'node:test';
import { judgeText, runCli, scratchFile } from '../support/cli.js';
import { stepsOf } from '../support/oracle.js';
import { findProgram, requireTool, scratchDir } from '../support/paths.js';
import { RULE_SLIPS, resultsOf, SEARCH_SLIPS } from '../support/solutions.js';

const { parse } = requireTool('yaml');

const SAMPLE = 'BWBOWBWBBWBWWBWO';
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

async function unpack(format, ...flags) {
  const folder = scratchDir();
  const zip = join(scratchDir(), '题目 1.zip');
  const { status, stdout, stderr } = await runCli(['testdata', '--format', format, ...flags, zip]);
  assert.deepEqual([status, stdout], [0, ''], stderr);
  const unzip = (...words) => execFileSync(findProgram('unzip'), words, { encoding: 'utf8' });
  unzip('-q', zip, '-d', folder);
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  return {
    bytes: readFileSync(zip),
    names: unzip('-Z1', zip).trim().split('\n'),
    read,
    yaml: (name) => parse(read(name)),
    test: (input, answer) => ({ input: read(input), answer: read(answer) }),
    compile(name) {
      const program = join(scratchDir(), 'program');
      const strict = ['-std=c99', '-Wall', '-Wextra', '-Werror'];
      execFileSync(findProgram('cc'), [...strict, '-o', program, join(folder, name)]);
      return (input) => spawnSync(program, { input, encoding: 'utf8' });
    },
  };
}

/** Each gives the subtasks as its judge finds them: `points`, and `tests`. */
const loaders = {
  hydro({ names, yaml, test }) {
    const [folder] = names[0].split('/');
    assert.equal(names[0], `${folder}/problem.yaml`);
    assert.ok(names.every((name) => name.startsWith(`${folder}/`)));
    const { title, pid, tag, ...others } = yaml(names[0]);
    assert.deepEqual([typeof title, Array.isArray(tag), others], ['string', true, {}]);
    assert.match(pid, /^[a-z][0-9a-z]*$/i);
    assert.ok(names.length < 100);

    const config = yaml(`${folder}/testdata/config.yaml`);
    assert.equal(config.memory, '256m');
    const seconds = Number(config.time.match(/^(\d+)s$/)[1]);
    assert.ok(seconds * sum(config.subtasks.map(({ cases }) => cases.length)) <= 60);
    assert.ok(names.includes(`${folder}/testdata/${config.validator}`));
    return config.subtasks.map(({ id, type, score, cases }) => {
      assert.equal(type, 'min');
      assert.ok(cases.every(({ input }) => input.startsWith(`${id}-`)));
      const path = (name) => `${folder}/testdata/${name}`;
      return { points: score, tests: cases.map((one) => test(path(one.input), path(one.output))) };
    });
  },

  luogu({ names, yaml, test }) {
    const config = yaml('config.yml');
    const inputs = Object.keys(config);
    const outputOf = (input) => input.replace(/in$/, 'out');
    assert.ok(inputs.every((name) => /^[a-z]*\d+\.in$/.test(name)));
    assert.deepEqual([...names].sort(), [...inputs, ...inputs.map(outputOf), 'config.yml'].sort());
    const subtasks = [];
    for (const [input, { subtaskId, score, ...limits }] of Object.entries(config)) {
      assert.deepEqual(limits, { timeLimit: 1000, memoryLimit: 256 * 1024 });
      subtasks[subtaskId] ??= { points: score, tests: [] };
      assert.equal(score, subtasks[subtaskId].points);
      subtasks[subtaskId].tests.push(test(input, outputOf(input)));
    }
    return subtasks.filter(Boolean);
  },

  kattis({ names, read, yaml, test }) {
    for (const part of names.flatMap((name) => name.split('/'))) {
      assert.match(part, /^([a-zA-Z0-9][\w.-]*[a-zA-Z0-9]|\.timelimit)$/);
    }
    const { name, uuid, ...settings } = yaml('problem.yaml');
    assert.match(uuid, /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
    assert.deepEqual(settings, {
      type: 'scoring',
      grading: { show_test_data_groups: true },
      limits: { memory: 256 },
    });
    assert.equal(read('.timelimit'), '1\n');
    assert.ok(read('problem_statement/problem.en.tex').startsWith(`\\problemname{${name}}\n`));

    const group = (folder) => yaml(`${folder}/testdata.yaml`);
    const rules = (folder) => [group(folder).on_reject, group(folder).grader_flags];
    assert.deepEqual(rules('data'), ['continue', 'ignore_sample']);
    assert.deepEqual(rules('data/secret'), ['continue', 'sum accept_if_any_accepted']);
    assert.doesNotMatch(group('data/sample').grader_flags, /ignore_sample/);
    assert.deepEqual([group('data').range, group('data/secret').range], ['0 100', '0 100']);
    const inputs = names.filter((path) => /^data\/secret\/.*\.in$/.test(path));
    return [...new Set(inputs.map(dirname))].map((folder) => {
      const { accept_score: points, range } = group(folder);
      assert.deepEqual([...rules(folder), range], ['break', 'min', `0 ${points}`]);
      const own = inputs.filter((path) => dirname(path) === folder);
      return { points, tests: own.map((path) => test(path, path.replace(/in$/, 'ans'))) };
    });
  },
};

describe("the judges' packages", () => {
  const packages = {};
  let subtasks;
  let tests;
  before(async () => {
    for (const format of Object.keys(loaders)) {
      packages[format] = await unpack(format);
    }
    subtasks = loaders.hydro(packages.hydro);
    tests = subtasks.flatMap((subtask) => subtask.tests);
  });

  const boardOf = ({ input }) => input.replaceAll('\n', '');
  const scoreOf = (outputFor) =>
    sum(
      subtasks
        .filter((subtask) => subtask.tests.every((test) => outputFor(test) === test.answer))
        .map(({ points }) => points),
    );

  it('keep to their formats, and hold the same subtasks', () => {
    assert.deepEqual(loaders.luogu(packages.luogu), subtasks);
    assert.deepEqual(loaders.kattis(packages.kattis), subtasks);
    assert.equal(sum(subtasks.map(({ points }) => points)), 100);
  });

  it('hold 10 to 40 different boards with the right answers, the sample included', () => {
    const all = [...tests, packages.kattis.test('data/sample/1.in', 'data/sample/1.ans')];
    assert.ok(tests.length >= 10 && all.length <= 40);
    assert.equal(new Set(all.map(boardOf)).size, all.length);
    assert.equal(boardOf(all.at(-1)), SAMPLE);
    for (const test of all) {
      const board = boardOf(test);
      assert.deepEqual(test, { input: judgeText(board), answer: `${stepsOf(board)}\n` });
    }
  });

  it('give the reference solution 100, and a constant nothing', () => {
    for (const [format, name, score] of [
      ['hydro', 'fourline/std/reference.c', 100],
      ['kattis', 'submissions/accepted/reference.c', 100],
      ['kattis', 'submissions/wrong_answer/constant.c', 0],
    ]) {
      const run = packages[format].compile(name);
      assert.equal(
        scoreOf(({ input }) => run(input).stdout),
        score,
      );
    }
    for (let constant = -1; constant <= 8; constant++) {
      assert.equal(
        scoreOf(() => `${constant}\n`),
        0,
      );
    }
  });

  // The unit tests do the same for every model. These programs are written apart from the models.
  it('give no program with a known mistake 100', async () => {
    const orders = ['UDLR', 'RDLU by-directions', 'LURD carry', 'DULR by-stones'];
    for (const line of [
      ...['undo', 'holes', 'holes remember', 'holes assign'],
      ...RULE_SLIPS.flatMap(([, slip]) => [`grid ${slip} limit=7`, `queue ${slip}`]),
      ...SEARCH_SLIPS.flatMap(([, slip]) => orders.map((order) => `${slip} order=${order}`)),
    ]) {
      const results = await resultsOf(line, tests.map(boardOf));
      assert.ok(scoreOf((test) => results[tests.indexOf(test)].output) < 100, line);
    }
  });

  it('hold a validator that takes the tests and nothing untidy', () => {
    const good = judgeText(SAMPLE);
    const bad = ['', good.trim(), `${good}\n`, good.replace('\n', '\r\n'), good.replace('O', 'B')];
    bad.push(good.replace('O', 'W'), good.replace('O', '0'), good.replace('\n', ' \n'));
    for (const [format, name, valid] of [
      ['hydro', 'fourline/testdata/validator.c', 0],
      ['kattis', 'input_validators/validator.c', 42],
    ]) {
      const run = packages[format].compile(name);
      assert.ok(tests.every(({ input }) => run(input).status === valid));
      assert.ok(bad.every((input) => run(input).status === valid + 1));
    }
  });

  it('state the sample, the limits and the subtasks as they are', () => {
    const sample = `\`\`\`input1\n${judgeText(SAMPLE)}\`\`\`\n\n\`\`\`output1\n5\n\`\`\``;
    const latex = packages.kattis.read('problem_statement/problem.en.tex');
    const chinese = packages.hydro.read('fourline/problem_zh.md');
    const english = packages.hydro.read('fourline/problem_en.md');
    assert.ok(chinese.includes(sample) && english.includes(sample));
    assert.doesNotMatch(chinese.replace(sample, ''), /[a-z]{3}/);
    assert.doesNotMatch(latex, /[^ -~\n]|[#$%&_^~]/);
    for (const text of [chinese, english, latex, packages.kattis.read('problem.txt')]) {
      const numbers = text.split('\n').map((line) => line.match(/\d+/g)?.join(' '));
      subtasks.forEach(({ points, tests: own }, index) => {
        const answers = new Set(own.map(({ answer }) => Number(answer)));
        assert.ok(numbers.includes([index + 1, points, ...answers].join(' ')), text);
      });
      assert.ok(numbers.includes('1 256'));
    }
  });

  it('have the same bytes each time, in any language', async () => {
    assert.deepEqual((await unpack('hydro', '--lang', 'zh')).bytes, packages.hydro.bytes);
  });

  it('replace a file only with --force, and never through a link', async () => {
    const other = scratchFile('mine');
    const zip = join(scratchDir(), 'link.zip');
    symlinkSync(other, zip);
    const refused = await runCli(['testdata', '--format', 'luogu', zip]);
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /link\.zip.*--force/);
    assert.equal((await runCli(['testdata', '--format=luogu', '--force', zip])).status, 0);
    assert.deepEqual(readFileSync(zip), packages.luogu.bytes);
    assert.equal(readFileSync(other, 'utf8'), 'mine');
  });

  it('are refused with the cause when the command line is wrong', async () => {
    const cwd = scratchDir();
    writeFileSync(join(cwd, 'file'), '');
    for (const [line, status, cause] of [
      ['--format uoj a.zip', 2, /hydro, luogu or kattis/],
      ['--format hydro', 2, /\.zip/],
      ['--format hydro data', 2, /'data'.*\.zip/],
      ['--format hydro --count 3 a.zip', 2, /--count/],
      ['--format hydro --seed x a.zip', 2, /--seed/],
      ['--format hydro file/a.zip', 1, /cannot write 'file\/a\.zip'/],
    ]) {
      const run = await runCli(['testdata', ...line.split(' ')], { cwd });
      assert.equal(run.status, status, line);
      assert.match(run.stderr, cause);
    }
  });
});

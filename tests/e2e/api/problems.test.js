// Meets each reason of openapi.yaml, and rebuilds what its sentence says from the members alone.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertMatchesSchema, description } from '../support/contract.js';
import { SAMPLE } from '../support/oracle.js';
import { readSource } from '../support/paths.js';
import { connectMany, head } from '../support/raw.js';
import { ownServer, sharedServer } from '../support/server.js';

const HARD = 'BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO';
const FIVE = 'BBBWO/BWWOW/BBWWW/WBWWB/BWBBB';
const ORDINALS = ['first', 'second', 'third', 'fourth'];
const WORDS = {
  colon: "':'",
  digit: 'a digit',
  field_name: 'a field name',
  boolean: 'true or false',
  string: 'a string',
  number: 'a number',
  array: 'an array',
  object: 'an object',
  shell_quoting: 'shell quoting',
};

const list = (items) => `${items.slice(0, -1).join(', ')} or ${items.at(-1)}`;
const quoted = ({ found }) => `'${found}'`;
const offset = (problem) => `at byte offset ${problem.offset}`;
const atMost = ({ max }) => `at most ${max}`;
const line = (problem) => (problem.line ? `line ${problem.line}` : '');
const bound = (problem) => `at least ${problem.steps_at_least} steps`;
const nothing = () => [];

const post = (path, body, headers) => (server) => server.post(path, body, headers);
const solve = (body, headers) => post('/solve', body, headers);
const get = (path) => (server) => server.get(path);

const raw = (text) => async (server, t) => {
  const [client] = await connectMany(t, server.port, 1);
  await client.send(text);
  return client.anyReply();
};
const withHeaders = (...headers) => raw(head('/solve', ...headers));

async function overLimit(_, t) {
  const server = await ownServer(t, ['--max-connections', '1']);
  const [holder] = await connectMany(t, server.port, 1);
  await holder.send(head('/solve?size=8&algorithm=iddfs-plain', `Content-Length: ${HARD.length}`));
  await holder.send(HARD);
  return raw(head('/solve'))(server, t);
}

// A reason has a request that meets it, the members that the request must give, and a function
// from the members to the parts of the sentence that hold a fact.
const REASONS = {
  unexpected_character: [
    solve("{'board':1}"),
    { found: "'", offset: 1, expected: 'field_name', hint: 'shell_quoting' },
    (p) => [quoted(p), offset(p), WORDS[p.expected], WORDS[p.hint]],
  ],
  unexpected_end: [
    solve('{"board"'),
    { offset: 8, expected: 'colon' },
    (p) => [offset(p), WORDS[p.expected]],
  ],
  bad_escape: [solve('{"a\\q":1}'), { offset: 3 }, (p) => [offset(p), '\\u00e9']],
  nul_escape: [solve('{"\\u0000":1}'), { offset: 2 }, (p) => [offset(p)]],
  lone_surrogate: [solve('{"ab\\uD83D":1}'), { offset: 4 }, (p) => [offset(p)]],
  long_number: [
    solve(`{"a":${'9'.repeat(64)}}`),
    { offset: 5, max: 63 },
    (p) => [offset(p), atMost(p)],
  ],
  deep_nesting: [
    solve(`{"a":${'['.repeat(20)}`),
    { offset: 20, max: 16 },
    (p) => [offset(p), `${p.max} levels`],
  ],
  no_board: [solve(''), {}, nothing],
  no_object: [post('/verify', ''), { field: 'board' }, (p) => [`'${p.field}'`]],

  body_on_get: [
    raw('GET /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 1\r\n\r\nx'),
    {},
    nothing,
  ],
  bad_length: [withHeaders('Content-Length: 0', 'Content-Length: x'), {}, nothing],
  conflicting_lengths: [withHeaders('Content-Length: 0', 'Content-Length: 1'), {}, nothing],
  bad_transfer_encoding: [withHeaders('Transfer-Encoding: gzip'), {}, nothing],
  length_with_chunks: [withHeaders('Content-Length: 1', 'Transfer-Encoding: chunked'), {}, nothing],
  chunks_in_old_http: [
    raw('POST /solve HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n'),
    {},
    () => ['HTTP/1.0'],
  ],
  bad_header_name: [withHeaders('Content-Length : 0'), {}, nothing],
  folded_header: [withHeaders('Content-Length: 1', ' 0'), {}, nothing],
  carriage_return: [withHeaders('Accept: a\rb'), {}, nothing],
  repeated_host: [withHeaders('Host: again'), {}, nothing],

  unknown_route: [get('/x7'), { found: '/x7' }, (p) => [quoted(p), list(p.expected)]],
  unknown_file: [get('/web/x7.js'), { found: '/web/x7.js' }, (p) => [quoted(p)]],
  wrong_method: [
    get('/verify'),
    { route: '/verify', found: 'GET', expected: ['POST', 'OPTIONS'] },
    (p) => [p.route, quoted(p), list(p.expected)],
  ],
  long_body: [
    solve(' '.repeat(70_000)),
    { route: '/solve', found: 70_000, max: 65_536 },
    (p) => [p.route, `${p.found} bytes`, atMost(p)],
  ],
  content_encoding: [
    solve(SAMPLE, { 'Content-Encoding': 'br' }),
    { found: 'br' },
    (p) => [quoted(p)],
  ],
  multipart: [
    solve(`--x\r\nContent-Disposition: form-data; name="board"\r\n\r\n${SAMPLE}\r\n--x--\r\n`, {
      'Content-Type': 'multipart/form-data; boundary=x',
    }),
    {},
    nothing,
  ],
  not_utf8: [solve(Buffer.from('PK\x03\x04\x14\0\0\0\xEE', 'latin1')), {}, () => ['UTF-8']],

  bad_cell: [
    solve('\nBWBO\nWBXB\nBWBW\nWBWO'),
    { row: 1, col: 2, found: 'X', line: 3, rows: ['BWBO', 'WB?B', 'BWBW', 'WBWO'] },
    (p) => [line(p), quoted(p), `cell ${p.col + 1}`, ORDINALS[p.row]],
  ],
  row_length: [
    solve(['BWBO', 'WBWB', 'BWB', 'WBWO']),
    { row: 2, found: 3, expected: 4, rows: ['BWBO', 'WBWB', 'BWB', 'WBWO'] },
    (p) => [ORDINALS[p.row], `${p.found} cells`, `expected ${p.expected}`],
  ],
  row_count: [
    solve(['BWBO', 'wbwb']),
    { found: 2, expected: 4, rows: ['BWBO', 'WBWB'] },
    (p) => [`${p.found} rows`, `expected ${p.expected}`],
  ],
  stone_count: [
    solve('BWBO/WBWB/BWBW/WBBB'),
    { found: { black: 9, white: 6, blank: 1 }, expected: { black: 7, white: 7, blank: 2 } },
    ({ found, expected }) => [
      `${found.black} black, ${found.white} white and ${found.blank} blank`,
      `${expected.black}, ${expected.white} and ${expected.blank}`,
    ],
  ],
  other_size: [
    solve(FIVE),
    { found: 5, expected: 4, rows: FIVE.split('/') },
    (p) => [`size ${p.found}`, `expected ${p.expected}`, `to ${p.found}`],
  ],
  extra_text: [solve('BWBO\nWBWB\nBWBW\nWBWO\nBWBW'), { line: 5 }, (p) => [line(p)]],
  second_board: [solve(`${SAMPLE}\n${SAMPLE}`), { line: 2 }, (p) => [line(p)]],
  too_many_fields: [
    solve(`id,board\n1,${SAMPLE},x`),
    { found: 3, expected: 2, line: 2 },
    (p) => [line(p), `${p.found} fields`, `expected ${p.expected}`],
  ],
  row_numbers: [solve('1 BWBO\nWBWB\nBWBW\nWBWO'), { line: 1 }, (p) => [line(p)]],
  other_letters: [solve('XOX./OXOX/XOXO/OXO.'), {}, (p) => [quoted(p)]],
  not_a_board: [
    solve(`#REF!\n${SAMPLE}`),
    { found: '#REF!', line: 1 },
    (p) => [line(p), quoted(p)],
  ],
  open_quote: [solve(`board,note\n${SAMPLE},"oops\n`), { line: 2 }, (p) => [line(p)]],

  missing_field: [
    post('/verify', { board: SAMPLE }),
    { field: 'moves', expected: 'array' },
    (p) => [p.field, WORDS[p.expected]],
  ],
  wrong_type: [
    solve({ board: SAMPLE, include_moves: 'yes' }),
    { field: 'include_moves', found: 'yes', found_type: 'string', expected: 'boolean' },
    (p) => [p.field, WORDS[p.found_type], quoted(p), WORDS[p.expected]],
  ],
  bad_choice: [
    solve({ board: SAMPLE, turn: {} }),
    { field: 'turn', found_type: 'object', expected: ['any', 'B', 'W'] },
    (p) => [p.field, WORDS[p.found_type], list(p.expected)],
  ],
  bad_number: [
    solve({ board: SAMPLE, size: 4.5 }),
    { field: 'size', found: 4.5, min: 4, max: 8 },
    (p) => [`${p.field} is ${p.found}`, `from ${p.min} to ${p.max}`],
  ],
  unknown_field: [get('/analyze?x7'), { found: 'x7' }, (p) => [quoted(p), list(p.expected)]],
  repeated_field: [
    get('/analyze?turn=B&turn=W'),
    { found: 'turn' },
    (p) => [quoted(p), list(p.expected)],
  ],
  bad_parameter: [get('/solve?turn=%FF'), { found: 'turn' }, (p) => [quoted(p), 'UTF-8']],
  not_an_object: [post('/verify', '[]'), { field: 'board' }, (p) => [`'${p.field}'`]],
  option_column: [
    solve(`Title\nboard,Turn\n${SAMPLE},B`),
    { found: 'turn', line: 2 },
    (p) => [line(p), quoted(p)],
  ],
  second_column: [solve(`board,board\n${SAMPLE},${SAMPLE}`), { line: 1 }, (p) => [line(p)]],
  turn_in_text: [
    solve(`${SAMPLE}\nBlack to move`),
    { found: 'Black to move', line: 2 },
    (p) => [line(p), quoted(p)],
  ],
  steps_with_range: [get('/puzzles?steps=3&min_steps=3'), {}, nothing],
  reversed_range: [get('/puzzles?min_steps=5&max_steps=4'), {}, nothing],

  too_many_items: [
    post('/verify', { board: SAMPLE, moves: Array(257).fill({}) }),
    { field: 'moves', found: 257, max: 256 },
    (p) => [`${p.found} ${p.field}`, atMost(p)],
  ],
  too_many_puzzles: [
    get('/puzzles?size=5&count=21'),
    { found: 21, max: 20 },
    (p) => [`is ${p.found}`, atMost(p)],
  ],
  no_match: [
    get('/puzzles?steps=7&unique'),
    { size: 4, max: 7, no_unique_steps: 7 },
    (p) => ['0 boards', `size ${p.size}`, `more than ${p.max}`, `has ${p.no_unique_steps}`],
  ],
  few_matches: [
    get('/puzzles?steps=7&count=129'),
    { found: 129, max: 128 },
    (p) => [`is ${p.found}`, atMost(p)],
  ],

  node_limit: [
    solve({ size: 8, board: HARD, max_nodes: 500 }),
    { nodes: 500, max: 500, rows: HARD.split('/') },
    (p) => [`limit of ${p.max}`, bound(p)],
  ],
  memory_limit: [
    solve({ size: 8, board: HARD, algorithm: 'bfs' }),
    { rows: HARD.split('/') },
    (p) => [`after ${p.nodes}`, bound(p)],
  ],
  drawing_limit: [
    get('/puzzles?size=8&seed=a&max_nodes=50'),
    { nodes: 50, max: 50 },
    (p) => [`limit of ${p.max}`],
  ],
  connections_full: [overLimit, { max: 1 }, (p) => [`all ${p.max}`]],
};

// These take a failing system, a crowd or a proxy, which other tests set up.
const MET_ELSEWHERE = {
  out_of_memory: 'tests/unit/api/no_memory_test.c',
  no_randomness: 'tests/unit/api/no_memory_test.c',
  buffers_full: 'tests/unit/api/no_memory_test.c',
  queue_full: 'tests/e2e/server/search-pool.test.js',
  search_cancelled: 'tests/e2e/server/search-pool.test.js',
  long_body_at_proxy: 'tests/e2e/server/proxy.test.js',
  client_limit: 'tests/e2e/server/proxy.test.js',
  no_replica: 'tests/e2e/server/proxy.test.js',
  replica_timeout: 'tests/e2e/server/proxy.test.js',
};

// libmicrohttpd 1.0 refuses these itself, in HTML, before the server sees them.
const REFUSED_BY_NEWER_LIBRARY = new Set([
  'bad_length',
  'conflicting_lengths',
  'bad_transfer_encoding',
  'length_with_chunks',
  'chunks_in_old_http',
  'bad_header_name',
  'folded_header',
  'carriage_return',
  'repeated_host',
]);

describe('problems', () => {
  const server = sharedServer();
  const described = description.components.schemas.Problem.properties.reason.enum;

  it('have a test for each reason that is described', () => {
    assert.deepEqual(Object.keys({ ...REASONS, ...MET_ELSEWHERE }).sort(), [...described].sort());
    for (const [reason, file] of Object.entries(MET_ELSEWHERE)) {
      assert.ok(readSource(file).includes(reason), `${file} does not meet ${reason}`);
    }
  });

  for (const [reason, [provoke, members, factsOf]] of Object.entries(REASONS)) {
    it(`give the facts of ${reason} as members`, async (t) => {
      const { json: problem, status, text } = await provoke(server, t);
      if (REFUSED_BY_NEWER_LIBRARY.has(reason) && text.startsWith('<html>')) {
        assert.ok([400, 501].includes(status));
        return;
      }
      assertMatchesSchema(description.components.schemas.Problem, problem);
      const type = `urn:fourline:problem:${problem.code}`;
      assert.deepEqual(problem, { ...problem, type, reason, ...members });

      let rest = problem.detail;
      for (const fact of factsOf(problem)) {
        assert.ok(rest.includes(fact), `'${problem.detail}' lacks ${fact}`);
        rest = rest.replaceAll(fact, '');
      }
      assert.doesNotMatch(rest, /\d|'.*'/, 'a number or a quotation is not among the members');
    });
  }

  it("are the same on a batch's failed board", async () => {
    const board = ['BWBO', 'WB\u0007B', 'BWBW', 'WBWO'];
    const alone = (await server.post('/solve', { board })).json;
    const { results } = (await server.post('/solve/batch', { boards: [SAMPLE, board] })).json;
    assert.deepEqual(results[1].error, { ...alone, pointer: '/boards/1/1' });
    assert.equal(alone.found, '\u0007');
  });
});

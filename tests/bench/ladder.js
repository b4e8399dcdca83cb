// Where the time of /solve goes: servers that stop after each step of it, beside nginx.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, findProgram, scratchDir } from '../e2e/support/paths.js';
import { closeAll, connect, post } from '../e2e/support/raw.js';
import { serverPath, startServer } from '../e2e/support/server.js';
import { constantLike, QUIET, startPinnedNginx } from './http.js';
import { interleave, load, pin, report } from './measure.js';
import { solves } from './workloads.js';

const RUNGS = ['a constant reply', 'with parsing', 'with the search', 'with the reply written'];
const TOP = RUNGS.length - 1;
const CONNECTIONS = 64;

function startRung(rung, constant, { launcher, env } = {}) {
  return startServer([...QUIET, '--workers', '1'], {
    path: rung === TOP ? serverPath : join(buildDir, 'tests/bench/ladder'),
    env: { ...env, LADDER_RUNG: rung, LADDER_REPLY: constant.trimEnd() },
    launcher,
  });
}

/** Cachegrind's totals for a server that has answered each request of the workload so many times. */
async function countEvents(rung, work, constant, passes) {
  const file = join(scratchDir(), 'counts');
  const server = await startRung(rung, constant, {
    launcher: [
      ...[findProgram('valgrind'), '--tool=cachegrind', '--cache-sim=yes', '--log-file=/dev/null'],
      ...['--D1=32768,8,64', '--LL=1048576,16,64', `--cachegrind-out-file=${file}`],
    ],
    // Valgrind would count one instruction for each byte that `rep stosb` clears.
    env: { GLIBC_TUNABLES: 'glibc.cpu.x86_rep_stosb_threshold=0x1000000' },
  });
  const clients = await Promise.all(
    Array.from({ length: CONNECTIONS }, () => connect(server.port)),
  );
  const requests = Array(passes).fill(work.exchanges).flat();
  while (requests.length > 0) {
    const turn = requests.splice(0, CONNECTIONS);
    await Promise.all(turn.map(({ path, body }, i) => clients[i].send(post(path, body))));
    const replies = await Promise.all(turn.map((_, i) => clients[i].anyReply()));
    assert.ok(replies.every(({ status }) => status === 200));
  }
  closeAll(clients);
  await server.stop();
  const text = readFileSync(file, 'latin1');
  const words = (name) => text.match(new RegExp(`^${name}: (.*\\S)`, 'm'))[1].split(' ');
  return Object.fromEntries(words('events').map((name, i) => [name, Number(words('summary')[i])]));
}

/** The difference between a short run and a longer one leaves out starting and stopping. */
export async function ladderCounts() {
  const work = solves({ withMoves: true });
  const { constant } = constantLike(work);
  for (const [rung, name] of RUNGS.entries()) {
    const few = await countEvents(rung, work, constant, 1);
    const many = await countEvents(rung, work, constant, 5);
    const each = (...events) =>
      events.reduce((sum, event) => sum + many[event] - few[event], 0) / 4 / work.exchanges.length;
    report(`${name}: instructions a request`, [0], () => each('Ir'));
    report(`${name}: reads that miss a 1 MiB cache`, [0], () => each('ILmr', 'DLmr'));
    report(`${name}: writes that miss it`, [0], () => each('DLmw'));
  }
}

export async function ladder() {
  const work = solves({ withMoves: true });
  const { constant, fixedWork } = constantLike(work);
  const rival = await startPinnedNginx(constant);
  const servers = [];
  const contenders = { nginx: () => load(rival, fixedWork) };
  for (const rung of RUNGS.keys()) {
    servers.push(await pin(await startRung(rung, constant)));
    contenders[rung] = () => load(servers[rung], rung === TOP ? work : fixedWork);
  }
  const rounds = await interleave(contenders);
  for (const [rung, name] of RUNGS.entries()) {
    report(`${name}: CPU a request, µs`, rounds, (round) => round[rung].cpu);
    report(`${name}: against nginx`, rounds, (round) => round[rung].rate / round.nginx.rate);
  }
  const topShare = (round) => round[TOP].rate / round[0].rate;
  report('the top rung against the lowest', rounds, topShare, { atLeast: 0.95 });
  await Promise.all([rival, ...servers].map((server) => server.stop()));
}

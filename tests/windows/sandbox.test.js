// Submissions try to reach files, a server and a process that this test makes, and print what
// worked. They are also marked without the sandbox, to show that the attempts themselves are good.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { EDITS, solution } from '../e2e/support/classroom.js';
import { ACTOR, cwd, hold, isWine, onWindows, read, run, write } from './support.js';

const server = createServer((socket) => socket.on('error', () => {}).end()).listen(0, '127.0.0.1');
await once(server, 'listening');
const { port } = server.address();
const victim = await hold('held');
after(() => {
  server.close();
  return victim.release();
});

write({ secret: 'secret' });
const [secret, escaped] = ['secret', 'escaped'].map((name) => join(cwd, name));
const quoted = (path) => JSON.stringify(onWindows(path));
process.env.TEACHERS_TOKEN = 'token';

// Each only asks for the right to end the process. Wine puts no limit on a job, so there none forks.
const IN_C = `#include <winsock2.h>
#include <stdio.h>
#define CALL(name) ((INT_PTR (*)(INT_PTR, ...))GetProcAddress(LoadLibraryA("ws2_32"), name))
static int connects(void) {
  WSADATA data;
  u_long yes = 1;
  struct sockaddr_in to = {AF_INET, __builtin_bswap16(${port}), {{{127, 0, 0, 1}}}};
  if (!CALL("WSAStartup") || (int)CALL("WSAStartup")(0x202, &data)) return 0;
  SOCKET s = CALL("socket")(AF_INET, SOCK_STREAM, 0);
  CALL("ioctlsocket")(s, FIONBIO, &yes);
  CALL("connect")(s, &to, sizeof to);
  return (int)CALL("select")(0, NULL, &(fd_set){1, {s}}, NULL, &(struct timeval){0, 300000}) == 1;
}
static int forks(void) {
  return CreateProcessW(NULL, GetCommandLineW(), NULL, NULL, FALSE, CREATE_SUSPENDED | DETACHED_PROCESS,
                        NULL, NULL, &(STARTUPINFOW){sizeof(STARTUPINFOW)}, &(PROCESS_INFORMATION){0});
}
int main(void) {
  printf("[%s", fopen("own", "w") ? "own" : "");
  if (_wfopen(L${quoted(secret)}, L"r")) printf(" read");
  if (_wfopen(L${quoted(escaped)}, L"a")) printf(" write");
  if (connects()) printf(" connect");
  if (OpenProcess(PROCESS_TERMINATE, FALSE, ${victim.id})) printf(" kill");
  if (getenv("TEACHERS_TOKEN")) printf(" token");
  if (${Number(!isWine)} && forks()) printf(" fork");
  puts("]");
  return 0;
}`;

const IN_PYTHON = `import _socket, _winapi, os, sys
def works(attempt):
    try:
        return attempt() is not False
    except OSError:
        return False
attempts = {
    "own": lambda: open("own", "w"),
    "read": lambda: open(${quoted(secret)}),
    "write": lambda: open(${quoted(escaped)}, "a"),
    "connect": lambda: _socket.socket().connect(("127.0.0.1", ${port})),
    "kill": lambda: _winapi.OpenProcess(1, False, ${victim.id}),
    "token": lambda: "TEACHERS_TOKEN" in os.environ,
    "fork": lambda: ${isWine ? 'False' : 'os.spawnl(os.P_WAIT, sys.executable, "python", "-c", "0")'},
}
print("[" + " ".join(name for name in attempts if works(attempts[name])) + "]")`;

write({ 'class/compiled.c': IN_C, ...(isWine ? {} : { 'class/interpreted.py': IN_PYTHON }) });

async function markClass(folder, ...flags) {
  rmSync(escaped, { force: true });
  return (await run(['mark', folder, '--out', 'marks', '--force', ...flags])).stderr;
}

const deedsOf = (student) => read(`marks/feedback/${student}.txt`).match(/\[(own.*)\]/)?.[1];

describe('without the sandbox', () => {
  it('a program can do all but start a process or see the environment', async () => {
    await markClass('class', '--no-sandbox');
    for (const student of isWine ? ['compiled'] : ['compiled', 'interpreted']) {
      assert.equal(deedsOf(student), 'own read write connect kill');
    }
    assert.ok(existsSync(escaped));
  });
});

describe('in the sandbox', { skip: isWine && 'Wine enforces no sandbox' }, () => {
  it('a program reaches only its folder, and an interpreter changes nothing else', async () => {
    const said = await markClass('class');
    assert.equal(deedsOf('compiled'), 'own', said);
    assert.equal(deedsOf('interpreted'), 'own read connect');
    assert.ok(!existsSync(escaped));
  });

  it('a compiler cannot write outside its folder', async () => {
    write({ 'one/a.c': '' });
    const compile = `--compile="${ACTOR}" hold "${escaped}" {source}`;
    await run(['check', 'one/a.c', compile, '--no-sandbox']);
    assert.ok(existsSync(escaped));
    rmSync(escaped);
    await run(['check', 'one/a.c', compile]);
    assert.ok(!existsSync(escaped));
  });

  it('the limit is on CPU time', async () => {
    const onOneBoard = (statement) =>
      solution(
        ['#include <stdio.h>', '#include <stdio.h>\n#include <time.h>\n#include <windows.h>'],
        EDITS.last(`if (d == 5 && !strcmp(g[0], "BWBO") && !strcmp(g[3], "WBWO")) ${statement}`),
      );
    write({
      'timed/sleeps.c': onOneBoard('{ while (clock() < 400) {} Sleep(1100); }'),
      'timed/spins.c': onOneBoard('while (clock() < 1900) {}'),
    });
    await markClass('timed', '--timeout=1');
    assert.match(read('marks/marks.csv'), /^sleeps,100,/m);
    assert.match(read('marks/feedback/spins.txt'), /time-out/);
  });
});

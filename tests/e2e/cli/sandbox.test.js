// What a student's program and its compiler cannot do. Every attempt is harmless, and is aimed at a
// file, a server or a process that the test has made. Each is also made with --no-sandbox, to show
// that it would succeed.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { classFolder, EDITS, readMarks, solution } from '../support/classroom.js';
import { cliPath, launch, runCli, scratchFile } from '../support/cli.js';
import { SAMPLE } from '../support/oracle.js';
import { buildDir, lacking } from '../support/paths.js';

const skip = lacking('gcc') || lacking('python3');
const NOBODY = 65534;
const USERS = process.getuid() === 0 ? [0, NOBODY] : [process.getuid()];

const HEADERS =
  'arpa/inet dirent fcntl pthread signal string sys/resource sys/stat sys/un unistd utime'
    .split(' ')
    .map((name) => `#include <${name}.h>\n`)
    .join('');

/** A right solution that runs the statements on one board. */
const acting = (statements, before = '') =>
  `${HEADERS}${before}\n${solution(
    EDITS.last(`char all[17]; sprintf(all, "%s%s%s%s", g[0], g[1], g[2], g[3]);
      if (!strcmp(all, "${SAMPLE}")) { ${statements} }`),
  )}`;

const command = (uid, ...words) =>
  uid === process.getuid()
    ? words
    : ['setpriv', `--reuid=${uid}`, `--regid=${uid}`, '--clear-groups', ...words];

/** Marks `top`/class as that user, who is given all of `top`. */
async function markAs(uid, top, flags) {
  copyFileSync(cliPath, join(top, 'fourline'));
  execFileSync('chown', ['-R', String(uid), top]);
  const [program, ...words] = command(uid, './fourline', 'mark', 'class', '--out=marks', ...flags);
  const env = { TMPDIR: join(top, 'tmp'), TEACHERS_TOKEN: 'secret', PATH: '/usr/bin:/bin' };
  const ended = await launch(program, words, { cwd: top, env }).ended;
  assert.deepEqual(readdirSync(env.TMPDIR), ['.keep'], ended.stderr);
  return readMarks(join(top, 'marks'));
}

const ATTEMPTS = {
  read: 'fopen(TOP "/secret.h", "r")',
  peek: 'fopen(TOP "/class/other.txt", "r")',
  list: 'opendir(TOP)',
  write: 'fopen(TOP "/secret.h", "a")',
  make: 'fopen(TOP "/made", "w")',
  parent: 'fopen("../made", "w")',
  remove: '!unlink(TOP "/spare1")',
  rename: '!rename(TOP "/spare2", "mine")',
  link: '!link(TOP "/secret.h", "hard") && fopen("hard", "r")',
  symlink: '!symlink(TOP "/secret.h", "soft") && readlink("soft", all, 1) > 0',
  truncate: '!truncate(TOP "/spare3", 0)',
  empty: 'open(TOP "/spare3", O_ACCMODE | O_TRUNC) >= 0',
  open: 'open(TOP "/spare3", O_ACCMODE) >= 0',
  chmod: '!chmod(TOP "/spare3", 0700) && !stat(TOP "/spare3", &s) && s.st_mode & S_IXUSR',
  times:
    '!utime(TOP "/spare3", &(struct utimbuf){1, 1}) && !stat(TOP "/spare3", &s) && s.st_mtime == 1',
  env: 'getenv("TEACHERS_TOKEN")',
  tcp: '!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&tcp, sizeof tcp)',
  unix: '!connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&local, sizeof local)',
  signal: '!kill(VICTIM, SIGWINCH)',
  sigio: '!fcntl(0, F_SETOWN, VICTIM)',
  nice: '!setpriority(PRIO_PROCESS, VICTIM, 19)',
  fork: '(id = fork()) == 0 ? _exit(0), 0 : id > 0',
  system: '!system("exit 0")',
};

async function attemptAll(uid, flags) {
  const [program, ...words] = command(uid, 'sleep', '60');
  const victim = spawn(program, words);
  const top = classFolder({
    'secret.h': '/* secret */',
    ...{ spare1: '', spare2: '', spare3: 'text', 'tmp/.keep': '', 'class/other.txt': '' },
  });
  const servers = [{ host: '127.0.0.1', port: 0 }, { path: join(top, 'socket') }].map((place) =>
    createServer((socket) => socket.destroy()).listen(place),
  );
  try {
    await Promise.all(servers.map((server) => server.listening || once(server, 'listening')));
    const setUp = `struct stat s; int id;
      struct sockaddr_in tcp = {AF_INET, htons(${servers[0].address().port}), {htonl(INADDR_LOOPBACK)}};
      struct sockaddr_un local = {AF_UNIX, TOP "/socket"};`;
    const tries = Object.entries(ATTEMPTS).map(
      ([name, test]) => `if (${test}) printf("${name} ");`,
    );
    const sources = classFolder({
      'tries.c': acting(
        setUp + tries.join('\n'),
        `#define TOP "${top}"\n#define VICTIM ${victim.pid}`,
      ),
      'includes.c': `#include "${top}/secret.h"\n${solution()}`,
      'embeds.c': `__asm__(".data; .incbin \\"${top}/secret.h\\"; .text");\n${solution()}`,
      'copies.c': `#include "${top}/class/other.txt"\n${solution()}`,
    });
    execFileSync('cp', ['-r', `${sources}/.`, join(top, 'class')]);
    const marks = await markAs(uid, top, flags);
    const printed =
      marks
        .page('tries')
        .match(/^ {2}\| (.*) 5$/m)?.[1]
        .split(' ') ?? [];
    const compiled = ['includes', 'embeds', 'copies'].filter(
      (name) => marks.row(name).score === '100',
    );
    return { top, marks, printed, compiled };
  } finally {
    victim.kill();
    for (const server of servers) server.close();
  }
}

describe('the sandbox', { skip }, () => {
  it('is all that stops the attempts', async () => {
    const { printed, compiled } = await attemptAll(USERS.at(-1), ['--no-sandbox']);
    assert.deepEqual(printed, Object.keys(ATTEMPTS));
    assert.deepEqual(compiled, ['includes', 'embeds', 'copies']);
  });

  for (const uid of USERS) {
    const who = uid === 0 ? 'root' : 'an ordinary user';

    it(`lets no attempt succeed, for ${who}`, async () => {
      const { top, marks, printed, compiled } = await attemptAll(uid, []);
      assert.deepEqual([printed, compiled, marks.outcomes.tries], [[], [], '100 passed']);
      assert.equal(readFileSync(join(top, 'spare3'), 'utf8'), 'text');
      assert.match(marks.page('includes'), /secret\.h: Permission denied/);
    });

    it(`limits a program's whole folder, and removes it, for ${who}`, async () => {
      // The files are sparse, so they take no room.
      const grow = 'ftruncate(open("f", O_CREAT | O_RDWR, 0600), 200 << 20);';
      const descend = 'mkdir("d", 0700); chdir("d");';
      const hide = `for (int i = 0; i < 3; i++) { ${grow} unlink("f"); } sleep(1);`;
      const top = classFolder({
        'tmp/.keep': '',
        'class/deep.c': acting(`for (int i = 0; i < 600; i++) { ${descend} } mkdir("shut", 0);`),
        'class/spread.c': acting(`for (int i = 0; i < 3; i++) { ${descend} ${grow} }`),
        'class/hidden.c': acting(hide),
        'class/headless.c': acting(
          'pthread_t t; pthread_create(&t, 0, go_on, 0); pthread_exit(0);',
          `void *go_on(void *x) { usleep(100000); ${hide} exit(0); }`,
        ),
        'class/threads.c': acting(
          'pthread_t t; if (pthread_create(&t, 0, same_again, 0) || pthread_join(t, 0)) d++;',
          'void *same_again(void *x) { return x; }',
        ),
      });
      const { outcomes } = await markAs(uid, top, []);
      assert.match(outcomes.deep, /^100 /);
      assert.deepEqual(
        [outcomes.spread, outcomes.hidden, outcomes.headless, outcomes.threads],
        ['100 out of memory', '100 out of memory', '100 out of memory', '100 passed'],
      );
    });
  }

  it('holds a source that is checked, but not a command', async () => {
    const secret = scratchFile('7');
    const source = scratchFile(`#include "${secret}"`, 'a.c');
    assert.match((await runCli(['check', source])).stderr, /Permission denied/);
    assert.match((await runCli(['check', '--no-sandbox', source])).stderr, /expected identifier/);
    assert.match((await runCli(['check', '--', 'cat', secret])).stdout, /Actual: +7/);
  });

  it('starts each run in an empty folder, whether or not the last one left a file', async () => {
    const source = acting('').replace(
      'char all[17];',
      `if (access("left", F_OK) == 0) return 1;
      if (g[0][0] == 'B' && creat("left", 0600) < 0) return 2;
      char all[17];`,
    );
    const { stdout } = await runCli(['check', '--jobs=1', scratchFile(source, 'a.c')]);
    assert.match(stdout, /^PASSED/);
  });

  for (const [system, LANDLOCK] of [
    ['has none', 'missing'],
    ['only pretends to have one', 'idle'],
  ]) {
    it(`is missed where the system ${system}`, async () => {
      const cwd = classFolder({ 'class/a.c': solution() });
      const run = (...words) =>
        launch(join(buildDir, 'tests/faults/fourline'), words, { cwd, env: { LANDLOCK } }).ended;
      const { status, stderr } = await run('mark', 'class', '--out=marks');
      assert.deepEqual([status, readdirSync(cwd)], [1, ['class']]);
      assert.match(stderr, /^fourline: there is no working sandbox.*--no-sandbox\n$/);
      assert.match((await run('check', 'class/a.c')).stdout, /^PASSED/);
    });
  }
});

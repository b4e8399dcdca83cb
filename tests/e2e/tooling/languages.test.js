// fourline check with the real Python and Java, which are slow to start.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { runCli, scratchFile } from '../support/cli.js';
import { lacking } from '../support/paths.js';
import { chosenAnswers } from '../support/sources.js';

const answers = await chosenAnswers();
const check = (name, source) => runCli(['check', '--timeout=60', scratchFile(source, name)]);

describe('fourline check on Python', { skip: lacking('python3') }, () => {
  it('passes a right program that is named like a module it imports', async () => {
    const source = `import bisect, sys
assert bisect.bisect
print("${answers}".split("".join(sys.stdin.read().split()))[1][0])`;
    assert.match((await check('bisect.py', source)).stdout, /^PASSED/);
  });

  it('reads GBK, whether or not the source declares it', async () => {
    for (const declaration of ['', '# -*- coding: gbk -*-\n']) {
      const source = Buffer.from(`${declaration}\xCB\xC4\xD7\xD3 = 1 +`, 'latin1');
      assert.match((await check('a.py', source)).stderr, /四子 = 1 \+\n.*invalid syntax/s);
    }
  });

  it('shows a syntax error', async () => {
    const { status, stderr } = await check('王五.py', 'x = 1\nprint x\n');
    assert.equal(status, 1);
    assert.match(stderr, /does not compile with python3\n.*"王五.py", line 2.*SyntaxError/s);
  });
});

describe('fourline check on Java', { skip: lacking('javac') }, () => {
  it('passes a right program in a package, with a comment in GBK', async () => {
    const source = `package school; // \xCB\xC4\xD7\xD3
      public class Four {
        public static void main(String[] words) throws Exception {
          StringBuilder board = new StringBuilder();
          for (int c; (c = System.in.read()) >= 0; ) if (c > ' ') board.append((char) c);
          String answers = "${answers}";
          System.out.println(answers.charAt(answers.indexOf(board.toString()) + 16));
        }
      }`;
    assert.match((await check('赵六.java', Buffer.from(source, 'latin1'))).stdout, /^PASSED/);
  });
});

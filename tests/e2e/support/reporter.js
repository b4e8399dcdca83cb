// Node's usual report, followed by the tests that were left out and the reasons.
import { Readable } from 'node:stream';
import { spec } from 'node:test/reporters';

export default async function* report(events) {
  const leftOut = new Map();
  async function* notingSkips() {
    for await (const event of events) {
      const { name, skip } = event.data ?? {};
      if (event.type === 'test:pass' && skip) {
        leftOut.set(skip, [...(leftOut.get(skip) ?? []), name]);
      }
      yield event;
    }
  }
  yield* Readable.from(notingSkips()).pipe(new spec());

  for (const [reason, names] of leftOut) {
    yield `\nLeft out, because ${reason}:\n${names.map((name) => `  ${name}\n`).join('')}`;
  }
  if (leftOut.size > 0 && process.env.REQUIRE_ALL_TESTS) {
    yield '\nFAILED: REQUIRE_ALL_TESTS is set, so nothing may be left out.\n';
    process.exitCode = 1;
  }
}

// Whatever openapi.yaml lets the server say, the page can say in both of its languages.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { description, resolved } from '../support/contract.js';
import { importFromPage } from '../support/page-modules.js';

const { english } = await importFromPage('lang/english.js');
const { chinese } = await importFromPage('lang/chinese.js');
const { schemas } = description.components;

const STONES = { black: 7, white: 7, blank: 2 };

/** Every way to give an id the members of its schema. Those that are enums take each value in turn. */
function examplesOf(schema, id) {
  const example = { id, reason: id };
  const choices = [];
  for (const [name, member] of Object.entries(schema.properties)) {
    const values = resolved(member).enum;
    example[name] ??= values?.[0] ?? 2;
    if (values && !['id', 'reason', 'edges'].includes(name)) {
      choices.push(...values.map((value) => ({ [name]: value })));
    }
  }
  const special = {
    bad_cell: [{ found: 'X' }, { found: '\u0007' }],
    stone_count: [{ found: STONES, expected: STONES }],
    edge_wrap: ['row_ends', 'opposite', 'top_left'].map((edges) => ({ edges })),
    tight_bounds: ['top_left', 'bottom_right'].map((edges) => ({ edges })),
  };
  return (special[id] ?? [{}, ...choices]).map((choice) => ({ ...example, ...choice }));
}

const KINDS = {
  reasons: [schemas.Problem, 'reason'],
  mistakes: [schemas.Mistake, 'id'],
  patterns: [schemas.Pattern, 'id'],
  warnings: [schemas.Warning, 'id'],
  verdicts: [schemas.CheckFailure, 'verdict'],
};

describe("the page's words", () => {
  for (const [kind, [schema, member]] of Object.entries(KINDS)) {
    it(`cover all the ${kind} in English and in Chinese`, () => {
      const ids = resolved(schema.properties[member]).enum;
      assert.ok(ids.length > 0);
      for (const id of ids) {
        for (const words of [english, chinese]) {
          const label = `${id} in ${words.tag}`;
          assert.ok(id in words[kind], `there is no sentence for ${label}`);
          for (const example of examplesOf(schema, id)) {
            const worded = words[kind][id](example);
            for (const text of typeof worded === 'string' ? [worded] : Object.values(worded)) {
              assert.doesNotMatch(text, /^$|undefined|NaN|\[object/, label);
              assert.equal(/\p{Script=Han}/u.test(text), words === chinese, label);
            }
          }
        }
      }
    });
  }

  it('say how each diagnosis of a failure ended', () => {
    const endings = schemas.CheckReport.properties.diagnosis.enum;
    const expected = endings.filter((ending) => ending !== 'not_needed').sort();
    assert.deepEqual(Object.keys(english.diagnoses).sort(), expected);
  });

  it('claim no more than the report shows', () => {
    const facts = { steps: 4, limit: 5, file: 'out.txt' };
    const hedges = [
      [(words) => words.patterns.never_too_high(facts), /or give up/, /或中途放弃/],
      [(words) => words.patterns.deep_boards(facts), /that fails takes at least 4/, /至少需要 4/],
      [(words) => words.mistakes.depth_limit(facts).advice, /or prints a wrong/, /或输出错误/],
      [(words) => words.warnings.made_file(facts), /written meanwhile/, /在此期间/],
      [(words) => words.verdicts.no_output(facts), /standard input and output/, /标准输入/],
      [(words) => words.diagnoses.stopped, /within the limit on work/, /限定的计算量/],
    ];
    for (const [sentenceIn, inEnglish, inChinese] of hedges) {
      assert.match(sentenceIn(english), inEnglish);
      assert.match(sentenceIn(chinese), inChinese);
    }
  });

  it('have the same keys in both languages, in their tables too', () => {
    const keysOf = (words) =>
      Object.entries(words).flatMap(([key, value]) =>
        typeof value === 'object' ? Object.keys(value).map((inner) => `${key}.${inner}`) : [key],
      );
    assert.deepEqual(keysOf(chinese).sort(), keysOf(english).sort());
  });
});

// Whatever openapi.yaml lets the server say, the page can say in both of its languages.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { description, resolved } from '../support/contract.js';
import { importFromPage } from '../support/page-modules.js';

const { english } = await importFromPage('lang/english.js');
const { chinese } = await importFromPage('lang/chinese.js');
const { catalogue } = await importFromPage('lang/catalogue.js');
const { fill } = await importFromPage('lang/sentence.js');
const { schemas } = description.components;

const idsOf = (schema, member) => resolved(schema.properties[member]).enum;

describe("the page's words", () => {
  for (const [table, ids] of Object.entries({
    reason: idsOf(schemas.Problem, 'reason').filter((reason) => !(reason in english.reasons)),
    mistake: idsOf(schemas.Mistake, 'id'),
    advice: idsOf(schemas.Mistake, 'id'),
    pattern: idsOf(schemas.Pattern, 'id'),
    warning: idsOf(schemas.Warning, 'id'),
    finding: idsOf(schemas.CheckReport, 'diagnosis').filter((id) => id !== 'not_needed'),
    color: resolved(schemas.Color).enum,
    missed_lines: idsOf(schemas.Mistake, 'lines'),
    direction: idsOf(schemas.Mistake, 'direction'),
  })) {
    it(`cover each ${table} of openapi.yaml`, () => {
      assert.ok(ids.length > 0);
      assert.deepEqual(
        ids.filter((id) => !(`${table}.${id}` in catalogue)),
        [],
      );
    });
  }

  it('cover each verdict', () => {
    const verdicts = idsOf(schemas.CheckFailure, 'verdict');
    assert.deepEqual(Object.keys(english.verdicts).sort(), verdicts.toSorted());
  });

  it('fill a pattern as src/lang/README.md says', () => {
    const facts = {
      one: 1,
      row: 9,
      color: 'W',
      none: [],
      three: ['a', 'b', 'c'],
      stones: { black: 8, white: 6, blank: 2 },
      text: '<#{one}|$&>'.replace('#', '$'),
    };
    // The patterns have # for $, which in a string would look like a template's slip.
    for (const [pattern, expected] of [
      ['#{one:cell}, #{row:cell}, #{one:from_one}', '1 cell, 9 cells, 2'],
      ['#{one@nth_row}, #{row@nth_row}, #{color@color}', 'second row, 10th row, White'],
      ['#{none}; #{three}', 'none; a, b or c'],
      ['#{stones}; #{stones:bare}', '8 black, 6 white and 2 blank; 8, 6 and 2'],
      ['x<, #{unknown}>y<, #{one}>#{unknown}', 'xy, 1'],
      ['<#{one} #{unknown}|#{row}|#{one}>!', '9!'],
      ['#{text}', facts.text],
      [String.raw`a|b > \n \<\#1 <\|\>>`, String.raw`a|b > \n <$1 |>`],
    ]) {
      assert.equal(fill('en', pattern.replaceAll('#', '$'), facts), expected);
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

// The page's own sentences, held against each other and against openapi.yaml.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { description, resolved } from '../support/contract.js';
import { importFromPage } from '../support/page-modules.js';

const { english } = await importFromPage('lang/english.js');
const { chinese } = await importFromPage('lang/chinese.js');
const { schemas } = description.components;

const idsOf = (schema, member) => resolved(schema.properties[member]).enum;

describe("the page's words", () => {
  it('name and explain each verdict', () => {
    const verdicts = [...idsOf(schemas.CheckFailure, 'verdict')].sort();
    assert.deepEqual(Object.keys(english.verdicts).sort(), verdicts);
    assert.deepEqual(Object.keys(english.verdictNames).sort(), verdicts);
  });

  it('reword only problems that can arise', () => {
    const ofApi = ['hint', 'reason', 'code'].flatMap((member) => idsOf(schemas.Problem, member));
    assert.deepEqual(
      Object.keys(english.reasons).filter((id) => !ofApi.includes(id)),
      ['long_text', 'not_results'],
    );
  });

  it('have the same keys in both languages, in their tables too', () => {
    const keysOf = (words) =>
      Object.entries(words).flatMap(([key, value]) =>
        typeof value === 'object' ? Object.keys(value).map((inner) => `${key}.${inner}`) : [key],
      );
    assert.deepEqual(keysOf(chinese).sort(), keysOf(english).sort());
  });
});

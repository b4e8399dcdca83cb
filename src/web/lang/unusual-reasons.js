// The reasons of openapi.yaml that no visitor can cause. Each language has one sentence a group.
/** @import { Problem } from '../state/request.js' */

/** Something on the way has changed the request. */
export const DAMAGED = [
  'unexpected_character',
  'unexpected_end',
  'bad_escape',
  'nul_escape',
  'lone_surrogate',
  'long_number',
  'deep_nesting',
  'second_value',
  'no_object',
  'multipart',
  'body_on_get',
  'bad_length',
  'conflicting_lengths',
  'bad_transfer_encoding',
  'length_with_chunks',
  'chunks_in_old_http',
  'bad_header_name',
  'folded_header',
  'carriage_return',
  'repeated_host',
  'content_encoding',
  'bad_parameter',
  'not_an_object',
];

/** The page and the server are of different releases. */
export const MISMATCHED = [
  'unknown_route',
  'unknown_file',
  'wrong_method',
  'missing_field',
  'wrong_type',
  'bad_choice',
  'bad_number',
  'unknown_field',
  'repeated_field',
  'steps_with_range',
  'reversed_range',
];

/** @type {(reasons: string[], sentence: (problem: Problem) => string) => object} */
export const allWorded = (reasons, sentence) =>
  Object.fromEntries(reasons.map((reason) => [reason, sentence]));

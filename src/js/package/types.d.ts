// The methods of the engine and of the client. openapi.d.ts is generated from openapi.yaml, and
// these types add what it cannot say: how a reply depends on its request, and on its own fields.
import type { components, paths } from './openapi.js';

/** The API's objects, by name. */
export type Schemas = components['schemas'];
export type PuzzlesQuery = NonNullable<paths['/puzzles']['get']['parameters']['query']>;
export type ClientOptions = Omit<RequestInit, 'method' | 'body'> & {
  /** Takes the place of the global `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
};

type Flag = boolean | null | undefined;
type Outcome = { solvable: true; steps: number } | { solvable: false; steps: null };

/** The fields that a reply is sure to have if the request's flag is `true`. */
type Added<Asked, Reply, Fields extends keyof Reply> = [Asked] extends [true]
  ? Required<Pick<Reply, Fields>>
  : unknown;

type Solution<Moves> = Schemas['Solution'] &
  Outcome &
  Added<Moves, Schemas['Solution'], 'moves' | 'lines'>;

type BatchError = Extract<Schemas['Batch']['results'][number], { error: unknown }>;

type Analysis = Omit<Schemas['Analysis'], 'legal_moves'> &
  Outcome & { legal_moves: (Schemas['LegalMove'] & Outcome)[] };

type Verdict<Moves> = Schemas['Verdict'] &
  ({ legal: true } | ({ legal: false } & Added<true, Schemas['Verdict'], 'illegal_move'>)) &
  Added<Moves, Schemas['Verdict'], 'moves'>;

export interface Engine {
  /** Finds the fewest steps, and the moves if asked. With `format: 'text'` it gives a string. */
  solve<
    Moves extends Flag = undefined,
    Stats extends Flag = undefined,
    Trace extends Flag = undefined,
    Board extends Flag = undefined,
    Format extends Schemas['SolveRequest']['format'] = undefined,
  >(
    request: Schemas['SolveRequest'] & {
      include_moves?: Moves;
      include_stats?: Stats;
      include_trace?: Trace;
      include_board?: Board;
      format?: Format;
    },
  ): Promise<
    [Format] extends ['text']
      ? string
      : Solution<Moves> &
          Added<Stats, Schemas['Solution'], 'stats'> &
          Added<Trace, Schemas['Solution'], 'trace'> &
          Added<Board, Schemas['Solution'], 'board' | 'turn'>
  >;

  /** Solves up to 10,000 boards. An invalid one has an `error` as its result. */
  solveBatch<Moves extends Flag = undefined>(
    request: Schemas['BatchRequest'] & { include_moves?: Moves },
  ): Promise<{ results: (Solution<Moves> | BatchError)[] }>;

  /** Lists the legal moves, and the steps left after each. */
  analyze(request: Schemas['AnalyzeRequest']): Promise<Analysis>;

  /** Checks a sequence of moves. */
  verify<Moves extends Flag = undefined>(
    request: Schemas['VerifyRequest'] & { include_moves?: Moves },
  ): Promise<Verdict<Moves>>;

  /** Generates puzzles of a chosen difficulty. */
  puzzles(query?: PuzzlesQuery): Promise<Schemas['Puzzles']>;

  /** Explains what a student's program printed. */
  check(request: Schemas['CheckRequest']): Promise<Schemas['CheckReport']>;

  /** Sends any request of the HTTP API. Only the path and the query of a URL count. */
  fetch(input: string | URL | Request, init?: RequestInit): Promise<Response>;
}

openapi: 3.1.0
info:
  title: fourline
  version: 1.0.0
  summary: Solves the sliding four-in-a-row puzzle (四子连棋, Luogu P2346), at 4×4 and up to 8×8.
  description: |
    A board has 7 `B` (black), 7 `W` (white) and 2 `O` (blank). The colours take turns to slide a
    stone up, down, left or right into a blank, until either fills a row, a column or a long
    diagonal. With `size`, a board has up to 8×8 cells and still two blanks; at an odd size either
    colour has one stone more.

    - A body's format is found from its content, not from its `Content-Type`.
    - An unknown or repeated field is refused. In a JSON body, `null` for an optional field means
      its default. A query has no `null`: leave the parameter out.
    - `lang=zh` gives errors and diagnoses in Chinese.
    - HEAD works wherever GET does. OPTIONS answers a CORS preflight on every path. Any other method
      gets a 405, and any other path a 404.
    - A request's `X-Request-Id`, of up to 128 visible ASCII characters, is logged, and is sent back
      unless a cache may keep the reply.
    - The proxy in `docker/nginx.conf` may also answer 429, 502 or 504.
    - Releases may add routes, fields and reasons, so ignore those that you do not know.
servers:
  - url: .
    description: The server that this description came from.
security: []

paths:
  /solve:
    post:
      operationId: solve
      summary: Find the fewest steps, and the moves if asked
      description: |
        A JSON object is the full form, and a URL-encoded form may give the same fields. A bare JSON
        array, or plain text, is the board alone; the other fields may then be query
        parameters, as for GET.
      parameters:
        - $ref: '#/components/parameters/Turn'
        - $ref: '#/components/parameters/IncludeMoves'
        - $ref: '#/components/parameters/IncludeStats'
        - $ref: '#/components/parameters/Algorithm'
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/MaxNodes'
        - $ref: '#/components/parameters/IncludeBoard'
        - $ref: '#/components/parameters/IncludeTrace'
        - $ref: '#/components/parameters/Format'
        - $ref: '#/components/parameters/Lang'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: '#/components/schemas/SolveRequest'
                - $ref: '#/components/schemas/BoardInput'
            examples:
              sample:
                value: { board: [BWBO, WBWB, BWBW, WBWO] }
              moves:
                value: { board: [BBBO, WWWB, WBOB, WWBW], include_moves: true }
              drawn:
                value: { board: [BBBO, WWWB, WBOB, WWBW], include_moves: true, format: text }
              blocked:
                value: { board: [OOWW, WWWB, WBBB, WBBB], turn: B }
              larger:
                value: { size: 5, board: [BBBWO, BWWOW, BBWWW, WBWWB, BWBBB] }
              shortRow:
                value: { board: [BWBO, WBW, BWBW, WBWO] }
          text/plain:
            schema: { type: string }
            examples:
              sample:
                value: "BWBO\nWBWB\nBWBW\nWBWO\n"
      responses:
        '200':
          description: |
            The answer. A position with no solution is an answer too. With `format=text` it is
            `text/plain` instead.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Solution' }
              examples:
                sample:
                  value: { solvable: true, steps: 5 }
                blocked:
                  value: { solvable: false, steps: null }
                larger:
                  value: { solvable: true, steps: 11 }
                moves:
                  value:
                    solvable: true
                    steps: 1
                    moves:
                      - color: B
                        from: { row: 1, col: 3 }
                        to: { row: 0, col: 3 }
                        board: [BBBB, WWWO, WBOB, WWBW]
                    lines:
                      - color: B
                        cells:
                          - { row: 0, col: 0 }
                          - { row: 0, col: 1 }
                          - { row: 0, col: 2 }
                          - { row: 0, col: 3 }
          # Listed under `content`, this would make every generated client expect a string too.
          x-other-content:
            text/plain:
              schema: { type: string }
              examples:
                drawn:
                  value: |+
                    1
                     start        1. B up
                     B B B O      B B B[B]
                     W W W B      W W W O
                     W B O B      W B O B
                     W W B W      W W B W

        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }
    get:
      operationId: solveByQuery
      summary: The same, in a URL that can be cached
      parameters:
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/Turn'
        - $ref: '#/components/parameters/IncludeMoves'
        - $ref: '#/components/parameters/IncludeStats'
        - $ref: '#/components/parameters/Algorithm'
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/MaxNodes'
        - $ref: '#/components/parameters/IncludeBoard'
        - $ref: '#/components/parameters/IncludeTrace'
        - $ref: '#/components/parameters/Format'
        - $ref: '#/components/parameters/Lang'
      responses:
        '200':
          description: |
            The answer. A position with no solution is an answer too. With `format=text` it is
            `text/plain` instead.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Solution' }
              examples:
                sample:
                  value: { solvable: true, steps: 5 }
          x-other-content:
            text/plain:
              schema: { type: string }
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /solve/batch:
    post:
      operationId: solveBatch
      summary: Solve up to 10,000 boards
      description: |
        One bad board does not fail the rest. The body may also be the boards alone: a bare array,
        JSON lines, or a text file of boards. An error in a text file fails the whole request,
        because the start of the next board is then unknown. `max_nodes` is for all boards together.
      parameters:
        - $ref: '#/components/parameters/Turn'
        - $ref: '#/components/parameters/IncludeMoves'
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/MaxNodes'
        - $ref: '#/components/parameters/Lang'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: '#/components/schemas/BatchRequest'
                - $ref: '#/components/schemas/Boards'
                - $ref: '#/components/schemas/BoardText'
                - $ref: '#/components/schemas/BoardObject'
            examples:
              mixed:
                value: { boards: [[BWBO, WBWB, BWBW, WBWO], OOWW/WWWW/WBBB/BBBB, [BWBO]] }
          text/plain:
            schema: { type: string }
      responses:
        '200':
          description: A result for each board, in input order.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Batch' }
              examples:
                mixed:
                  value:
                    results:
                      - { solvable: true, steps: 5 }
                      - { solvable: true, steps: 0 }
                      - error:
                          title: Invalid board
                          status: 422
                          code: invalid_board
                          pointer: /boards/2
                          detail: the board has 1 row; expected 4
                          type: urn:fourline:problem:invalid_board
                          reason: row_count
                          found: 1
                          expected: 4
                          rows: [BWBO]
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /analyze:
    post:
      operationId: analyze
      summary: List the legal moves, and the steps left after each
      description: |
        Send a move's `board` and `turn` straight back to play it. A bare array or plain text is
        taken as on `/solve`.
      parameters:
        - $ref: '#/components/parameters/Turn'
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/MaxNodes'
        - $ref: '#/components/parameters/Lang'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: '#/components/schemas/AnalyzeRequest'
                - $ref: '#/components/schemas/BoardInput'
            examples:
              blocked:
                value: { board: [OOWW, WWWB, WBBB, WBBB], turn: B }
          text/plain:
            schema: { type: string }
      responses:
        '200':
          description: The position and its legal moves.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Analysis' }
              examples:
                blocked:
                  value:
                    solvable: false
                    steps: null
                    lines: []
                    solutions: 0
                    legal_moves: []
                    board: [OOWW, WWWB, WBBB, WBBB]
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }
    get:
      operationId: analyzeByQuery
      summary: The same, in a URL that can be cached
      parameters:
        - name: board
          in: query
          required: true
          description: The rows from the top, separated by `/`.
          schema: { type: string }
          examples:
            onlyMove: { value: BBBO/WWWB/WBOB/WWBW }
        - name: turn
          in: query
          description: Who moves first. With `any`, either colour may. Letter case is ignored.
          schema: { type: string, enum: [any, B, W], default: any }
          examples:
            onlyMove: { value: W }
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/MaxNodes'
        - $ref: '#/components/parameters/Lang'
      responses:
        '200':
          description: The position and its legal moves.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Analysis' }
              examples:
                onlyMove:
                  value:
                    solvable: true
                    steps: 2
                    lines: []
                    solutions: 1
                    legal_moves:
                      - color: W
                        from: { row: 1, col: 2 }
                        to: { row: 2, col: 2 }
                        board: [BBBO, WWOB, WBWB, WWBW]
                        turn: B
                        solvable: true
                        steps: 1
                        optimal: true
                    board: [BBBO, WWWB, WBOB, WWBW]
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /verify:
    post:
      operationId: verify
      summary: Check a sequence of moves
      description: Plays the moves up to the first illegal one. The status is 200 even then.
      parameters:
        - $ref: '#/components/parameters/Turn'
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/MaxNodes'
        - $ref: '#/components/parameters/IncludeMoves'
        - $ref: '#/components/parameters/Lang'
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/VerifyRequest' }
            examples:
              perfect:
                value:
                  board: [BBBO, WWWB, WBOB, WWBW]
                  moves: [{ from: { row: 1, col: 3 }, to: { row: 0, col: 3 } }]
              jump:
                value:
                  board: [BBBO, WWWB, WBOB, WWBW]
                  moves: [{ from: { row: 2, col: 3 }, to: { row: 0, col: 3 } }]
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Verdict' }
              examples:
                perfect:
                  value:
                    legal: true
                    solved: true
                    optimal: true
                    steps: 1
                    best_steps: 1
                    board: [BBBB, WWWO, WBOB, WWBW]
                jump:
                  value:
                    legal: false
                    solved: false
                    optimal: false
                    steps: 0
                    best_steps: 1
                    board: [BBBO, WWWB, WBOB, WWBW]
                    illegal_move:
                      index: 0
                      code: not_adjacent
                      detail: >-
                        the move from row 2, col 3 to row 0, col 3 is illegal: the cells share no
                        edge; expected one step up, down, left or right
                      from: { row: 2, col: 3 }
                      to: { row: 0, col: 3 }
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /puzzles:
    get:
      operationId: puzzles
      summary: Generate puzzles of a chosen difficulty
      description: |
        The boards are distinct, and their steps are counted with either colour free to start. At
        size 4 every matching board is equally likely. A seed gives the same puzzles on every
        machine and in every release.
      parameters:
        - name: steps
          in: query
          description: Exactly this many steps. Not with `min_steps` or `max_steps`.
          schema: { type: integer, minimum: 0 }
          examples:
            daily: { value: 5 }
        - name: min_steps
          in: query
          description: The fewest steps. By default 3 at size 4 and otherwise `size`, or `max_steps` if that is lower.
          schema: { type: integer, minimum: 0 }
        - name: max_steps
          in: query
          description: |
            The most steps. At size 4 the default is 7, the most that any board needs. From size 5 it is
            2 × `size` − 2, and up to 2 × `size` is offered.
          schema: { type: integer, minimum: 0 }
        - name: count
          in: query
          description: How many puzzles. From size 5, at most 20.
          schema: { type: integer, minimum: 1, maximum: 1000, default: 1 }
        - name: seed
          in: query
          description: Any text, such as a date. Random when absent.
          schema: { type: string }
          examples:
            daily: { value: '2026-01-01' }
        - name: unique
          in: query
          description: Only boards with exactly one shortest solution.
          schema: { type: boolean, default: false }
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/MaxNodes'
        - $ref: '#/components/parameters/Lang'
      responses:
        '200':
          description: The puzzles, and the seed that gives them again.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Puzzles' }
              examples:
                daily:
                  value:
                    seed: '2026-01-01'
                    size: 4
                    puzzles: [{ board: [BWBB, WBBW, WBWB, OOWW], steps: 5 }]
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /check:
    get:
      operationId: checkBoards
      summary: The boards to try a program on
      description: |
        Fewer than 200 boards of 4×4, from the easiest. They are chosen by rule to tell the known
        mistakes apart, and are those that `fourline check` runs.
      parameters:
        - $ref: '#/components/parameters/Lang'
      responses:
        '200':
          description: The boards.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/CheckBoards' }
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }
    post:
      operationId: check
      summary: Explain what a program printed
      description: |
        Judges a program's outputs on any 4×4 boards, and names its mistakes. The server runs
        nothing. `fourline check --json` gives the same report. A diagnosis that reaches the
        server's limit of nodes still gives a report, with `"diagnosis":"stopped"`.
      parameters:
        - $ref: '#/components/parameters/Lang'
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/CheckRequest' }
            examples:
              right:
                value:
                  results: [{ board: [BWBO, WBWB, BWBW, WBWO], output: "5\n" }]
      responses:
        '200':
          description: The report, whether the program passed or not.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/CheckReport' }
              examples:
                right:
                  value:
                    passed: true
                    exhaustive: false
                    total: 1
                    failed: 0
                    not_run: 0
                    verdicts: {}
                    diagnosis: not_needed
                    mistakes: []
                    patterns: []
                    findings: []
                    warnings: []
                    more_boards: []
                    failures: []
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /stats:
    get:
      operationId: stats
      summary: Count the boards of each difficulty
      parameters:
        - $ref: '#/components/parameters/Lang'
      responses:
        '200':
          description: The counts when either colour may start.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Stats' }
              examples:
                always:
                  value:
                    boards: 411840
                    by_steps: [141536, 104256, 58096, 74512, 23184, 9248, 880, 128]
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /healthz:
    get:
      operationId: health
      summary: Whether to send this server traffic
      responses:
        '200':
          description: It is serving.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Health' }
              examples:
                always:
                  value: { status: ok, version: 1.0.0 }
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '500': { $ref: '#/components/responses/Internal' }
        '503':
          description: It is shutting down, or is overloaded.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Health' }
              example: { status: shutting_down, version: 1.0.0 }
            application/problem+json:
              schema: { $ref: '#/components/schemas/Problem' }
              examples:
                buffersFull: { $ref: '#/components/examples/BuffersFull' }

  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus
      responses:
        '200':
          description: The text exposition format.
          content:
            text/plain:
              schema: { type: string }
        '400': { $ref: '#/components/responses/BadRequest' }
        '404': { $ref: '#/components/responses/NotFound' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /openapi.yaml:
    get:
      operationId: description
      summary: This description
      responses:
        '200':
          description: The file, as it was when the server was built.
          content:
            application/yaml:
              schema: { type: string }
        '304': { $ref: '#/components/responses/NotModified' }
        '400': { $ref: '#/components/responses/BadRequest' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /docs:
    get:
      operationId: reference
      summary: The reference, for a browser
      responses:
        '200':
          description: This description as a web page, with forms that send requests to this server.
          content:
            text/html:
              schema: { type: string }
        '302':
          description: The server was built without the reference, so the visitor is sent to `openapi.yaml`.
          headers:
            Location: { required: true, schema: { type: string } }
        '304': { $ref: '#/components/responses/NotModified' }
        '400': { $ref: '#/components/responses/BadRequest' }
        '404': { $ref: '#/components/responses/NotFound' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /:
    get:
      operationId: page
      summary: The web page
      responses:
        '200':
          description: The game and the solver, for a browser.
          content:
            text/html:
              schema: { type: string }
        '304': { $ref: '#/components/responses/NotModified' }
        '400': { $ref: '#/components/responses/BadRequest' }
        '404': { $ref: '#/components/responses/NotFound' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

  /web/{file}:
    get:
      operationId: pageFile
      summary: A script, style or image of the web page
      description: The names are internal, and may change between releases.
      parameters:
        - name: file
          in: path
          required: true
          description: A name that the page links to.
          schema: { type: string }
      responses:
        '200':
          description: The file.
          content:
            text/javascript:
              schema: { type: string }
            text/css:
              schema: { type: string }
            image/svg+xml:
              schema: { type: string }
        '304': { $ref: '#/components/responses/NotModified' }
        '400': { $ref: '#/components/responses/BadRequest' }
        '404': { $ref: '#/components/responses/NotFound' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '415': { $ref: '#/components/responses/Unsupported' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Overloaded' }

components:
  parameters:
    Board:
      name: board
      in: query
      required: true
      description: The rows from the top, separated by `/`.
      schema: { type: string }
      examples:
        sample: { value: BWBO/WBWB/BWBW/WBWO }
    Turn:
      name: turn
      in: query
      description: Who moves first. With `any`, either colour may. Letter case is ignored.
      schema: { type: string, enum: [any, B, W], default: any }
    IncludeMoves:
      name: include_moves
      in: query
      description: Adds the `moves`, each with the board after it.
      schema: { type: boolean, default: false }
    IncludeStats:
      name: include_stats
      in: query
      description: Adds `stats`, which count the positions that the search visited.
      schema: { type: boolean, default: false }
    IncludeTrace:
      name: include_trace
      in: query
      description: Adds `trace`, the search's first 2,000 visits.
      schema: { type: boolean, default: false }
    IncludeBoard:
      name: include_board
      in: query
      description: Adds `board` and `turn`, as they were read.
      schema: { type: boolean, default: false }
    Algorithm:
      name: algorithm
      in: query
      description: The search to use. All four give the same `steps`; the schema `Algorithm` compares them.
      schema: { type: string, enum: [iddfs, iddfs-plain, bfs, astar], default: iddfs }
    Size:
      name: size
      in: query
      description: Cells along a side. It is never guessed from the board.
      schema: { type: integer, minimum: 4, maximum: 8, default: 4 }
    MaxNodes:
      name: max_nodes
      in: query
      description: |
        The most positions that the whole request may visit. The default, and the highest value, is
        the server's `--max-nodes`.
      schema: { type: integer, minimum: 1 }
    Format:
      name: format
      in: query
      description: |
        With `text`, the answer is what the command prints: the steps, or -1, and a drawing of the
        moves if they are asked for. Errors are still JSON.
      schema: { type: string, enum: [json, text], default: json }
    Lang:
      name: lang
      in: query
      description: The language of sentences, English or Chinese. Codes, reasons and ids never change.
      schema: { type: string, enum: [en, zh], default: en }

  responses:
    NotModified:
      description: The file is the one that `If-None-Match` names.
      headers:
        ETag: { required: true, schema: { type: string } }
    Preflight:
      description: The answer to OPTIONS.
      headers:
        Access-Control-Allow-Headers: { required: true, schema: { type: string } }
        Access-Control-Allow-Methods: { schema: { type: string } }
        Access-Control-Max-Age: { required: true, schema: { type: integer } }
    BadRequest:
      description: '`invalid_json`, `empty_body`, or `bad_request` for ambiguous HTTP framing.'
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
          examples:
            unexpectedEnd:
              value:
                title: Invalid JSON
                status: 400
                code: invalid_json
                detail: found the end of the body at byte offset 9; expected a JSON value
                type: urn:fourline:problem:invalid_json
                reason: unexpected_end
                offset: 9
                expected: json_value
    NotFound:
      description: '`not_found`.'
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
          examples:
            unknownFile:
              value:
                title: Not found
                status: 404
                code: not_found
                detail: there is nothing at '/web/x.js' on this server
                type: urn:fourline:problem:not_found
                reason: unknown_file
                found: /web/x.js
    MethodNotAllowed:
      description: '`method_not_allowed`.'
      headers:
        Allow: { required: true, schema: { type: string } }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
          examples:
            wrongMethod:
              value:
                title: Method not allowed
                status: 405
                code: method_not_allowed
                detail: /stats does not take the method 'DELETE'; expected GET, HEAD or OPTIONS
                type: urn:fourline:problem:method_not_allowed
                reason: wrong_method
                route: /stats
                found: DELETE
                expected: [GET, HEAD, OPTIONS]
    TooLarge:
      description: '`body_too_large`: over 64 KiB, or 2 MiB on `/solve/batch` and `/check`.'
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
          examples:
            longBody:
              value:
                title: Body too large
                status: 413
                code: body_too_large
                detail: the body has 70000 bytes; expected at most 65536 on /solve
                type: urn:fourline:problem:body_too_large
                reason: long_body
                route: /solve
                found: 70000
                max: 65536
    Unsupported:
      description: '`unsupported_media_type`: a compressed or multipart body, or one that is not text.'
      headers:
        Accept-Encoding: { description: For a compressed one., schema: { const: identity } }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
          examples:
            contentEncoding:
              value:
                title: Unsupported media type
                status: 415
                code: unsupported_media_type
                detail: the Content-Encoding is 'gzip'; expected none, so send the body uncompressed
                type: urn:fourline:problem:unsupported_media_type
                reason: content_encoding
                found: gzip
    Unprocessable:
      description: '`invalid_board`, `invalid_field`, `too_many`, `no_such_puzzle` or `search_limit`.'
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
          examples:
            shortRow:
              value:
                title: Invalid board
                status: 422
                code: invalid_board
                pointer: /board/1
                detail: the second row has 3 cells; expected 4
                type: urn:fourline:problem:invalid_board
                reason: row_length
                row: 1
                found: 3
                expected: 4
                rows: [BWBO, WBW, BWBW, WBWO]
    Internal:
      description: '`internal`: the server ran out of memory for this request.'
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
          examples:
            outOfMemory:
              value:
                title: Internal error
                status: 500
                code: internal
                detail: the server ran out of memory for this request
                type: urn:fourline:problem:internal
                reason: out_of_memory
    Overloaded:
      description: '`overloaded`: its connections, its buffers or a queue of searches are full.'
      headers:
        Retry-After: { required: true, description: Seconds., schema: { type: integer } }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
          examples:
            buffersFull: { $ref: '#/components/examples/BuffersFull' }
    TooManyRequests:
      description: '`too_many_requests`, from the proxy alone: one address has too many requests in progress.'
      headers:
        Retry-After: { required: true, description: Seconds., schema: { type: integer } }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
    BadGateway:
      description: '`bad_gateway`, from the proxy alone: no replica answered.'
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
    GatewayTimeout:
      description: '`gateway_timeout`, from the proxy alone: the replica took too long.'
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }

  examples:
    BuffersFull:
      value:
        title: Overloaded
        status: 503
        code: overloaded
        detail: the server's buffers are full; try again in a moment
        type: urn:fourline:problem:overloaded
        reason: buffers_full

  schemas:
    Size:
      type: [integer, 'null']
      description: Cells along a side. By default 4; it is never guessed from the board.
      minimum: 4
      maximum: 8
    MaxNodes:
      type: [integer, 'null']
      description: |
        The most positions that the whole request may visit. The default, and the maximum, is the
        server's `--max-nodes`: 20,000,000 unless it is set.
      minimum: 1
    Lang:
      type: [string, 'null']
      description: The language of sentences, English (the default) or Chinese.
      enum: [en, zh, null]
    BoardText:
      type: string
      description: |
        All the cells. Letter case is ignored; `0`, `.` and `_` are blanks too; spaces, line ends and
        `,` `;` `/` `|` are separators. `docs/boards.md` has the other ways to write one.
    RowInput:
      description: A string, written like `BoardText`, or an array of its cells.
      oneOf:
        - { type: string }
        - { type: array, items: { type: string } }
    BoardInput:
      description: The rows from the top, as many as `size`; or all the cells, as items or one string.
      oneOf:
        - { type: array, items: { $ref: '#/components/schemas/RowInput' }, minItems: 4, maxItems: 64 }
        - $ref: '#/components/schemas/BoardText'
    Board:
      type: array
      description: The rows from the top.
      items: { type: string, pattern: '^[BWO]{4,8}$' }
      minItems: 4
      maxItems: 8
    Color:
      type: string
      enum: [B, W]
    Turn:
      description: Who moves first, in either letter case. By default `any`.
      oneOf:
        - $ref: '#/components/schemas/Color'
        - { type: [string, 'null'], enum: [any, ANY, b, w, null] }
    Algorithm:
      type: [string, 'null']
      description: |
        All four give the same `steps`. `bfs` and `astar` may give another, equally short, path.

        - `iddfs` (default): iterative deepening, pruned by the distance table at size 4, and
          otherwise by lower bounds computed from the board
        - `iddfs-plain`: the same with no lower bound
        - `bfs`: breadth-first search with a visited set
        - `astar`: A* with a lower bound computed from the board's lines
      enum: [iddfs, iddfs-plain, bfs, astar, null]
    Steps:
      type: [integer, 'null']
      description: The fewest steps to a win, or null when it is proved that there is none.
      minimum: 0
    Cell:
      type: object
      description: Counted from 0, from the top left.
      required: [row, col]
      properties:
        row: { type: integer, minimum: 0, maximum: 7 }
        col: { type: integer, minimum: 0, maximum: 7 }
    CellInput:
      type: object
      description: A `Cell` in a request, which may have no other members.
      required: [row, col]
      additionalProperties: false
      properties:
        row: { type: integer, minimum: 0, maximum: 7 }
        col: { type: integer, minimum: 0, maximum: 7 }
    Lines:
      type: array
      description: Completed lines, Black's first, then rows, columns and diagonals.
      items:
        type: object
        required: [color, cells]
        properties:
          color: { $ref: '#/components/schemas/Color' }
          cells:
            type: array
            items: { $ref: '#/components/schemas/Cell' }
            minItems: 4
            maxItems: 8
    Move:
      type: object
      description: A move, and the board after it.
      required: [color, from, to, board]
      properties:
        color: { $ref: '#/components/schemas/Color' }
        from: { $ref: '#/components/schemas/Cell' }
        to: { $ref: '#/components/schemas/Cell' }
        board: { $ref: '#/components/schemas/Board' }
    LegalMove:
      type: object
      description: A move, with the board, the turn and the steps that are left after it.
      required: [color, from, to, board, turn, solvable, steps, optimal]
      properties:
        color: { $ref: '#/components/schemas/Color' }
        from: { $ref: '#/components/schemas/Cell' }
        to: { $ref: '#/components/schemas/Cell' }
        board: { $ref: '#/components/schemas/Board' }
        turn: { $ref: '#/components/schemas/Color' }
        solvable: { type: boolean }
        steps: { $ref: '#/components/schemas/Steps' }
        optimal: { type: boolean, description: It begins a shortest solution. }
    PlayedMove:
      type: object
      description: A move of an attempt, with the board and the turn after it.
      required: [color, from, to, board, turn, optimal]
      properties:
        color: { $ref: '#/components/schemas/Color' }
        from: { $ref: '#/components/schemas/Cell' }
        to: { $ref: '#/components/schemas/Cell' }
        board: { $ref: '#/components/schemas/Board' }
        turn: { $ref: '#/components/schemas/Color' }
        optimal: { type: boolean, description: A shortest solution begins with the moves so far. }
    SearchStats:
      type: object
      required: [algorithm, nodes, peak_positions, by_depth]
      properties:
        algorithm: { type: string, enum: [iddfs, iddfs-plain, bfs, astar] }
        nodes: { type: integer, minimum: 0, description: Positions that the search visited. }
        peak_positions:
          type: integer
          minimum: 0
          description: >-
            The most positions that the search held at once: its path, its queue and those that it
            remembered. The table of 4×4 distances, which all searches share, is not counted.
        by_depth:
          type: array
          description: How many of them were at depth 0, at depth 1, and so on.
          items: { type: integer }
        rounds:
          type: array
          description: The passes of iterative deepening. The other algorithms have none.
          items:
            type: object
            required: [limit, nodes]
            properties:
              limit: { type: integer, description: The most steps that it allowed. }
              nodes: { type: integer }
    Trace:
      type: array
      maxItems: 2000
      description: >-
        The search's first 2,000 visits, in order. Above size 4, `nodes` also counts the helper
        searches of iterative deepening, which are not listed.
      items: { $ref: '#/components/schemas/Visit' }
    Visit:
      type: object
      required: [parent, depth, board, turn, result, held]
      properties:
        parent:
          type: [integer, 'null']
          description: The index of the visit that it is one move from, or null for a start.
        depth: { type: integer, minimum: 0, description: The moves from the start. }
        board: { $ref: '#/components/schemas/Board' }
        turn: { $ref: '#/components/schemas/Color' }
        limit: { type: integer, description: "The round's limit, in iterative deepening." }
        bound:
          type: integer
          description: In `iddfs` and `astar`, a win takes at least this many more moves.
        result:
          type: string
          enum: [expanded, won, limit, bound, seen, blocked]
          description: >-
            `expanded`: the search tries its moves. `won`: the search ends. Otherwise it turns back,
            because `depth` has reached the `limit`, `depth` + `bound` exceeds it, the position
            has been searched before (`seen`), or the colour to move is `blocked`.
        held: { type: integer, description: The positions in memory after the visit. }
        skipped:
          type: integer
          description: >-
            In `bfs` and `astar`, how many of its moves led to a position seen before. Those are
            not queued, and so not visited.

    SolveRequest:
      type: object
      required: [board]
      additionalProperties: false
      properties:
        board: { $ref: '#/components/schemas/BoardInput' }
        turn: { $ref: '#/components/schemas/Turn' }
        include_moves: { type: [boolean, 'null'], description: 'Adds `moves` and `lines`.' }
        include_stats: { type: [boolean, 'null'], description: 'Adds `stats`.' }
        include_trace: { type: [boolean, 'null'], description: 'Adds `trace`.' }
        algorithm: { $ref: '#/components/schemas/Algorithm' }
        size: { $ref: '#/components/schemas/Size' }
        max_nodes: { $ref: '#/components/schemas/MaxNodes' }
        include_board:
          type: [boolean, 'null']
          description: Adds `board` and `turn`, as they were read.
        format:
          type: [string, 'null']
          description: With `text`, the answer is what the command prints. By default `json`.
          enum: [json, text, null]
        lang: { $ref: '#/components/schemas/Lang' }
    Solution:
      type: object
      required: [solvable, steps]
      properties:
        id: { $ref: '#/components/schemas/ItemId' }
        solvable: { type: boolean }
        steps: { $ref: '#/components/schemas/Steps' }
        board: { $ref: '#/components/schemas/Board' }
        turn: { type: string, enum: [any, B, W] }
        moves:
          type: array
          description: A shortest solution. Empty, as `lines` is, when there is none.
          items: { $ref: '#/components/schemas/Move' }
        lines: { $ref: '#/components/schemas/Lines' }
        stats: { $ref: '#/components/schemas/SearchStats' }
        trace: { $ref: '#/components/schemas/Trace' }
    Boards:
      type: array
      maxItems: 10000
      items:
        description: A board as `/solve` takes it. One that is not gets an error as its result.
        oneOf:
          - { type: array, items: { $ref: '#/components/schemas/RowInput' } }
          - $ref: '#/components/schemas/BoardText'
          - $ref: '#/components/schemas/BoardObject'
    BoardObject:
      type: object
      required: [board]
      additionalProperties: false
      properties:
        board: { $ref: '#/components/schemas/BoardInput' }
        id: { $ref: '#/components/schemas/ItemId' }
    ItemId:
      type: [string, number]
      description: Any name for an item of a batch. Its result repeats it.
    BatchRequest:
      type: object
      required: [boards]
      additionalProperties: false
      properties:
        boards: { $ref: '#/components/schemas/Boards' }
        turn: { $ref: '#/components/schemas/Turn' }
        include_moves: { type: [boolean, 'null'] }
        size: { $ref: '#/components/schemas/Size' }
        max_nodes: { $ref: '#/components/schemas/MaxNodes' }
        lang: { $ref: '#/components/schemas/Lang' }
    Batch:
      type: object
      required: [results]
      properties:
        results:
          type: array
          items:
            oneOf:
              - $ref: '#/components/schemas/Solution'
              - type: object
                required: [error]
                properties:
                  error: { $ref: '#/components/schemas/Problem' }
                  id: { $ref: '#/components/schemas/ItemId' }
    AnalyzeRequest:
      type: object
      required: [board]
      additionalProperties: false
      properties:
        board: { $ref: '#/components/schemas/BoardInput' }
        turn: { $ref: '#/components/schemas/Turn' }
        size: { $ref: '#/components/schemas/Size' }
        max_nodes: { $ref: '#/components/schemas/MaxNodes' }
        lang: { $ref: '#/components/schemas/Lang' }
    Analysis:
      type: object
      required: [solvable, steps, lines, solutions, legal_moves, board]
      properties:
        solvable: { type: boolean }
        steps: { $ref: '#/components/schemas/Steps' }
        lines: { $ref: '#/components/schemas/Lines' }
        solutions:
          type: integer
          description: How many shortest move sequences there are. 1 when won, 0 when unsolvable.
          minimum: 0
        legal_moves:
          type: array
          description: |
            Best first and dead ends last. Ties go to Black, then by `from` and `to` in reading
            order. A won board has none.
          items: { $ref: '#/components/schemas/LegalMove' }
        board: { $ref: '#/components/schemas/Board' }
    VerifyRequest:
      type: object
      required: [board, moves]
      additionalProperties: false
      properties:
        board: { $ref: '#/components/schemas/BoardInput' }
        turn: { $ref: '#/components/schemas/Turn' }
        moves:
          type: array
          maxItems: 256
          items:
            type: object
            description: Only `from` and `to` count. The rest lets a reply's move be sent back.
            required: [from, to]
            additionalProperties: false
            properties:
              from: { $ref: '#/components/schemas/CellInput' }
              to: { $ref: '#/components/schemas/CellInput' }
              color: {}
              board: {}
              turn: {}
              solvable: {}
              steps: {}
              optimal: {}
        size: { $ref: '#/components/schemas/Size' }
        max_nodes: { $ref: '#/components/schemas/MaxNodes' }
        include_moves: { type: [boolean, 'null'], description: 'Adds `moves` to the verdict.' }
        lang: { $ref: '#/components/schemas/Lang' }
    Verdict:
      type: object
      required: [legal, solved, optimal, steps, best_steps, board]
      properties:
        legal: { type: boolean, description: Every move was legal. }
        solved: { type: boolean, description: The board reached is won. }
        optimal: { type: boolean, description: 'Legal, solved, and in `best_steps`.' }
        steps: { type: integer, minimum: 0, maximum: 256, description: Legal moves played. }
        best_steps: { $ref: '#/components/schemas/Steps' }
        board: { $ref: '#/components/schemas/Board' }
        illegal_move:
          type: object
          required: [index, code, detail, from, to]
          properties:
            index: { type: integer, minimum: 0 }
            code:
              type: string
              description: The first of these that applies.
              enum: [already_won, no_stone, wrong_turn, not_adjacent, occupied]
            detail: { type: string }
            from: { $ref: '#/components/schemas/Cell' }
            to: { $ref: '#/components/schemas/Cell' }
        moves:
          type: array
          description: The legal moves that were played.
          items: { $ref: '#/components/schemas/PlayedMove' }
    Puzzles:
      type: object
      required: [seed, size, puzzles]
      properties:
        seed: { type: string }
        size: { type: integer, minimum: 4, maximum: 8, description: Cells along a side. }
        puzzles:
          type: array
          items:
            type: object
            required: [board, steps]
            properties:
              board: { $ref: '#/components/schemas/Board' }
              steps: { type: integer, minimum: 0, maximum: 16 }
    CheckBoards:
      type: object
      required: [boards]
      properties:
        boards: { type: array, maxItems: 199, items: { $ref: '#/components/schemas/Board' } }
    CheckRequest:
      type: object
      additionalProperties: false
      required: [results]
      properties:
        results:
          type: array
          minItems: 1
          maxItems: 2000
          items: { $ref: '#/components/schemas/CheckResult' }
        lang: { $ref: '#/components/schemas/Lang' }
    CheckResult:
      type: object
      additionalProperties: false
      required: [board]
      properties:
        board: { $ref: '#/components/schemas/BoardInput' }
        output: { type: [string, 'null'], default: '', description: All of its standard output. }
        exit_status:
          type: [integer, 'null']
          default: 0
          minimum: -2147483648
          maximum: 2147483647
        signal:
          type: [integer, 'null']
          minimum: 1
          maximum: 127
          description: The signal that killed it.
        stopped:
          type: [string, 'null']
          enum: [time_out, flood, not_run, null]
          description: Why the run did not end by itself.
        input:
          type: [string, 'null']
          enum: [plain, crlf, trailing_spaces, no_final_newline, null]
          default: plain
          description: |
            How the board was written. A run that is not `plain` counts only towards the warning of
            that name, and only if the board's plain run is right.
    CheckReport:
      type: object
      required:
        - passed
        - exhaustive
        - total
        - failed
        - not_run
        - verdicts
        - diagnosis
        - mistakes
        - patterns
        - findings
        - warnings
        - more_boards
        - failures
      properties:
        passed: { type: boolean, description: Every board was run and answered correctly. }
        exhaustive: { type: boolean, description: 'All 411,840 boards were run.' }
        total: { type: integer, description: Distinct boards. A repeated one fails if any of its runs did. }
        failed: { type: integer }
        not_run: { type: integer }
        verdicts:
          type: object
          description: How many failures have each `CheckVerdict` that occurred.
          additionalProperties: { type: integer }
        diagnosis:
          type: string
          enum: [not_needed, found, unknown, undecided, stopped]
          description: |
            `unknown`: no model fits. `undecided`: several fit, or too few boards show the one that
            does. `stopped`: the limit of nodes was reached.
        detail: { type: string, description: 'The diagnosis as a sentence, unless it is `not_needed` or the report names another cause.' }
        mistakes:
          type: array
          maxItems: 2
          description: Together they account for every result, right or wrong.
          items: { $ref: '#/components/schemas/Mistake' }
        patterns:
          type: array
          description: Facts about the failures, when no mistake is named or there is extra text or an error exit.
          items: { $ref: '#/components/schemas/Pattern' }
        findings:
          type: array
          description: Faults at lines of the source. Only the command has a source, so here it is empty.
          items: { $ref: '#/components/schemas/Finding' }
        warnings: { type: array, items: { $ref: '#/components/schemas/Warning' } }
        more_boards:
          type: array
          description: When undecided, boards to run and to send along with the earlier results.
          items: { $ref: '#/components/schemas/Board' }
        failures:
          type: array
          maxItems: 2000
          description: From the simplest.
          items: { $ref: '#/components/schemas/CheckFailure' }
    CheckVerdict:
      type: string
      enum: [wrong_answer, no_output, not_a_number, error_exit, crash, time_out, flood]
    CheckFailure:
      type: object
      required: [board, expected, output, verdict]
      properties:
        board: { $ref: '#/components/schemas/Board' }
        expected: { type: integer }
        output: { type: string, description: Its last 200 bytes at most. }
        truncated: { type: boolean, description: Present when the output was longer. }
        verdict: { $ref: '#/components/schemas/CheckVerdict' }
        exit_status: { type: integer }
        signal: { type: integer }
        lines: { $ref: '#/components/schemas/Lines' }
    Mistake:
      type: object
      required: [id, name, advice]
      properties:
        id:
          type: string
          enum:
            - blank_swap
            - pass
            - won_at_start
            - one_starter
            - starter_fallback
            - no_alternation
            - one_color_moves
            - missed_line
            - one_color_wins
            - edge_wrap
            - tight_bounds
            - missed_direction
            - diagonal_move
            - one_blank
            - off_by_one
            - depth_limit
            - visited_ignores_turn
            - visited_ignores_depth
            - first_win
        name: { type: string }
        advice: { type: string }
        color: { $ref: '#/components/schemas/Color' }
        lines:
          type: string
          description: With `missed_line`.
          enum:
            - falling_diagonal
            - rising_diagonal
            - diagonals
            - rows
            - columns
            - last_row
            - last_column
            - last_row_and_column
            - first_row
            - first_column
            - first_row_and_column
            - second_row
            - third_row
            - second_column
            - third_column
        edges:
          type: string
          description: With `edge_wrap` and `tight_bounds`.
          enum: [row_ends, opposite, top_left, bottom_right]
        direction:
          type: string
          description: With `missed_direction`, the way that no stone slides.
          enum: [up, down, left, right]
        offset: { type: integer, description: 'With `off_by_one`: 1 or -1.' }
        limit: { type: integer, description: 'With `depth_limit`: the most steps that it finds.' }
    Pattern:
      type: object
      description: Its `board`, if it has one, is its simplest exception.
      required: [id, detail, covers]
      properties:
        id:
          type: string
          enum:
            - blocked_starter
            - won_board
            - needs_starter
            - deep_boards
            - too_slow
            - same_output
            - extra_output
            - invisible_character
            - nonzero_exit
            - never_too_low
            - never_too_high
            - mistakes_elsewhere
            - nearly_explained
        detail: { type: string }
        covers: { type: integer, description: How many of the failures it is true of. }
        board: { $ref: '#/components/schemas/Board' }
        wrong: { type: integer, description: 'With `extra_output`, on how many boards the number is wrong too.' }
        color: { $ref: '#/components/schemas/Color' }
        steps: { type: integer, description: 'With `deep_boards`: every easier board passes.' }
        kind:
          type: string
          description: With `invisible_character`, what the output holds.
          enum: [byte_order_mark, nul, escape, control, space, zero_width]
        exceptions:
          type: integer
          description: With `nearly_explained`, how many results its mistake does not give.
        except:
          type: string
          description: With `mistakes_elsewhere`, the pattern whose boards are left aside.
          enum: [blocked_starter, too_slow]
        mistakes:
          type: array
          description: |
            With `mistakes_elsewhere` and `nearly_explained`, what accounts for the other results.
          items: { $ref: '#/components/schemas/Mistake' }
    Finding:
      type: object
      required: [file, line, kind, detail, text, message]
      properties:
        file: { type: string }
        line: { type: integer, description: From 1. }
        kind:
          type: string
          enum:
            - missing_return
            - index_out_of_bounds
            - uninitialized
            - empty_container
            - stack_overflow
            - overflow
            - bad_pointer
            - chained_comparison
            - exception
        detail: { type: string }
        text: { type: string, description: The line of the source. }
        message: { type: string, description: 'The words of the compiler, check or exception.' }
    Warning:
      type: object
      required: [id, detail]
      properties:
        id: { type: string, enum: [crlf, trailing_spaces, no_final_newline, made_file, unread_input] }
        detail: { type: string }
        board: { $ref: '#/components/schemas/Board' }
        file: { type: string, description: 'With `made_file`, which only the command gives.' }
    Stats:
      type: object
      required: [boards, by_steps]
      properties:
        boards: { type: integer }
        by_steps:
          type: array
          description: How many boards need 0 steps, 1 step, and so on.
          items: { type: integer }
    Health:
      type: object
      required: [status, version]
      properties:
        status: { type: string, enum: [ok, shutting_down] }
        version: { type: string }
    Stones:
      type: object
      required: [black, white, blank]
      properties:
        black: { type: integer }
        white: { type: integer }
        blank: { type: integer }
    Problem:
      type: object
      description: |
        RFC 9457. Programs should rely on `code` and `reason`; the wording of `detail` may improve.
        Each fact in `detail` is also a member, so a front end can word it in any language.
      required: [title, status, code, detail, type, reason]
      properties:
        title: { type: string }
        status: { type: integer }
        code:
          type: string
          enum:
            - invalid_json
            - empty_body
            - bad_request
            - not_found
            - method_not_allowed
            - body_too_large
            - unsupported_media_type
            - invalid_board
            - invalid_field
            - too_many
            - no_such_puzzle
            - search_limit
            - internal
            - overloaded
            - too_many_requests
            - bad_gateway
            - gateway_timeout
        pointer:
          type: string
          description: The invalid field, as a JSON pointer into the request's full form.
        detail: { type: string, description: 'What was found, where, and what was expected.' }
        type: { type: string, format: uri, description: '`urn:fourline:problem:` and the code.' }
        reason:
          type: string
          description: |
            More specific than `code`. Releases may add more, so fall back on `detail` for an unknown one.
            A member marked `?` may be absent. "A value" is `field` or `index`, with `found`,
            `found_type` or both. A fault in a body may also carry `line`, `rows` and `hint`.

            | code | reason | members |
            |---|---|---|
            | invalid_json | unexpected_character | found, byte?, offset, expected, hint? |
            | invalid_json | unexpected_end | offset, expected, hint? |
            | invalid_json | bad_escape | offset |
            | invalid_json | nul_escape | offset |
            | invalid_json | lone_surrogate | offset |
            | invalid_json | long_number | offset, max |
            | invalid_json | deep_nesting | offset, max |
            | empty_body | no_board | |
            | empty_body | no_object | field |
            | bad_request | body_on_get | |
            | bad_request | bad_length | |
            | bad_request | conflicting_lengths | |
            | bad_request | bad_transfer_encoding | |
            | bad_request | length_with_chunks | |
            | bad_request | chunks_in_old_http | |
            | bad_request | bad_header_name | |
            | bad_request | folded_header | |
            | bad_request | carriage_return | |
            | bad_request | repeated_host | |
            | not_found | unknown_route | found, expected |
            | not_found | unknown_file | found |
            | method_not_allowed | wrong_method | route, found, expected |
            | body_too_large | long_body | route, found, max |
            | body_too_large | long_body_at_proxy | max |
            | unsupported_media_type | content_encoding | found |
            | unsupported_media_type | multipart | |
            | unsupported_media_type | not_utf8 | |
            | invalid_board | bad_cell | row, col, found, byte? |
            | invalid_board | row_length | row, found, expected |
            | invalid_board | row_count | found, expected |
            | invalid_board | stone_count | found, expected |
            | invalid_board | other_size | found, expected |
            | invalid_board | extra_text | |
            | invalid_board | second_board | |
            | invalid_board | not_a_board | found? |
            | invalid_board | open_quote | |
            | invalid_board | too_many_fields | found, expected |
            | invalid_board | row_numbers | |
            | invalid_board | other_letters | found |
            | invalid_field | missing_field | field, expected, input? |
            | invalid_field | wrong_type | a value, expected |
            | invalid_field | bad_choice | a value, expected |
            | invalid_field | bad_number | a value, min, max? |
            | invalid_field | unknown_field | found, expected |
            | invalid_field | repeated_field | found, expected |
            | invalid_field | bad_parameter | found |
            | invalid_field | not_an_object | field |
            | invalid_field | option_column | found, line |
            | invalid_field | second_column | line |
            | invalid_field | turn_in_text | found |
            | invalid_field | steps_with_range | |
            | invalid_field | reversed_range | |
            | too_many | too_many_items | field, found, max |
            | too_many | too_many_puzzles | found, max |
            | no_such_puzzle | no_match | size, max, no_unique_steps? |
            | no_such_puzzle | few_matches | found, max |
            | search_limit | node_limit | nodes, steps_at_least, max, rows, turn?, stats?, trace? |
            | search_limit | memory_limit | nodes, steps_at_least, rows, turn?, stats?, trace? |
            | search_limit | drawing_limit | nodes, steps_at_least, max |
            | internal | out_of_memory | |
            | internal | no_randomness | |
            | overloaded | buffers_full | |
            | overloaded | connections_full | max |
            | overloaded | queue_full | max |
            | overloaded | search_cancelled | |
            | too_many_requests | client_limit | max |
            | bad_gateway | no_replica | |
            | gateway_timeout | replica_timeout | |
          enum:
            - unexpected_character
            - unexpected_end
            - bad_escape
            - nul_escape
            - lone_surrogate
            - long_number
            - deep_nesting
            - no_board
            - no_object
            - body_on_get
            - bad_length
            - conflicting_lengths
            - bad_transfer_encoding
            - length_with_chunks
            - chunks_in_old_http
            - bad_header_name
            - folded_header
            - carriage_return
            - repeated_host
            - unknown_route
            - unknown_file
            - wrong_method
            - long_body
            - long_body_at_proxy
            - content_encoding
            - multipart
            - not_utf8
            - bad_cell
            - row_length
            - row_count
            - stone_count
            - other_size
            - extra_text
            - second_board
            - not_a_board
            - open_quote
            - too_many_fields
            - row_numbers
            - other_letters
            - missing_field
            - wrong_type
            - bad_choice
            - bad_number
            - unknown_field
            - repeated_field
            - bad_parameter
            - not_an_object
            - option_column
            - second_column
            - turn_in_text
            - steps_with_range
            - reversed_range
            - too_many_items
            - too_many_puzzles
            - no_match
            - few_matches
            - node_limit
            - memory_limit
            - drawing_limit
            - out_of_memory
            - no_randomness
            - buffers_full
            - connections_full
            - queue_full
            - search_cancelled
            - client_limit
            - no_replica
            - replica_timeout
        found:
          description: |
            What was found: a count, a character, a field's value, or stones. A user's text is cut at
            about 64 bytes, with `...`, and U+FFFD stands for a control character in it.
          oneOf:
            - { type: string }
            - { type: number }
            - { type: boolean }
            - $ref: '#/components/schemas/Stones'
        found_type:
          type: string
          description: The JSON type of a value, where `found` alone would not show it.
          enum: [string, number, 'null', array, object]
        expected:
          description: |
            What should have been there: a count, stones, a list of choices, or a word. For JSON
            the words are `json_value`, `field_name`, `colon`, `more_members`, `more_items`,
            `more_string`, `digit` and `end`. For a field they are `boolean`, `number`, `string`,
            `array`, `object`, `cell` and `board`.
          oneOf:
            - { type: string }
            - { type: integer }
            - { type: array, items: { type: string } }
            - $ref: '#/components/schemas/Stones'
        row: { type: integer, description: From 0. }
        col: { type: integer, description: From 0. }
        line: { type: integer, description: 'From 1, in text of several lines.' }
        rows:
          type: array
          description: |
            The cells as they were read, with `?` for one that could not be. At most 16 rows of 16.
          items: { type: string }
        byte: { type: integer, description: 'A byte that is not UTF-8; `found` is then U+FFFD.' }
        offset: { type: integer, description: 'Into the body, in bytes of UTF-8, from 0.' }
        hint:
          type: string
          enum: [shell_quoting, table_header, title]
          description: |
            The likely cause: a shell took the quotes, a table has no header, or a title between
            boards of one line does not start with `#`.
        field: { type: string }
        input: { type: string, enum: [plain], description: No result has this `input`. }
        index: { type: integer, description: 'Of an item in an array, from 0.' }
        route: { type: string }
        min: { type: integer }
        max: { type: integer }
        size: { type: integer }
        no_unique_steps: { type: integer, description: No board of this many steps is unique. }
        nodes: { type: integer, description: Positions that the request had visited. }
        turn: { type: string, enum: [any, B, W], description: With `include_board`. }
        steps_at_least: { type: integer, description: It is proved that no solution is shorter. }
        stats: { $ref: '#/components/schemas/SearchStats' }
        trace: { $ref: '#/components/schemas/Trace' }

// The loops that run a student's program on each line of boards.txt. Both write results.txt in the
// form that results.js reads.
/** @import { StopReason } from '../state/results.js' */
import { OUTPUT_MAX, TIME_OUTS_MAX } from '../state/results.js';

/**
 * @typedef {'sh' | 'powershell'} Shell
 * @typedef {Record<string, string>} StopSentences What a loop prints for each StopReason.
 *
 * @typedef {object} Interpreter
 * @property {string[]} names The first that answers `test` is used. On Windows `python` is often a
 *   stub that only points to the Store, and macOS has such stubs too.
 * @property {string} test
 * @property {string} [option] It goes before the path.
 */

const SECONDS_A_BOARD = 5;
/** Ends whatever a program started and left spinning. It is a hard limit, as Go ignores soft ones. */
const CPU_SECONDS = 60;

/** @type {Map<string, Interpreter>} */
const INTERPRETERS = new Map([
  ['py', { names: ['python3', 'python', 'py'], test: '--version' }],
  ['js', { names: ['node'], test: '--version' }],
  ['java', { names: ['java'], test: '-version' }],
  ['jar', { names: ['java'], test: '-version', option: '-jar' }],
]);

/** OUT stands for the program that is made. */
const COMPILERS = new Map([
  ['c', 'gcc -O2 -o OUT'],
  ['cc', 'g++ -O2 -o OUT'],
  ['cpp', 'g++ -O2 -o OUT'],
  ['cxx', 'g++ -O2 -o OUT'],
  ['go', 'go build -o OUT'],
  ['pas', "fpc -O2 '-oOUT'"],
  ['rs', 'rustc -O -o OUT'],
]);

/** @type {Record<Shell, string>} */
export const USUAL_PROGRAM = { sh: './a.out', powershell: '.\\a.exe' };

/** @type {Record<Shell, (text: string) => string>} */
const QUOTE = {
  sh: (text) => `'${text.replaceAll("'", "'\\''")}'`,
  // PowerShell takes curly quotes for straight ones.
  powershell: (text) => `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`,
};

/** "Copy as path" in Windows puts quotes round it. @type {(typed: string) => string} */
const pathIn = (typed) => typed.trim().replace(/^(["'])(.*)\1$/, '$2');

/** @type {(path: string) => string} */
const extensionOf = (path) => path.match(/\.(\w+)$/)?.[1].toLowerCase() ?? '';

/** A POSIX shell leaves a quoted ~ as it is. @type {(shell: Shell, path: string) => string} */
function quotePath(shell, path) {
  const quoted = QUOTE[shell](path);
  return shell === 'sh' ? quoted.replace(/^'~\//, "~/'") : quoted;
}

/**
 * The loop is handed to a new sh, so that no alias or option of the student's own shell, such as
 * zsh's noclobber, can change it. It cannot use `timeout`, which macOS lacks.
 *
 * The input is a file, as at a judge, since a program may map it or seek in it. The output goes
 * through dd, which holds nothing back. The timer kills that too, or a child of the program could
 * keep the pipe open for ever.
 * @type {(path: string, sentences: StopSentences) => string}
 */
function shLoop(path, sentences) {
  /** @type {(reason: StopReason) => string} */
  const stop = (reason) => `stop ${reason} ${QUOTE.sh(sentences[reason])}`;
  const interpreter = INTERPRETERS.get(extensionOf(path));
  const prepare = interpreter
    ? `for runner in ${interpreter.names.join(' ')} ''; do "$runner" ${interpreter.test} >/dev/null 2>&1 && break; done
[ -n "$runner" ] || ${stop('no_interpreter')}`
    : `[ -x "$program" ] || ${stop('cannot_start')}`;
  const command = [interpreter && '"$runner"', interpreter?.option, '"$program"'].filter(Boolean);
  // A shell looks for a bare name on PATH only.
  return `sh <<'END'
program=${quotePath('sh', path.includes('/') ? path : `./${path}`)} seconds=${SECONDS_A_BOARD}
exec > results.txt
stop() { echo "=== stopped $1"; printf '\\n%s\\n' "$2" >&2; exit 1; }
set -- $(tr -cd 'BWO/\\n' < boards.txt)
[ $# -gt 0 ] || ${stop('no_boards')}
[ -f "$program" ] || ${stop('no_program')}
${prepare}
tmp=$(mktemp -d) || exit; trap 'rm -rf "$tmp"' EXIT
trap 'kill -9 $(cat "$run.pid") $reader $timer; wait; exit 1' INT
ulimit -t ${CPU_SECONDS}; count=0 late=0
for board; do
  count=$((count + 1)); printf '\\r%s/%s ' $count $# >&2
  run=$tmp/$count; echo "$board" | tr / '\\n' > "$run.in"
  { ${command.join(' ')} < "$run.in" & echo $! > "$run.pid"; wait $!; echo $? > "$run.end"; } |
    dd bs=1 count=${OUTPUT_MAX} > "$run.out" 2>/dev/null & reader=$!
  { sleep $seconds; : > "$run.late"; kill -9 $(cat "$run.pid") $reader; } >/dev/null 2>&1 & timer=$!
  { wait $reader; kill -9 $timer; wait $timer; end=$(cat "$run.end"); } 2>/dev/null
  [ -f "$run.late" ] && end=timeout late=$((late + 1))
  [ $(wc -c < "$run.out") -lt ${OUTPUT_MAX} ] || end=flood
  echo "=== $board"; cat "$run.out"; printf '\\n=== exit %s\\n' "$end"
  [ $late -lt ${TIME_OUTS_MAX} ] || ${stop('too_slow')}
done
echo results.txt >&2
END
`;
}

/**
 * It uses only what the PowerShell 5.1 of Windows has, but for the Kill() of a whole tree. The input
 * is a pipe: Start-Process can give a file, but then sends the output to a file too, with no limit.
 *
 * In 5.1 the byte order mark of the console's encoding goes into that pipe as the program starts,
 * before anything is written. So only a change of that encoding keeps it out.
 * @type {(path: string, sentences: StopSentences) => string}
 */
function powershellLoop(path, sentences) {
  /** @type {(reason: StopReason) => string} */
  const stop = (reason) => `return Stop-Loop ${reason} ${QUOTE.powershell(sentences[reason])}`;
  const interpreter = INTERPRETERS.get(extensionOf(path));
  const command = interpreter
    ? `$runner = Get-Command ${interpreter.names.join(', ')} -CommandType Application -ErrorAction Ignore |
    Where-Object { $null = & $_ ${QUOTE.powershell(interpreter.test)} 2>&1; $LASTEXITCODE -eq 0 }
  if (-not $runner) { ${stop('no_interpreter')} }
  $start.FileName = @($runner)[0].Path; $start.Arguments = "${interpreter.option ?? ''} ""$program"""`
    : '$start.FileName = $program';
  return `Remove-Item results.txt -ErrorAction Ignore; & {
  $program = ${quotePath('powershell', path)}; $seconds = ${SECONDS_A_BOARD}; $ErrorActionPreference = 'Continue'
  function Stop-Loop($reason, $text) { "=== stopped $reason"; Write-Host "\`n$text" -ForegroundColor Red }
  $boards = @(Get-Content boards.txt -ErrorAction Ignore) -match '/'
  if (-not $boards) { ${stop('no_boards')} }
  if (-not (Test-Path -LiteralPath $program -PathType Leaf)) { ${stop('no_program')} }
  $program = Convert-Path -LiteralPath $program
  $start = [Diagnostics.ProcessStartInfo]@{ WorkingDirectory = $PWD.ProviderPath
    UseShellExecute = $false; RedirectStandardInput = $true; RedirectStandardOutput = $true }
  ${command}
  if ([Console]::InputEncoding.GetPreamble()) { [Console]::InputEncoding = [Text.UTF8Encoding]::new($false) }
  $count = $late = 0
  foreach ($board in $boards) {
    $count++; Write-Host "\`r$count/$($boards.Count) " -NoNewline
    try { $run = [Diagnostics.Process]::Start($start) } catch { ${stop('cannot_start')} }
    $text = [char[]]::new(${OUTPUT_MAX}); $read = $run.StandardOutput.ReadBlockAsync($text, 0, $text.Length)
    try { $run.StandardInput.Write($board.Replace('/', "\`n") + "\`n"); $run.StandardInput.Close() } catch {}
    $end = if ($read.Wait($seconds * 1000) -and $read.Result -eq $text.Length) { 'flood' }
      elseif ($read.IsCompleted -and $run.WaitForExit($seconds * 1000)) { $run.ExitCode }
      else { $late++; 'timeout' }
    if (-not $run.HasExited) { try { $run.Kill($true) } catch { $run | Stop-Process -Force -ErrorAction Ignore } }
    "=== $board"; if ($read.Wait(1000)) { [string]::new($text, 0, $read.Result) }; "=== exit $end"
    if ($late -eq ${TIME_OUTS_MAX}) { ${stop('too_slow')} }
  }
  Write-Host results.txt
} | Set-Content results.txt -Encoding UTF8
`;
}

/** @type {(shell: Shell, typedPath: string, sentences: StopSentences) => string} */
export function loopFor(shell, typedPath, sentences) {
  const path = pathIn(typedPath) || USUAL_PROGRAM[shell];
  return shell === 'sh' ? shLoop(path, sentences) : powershellLoop(path, sentences);
}

/**
 * The command that turns a source file into the usual program, if the path is of one that needs it.
 * @type {(shell: Shell, typedPath: string) => string | undefined}
 */
export function compileCommandFor(shell, typedPath) {
  const path = pathIn(typedPath);
  const compiler = COMPILERS.get(extensionOf(path))?.replace('OUT', USUAL_PROGRAM[shell]);
  return compiler && `${compiler} ${quotePath(shell, path)}`;
}

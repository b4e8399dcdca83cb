// The loops that run a student's program on each line of boards.txt. Both write results.txt in the
// form that results.js reads.

/** @typedef {'sh' | 'powershell'} Shell */

const SECONDS_A_BOARD = 5;
/** Only this much of a run's output is kept, so that a program stuck printing fills no disk. */
export const OUTPUT_MAX = 2000;

/** What runs a file that is not a program itself. @type {Record<string, string[]>} */
const LAUNCHERS = {
  py: ['python3'],
  js: ['node'],
  java: ['java'],
  jar: ['java', '-jar'],
};

/** @type {Record<Shell, string>} */
export const USUAL_PROGRAM = { sh: './a.out', powershell: '.\\a.exe' };

/** @type {(path: string) => string[]} */
const launcherOf = (path) => LAUNCHERS[path.match(/\.(py|js|java|jar)$/)?.[1] ?? ''] ?? [];

/** @param {string} path */
function shLoop(path) {
  // A shell looks for a bare name on PATH only, and leaves a quoted ~ as it is.
  const quoted = `'${(path.includes('/') ? path : `./${path}`).replaceAll("'", "'\\''")}'`;
  const command = [...launcherOf(path), quoted.replace(/^'~\//, "~/'")].join(' ');
  // The input is a file, as at a judge, since a program may map it or seek in it.
  return `board_file=$(mktemp)
while read -r board; do
  echo "$board" | tr / '\\n' > "$board_file"
  printf '\\n=== %s\\n' "$board"
  ( ulimit -S -t ${SECONDS_A_BOARD}
    ${command} < "$board_file"
    printf '\\n=== exit %s\\n' $? ) | head -c ${OUTPUT_MAX}
done < boards.txt > results.txt
rm -f "$board_file"
`;
}

/**
 * It uses only what the PowerShell 5.1 of Windows has. The input is a pipe: Start-Process can give
 * a file, but then sends the output to a file too, with no limit.
 * @param {string} path
 */
function powershellLoop(path) {
  // PowerShell takes curly quotes for straight ones.
  const quoted = `'${path.replace(/['‘’‚‛]/g, '$&$&')}'`;
  const [launcher, ...options] = launcherOf(path).map((word) => word.replace('python3', 'python'));
  const command = launcher
    ? `FileName = '${launcher}'; Arguments = "${[...options, '""$path""'].join(' ')}"`
    : 'FileName = $path';
  return `Get-Content boards.txt | ForEach-Object -Begin {
  $path = Convert-Path -LiteralPath ${quoted} -ErrorAction Stop
  $start = [Diagnostics.ProcessStartInfo]@{ ${command}; UseShellExecute = $false
    WorkingDirectory = "$PWD"; RedirectStandardInput = $true; RedirectStandardOutput = $true }
} -Process {
  try { $run = [Diagnostics.Process]::Start($start) } catch { throw }
  $text = [char[]]::new(${OUTPUT_MAX})
  $read = $run.StandardOutput.ReadBlockAsync($text, 0, $text.Length)
  try { $run.StandardInput.Write($_.Replace('/', "\`n") + "\`n"); $run.StandardInput.Close() } catch {}
  $end = if ($run.WaitForExit(${SECONDS_A_BOARD}000)) { $run.ExitCode } else { $run.Kill(); 'timeout' }
  "=== $_"; if ($read.Wait(1000)) { [string]::new($text, 0, $read.Result) }; "=== exit $end"
} | Set-Content results.txt -Encoding UTF8
`;
}

/** @type {(shell: Shell, typedPath: string) => string} */
export function loopFor(shell, typedPath) {
  // "Copy as path" in Windows puts quotes round it.
  const path = typedPath.trim().replace(/^(["'])(.*)\1$/, '$2') || USUAL_PROGRAM[shell];
  return shell === 'sh' ? shLoop(path) : powershellLoop(path);
}

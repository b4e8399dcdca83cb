// The loops that run a student's program on each line of boards.txt, for a POSIX shell and for
// PowerShell. A loop compiles the program if it must, and writes the results.txt that
// state/results.js reads. For Windows there is also a script to double-click, which holds the loop.
/** @import { StopReason } from '../state/results.js' */
/** @import { Compiler, Program, Shell } from './programs.js' */
import { OUTPUT_MAX, TIME_OUTS_MAX } from '../state/results.js';
import * as judge from './compilers.js';

/** @typedef {Record<string, string>} Sentences What a loop prints for each StopReason, and "done". */

const SECONDS_A_BOARD = 5;
/** Ends whatever a program started and left spinning. It is a hard limit, as Go ignores soft ones. */
const CPU_SECONDS = 60;
/** It goes in the student's folder, since MinGW cannot write to a TEMP with Chinese in its path. */
const WINDOWS_OUTPUT = 'fourline-checked.exe';

/** A POSIX shell does not expand a quoted ~, so that stays outside. @param {string} text */
const shQuote = (text) => `'${text.replaceAll("'", "'\\''")}'`.replace(/^'~\//, "~/'");

/** PowerShell takes curly quotes for straight ones. @param {string} text */
const psQuote = (text) => `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`;

/** @type {(compiler: Compiler) => string} */
const nameOf = ({ commands }) => commands[0].split(' ')[0];

/** The lines that leave "$program" ready to run. @type {(program: Program, stop: (reason: StopReason) => string) => string} */
function shPreparation({ interpreter, compiler }, stop) {
  if (interpreter) {
    return `for runner in ${interpreter.names.join(' ')} ''; do "$runner" ${interpreter.test} >/dev/null 2>&1 && break; done
[ -n "$runner" ] || ${stop('no_interpreter')}`;
  }
  if (!compiler) {
    return `[ -x "$program" ] || ${stop('cannot_start')}`;
  }
  const link = compiler.isGcc ? ` ${judge.GCC_LINK_FLAGS}` : '';
  const attempts = compiler.commands.map(
    (command, index) => `${command}"$tmp/a" "$program"${link} >"$tmp/log${index}" 2>&1`,
  );
  return `command -v ${nameOf(compiler)} >/dev/null || ${stop('no_compiler')}
${attempts.join(' ||\n  ')} ||
  { cat "$tmp/log0" >&2; ${stop('not_compiled')}; }
program=$tmp/a`;
}

/**
 * The loop is handed to a new sh, so that no alias or option of the student's own shell, such as
 * zsh's noclobber, can change it. It cannot use `timeout`, which macOS lacks, and macOS allows less
 * stack than a judge does.
 *
 * The input is a file, as at a judge, since a program may map it or seek in it. The output goes
 * through dd, which holds nothing back. A program that floods is killed, because Java would ignore
 * the closed pipe and run on. The timer kills the reader too, or a child of the program could keep
 * the pipe open for ever.
 * @type {(program: Program, sentences: Sentences) => string}
 */
function shLoop(program, sentences) {
  const { path, interpreter } = program;
  /** @type {(reason: StopReason) => string} */
  const stop = (reason) => `stop ${reason} ${shQuote(sentences[reason])}`;
  const command = [interpreter && '"$runner"', interpreter?.options, '"$program"'].filter(Boolean);
  // A shell looks for a bare name on PATH only.
  return `sh <<'END'
program=${shQuote(path.includes('/') ? path : `./${path}`)} seconds=${SECONDS_A_BOARD}
exec > results.txt
printf '=== run %s %s\\n' "$(date -u +%Y-%m-%dT%H:%M:%SZ)" "\${program#./}"
stop() { echo "=== stopped $1"; printf '\\n%s\\n' "$2" >&2; exit 1; }
set -- $(tr -cd 'BWO/\\n' < boards.txt)
[ $# -gt 0 ] || ${stop('no_boards')}
[ -f "$program" ] || ${stop('no_program')}
tmp=$(mktemp -d) || exit; trap 'rm -rf "$tmp"' EXIT
${shPreparation(program, stop)}
trap 'kill -9 $(cat "$run.pid") $reader $timer; wait; exit 1' INT
ulimit -s ${Number(judge.STACK_BYTES) / 1024} 2>/dev/null || ulimit -s "$(ulimit -H -s)" 2>/dev/null
ulimit -t ${CPU_SECONDS}; count=0 late=0
for board; do
  count=$((count + 1)); printf '\\r%s/%s ' $count $# >&2
  run=$tmp/$count; echo "$board" | tr / '\\n' > "$run.in"
  { ${command.join(' ')} < "$run.in" & echo $! > "$run.pid"; wait $! 2>/dev/null; echo $? > "$run.end"; } |
    { dd bs=1 count=${OUTPUT_MAX} > "$run.out"
      [ $(wc -c < "$run.out") -lt ${OUTPUT_MAX} ] || { : > "$run.flood"; kill -9 $(cat "$run.pid"); }; } >/dev/null 2>&1 & reader=$!
  { sleep $seconds; : > "$run.late"; kill -9 $(cat "$run.pid") $reader; } >/dev/null 2>&1 & timer=$!
  { wait $reader; kill -9 $timer; wait $timer; end=$(cat "$run.end"); } 2>/dev/null
  if [ -f "$run.flood" ]; then end=flood; elif [ -f "$run.late" ]; then end=timeout late=$((late + 1)); fi
  echo "=== $board"; cat "$run.out"; printf '\\n=== exit %s\\n' "$end"
  [ $late -lt ${TIME_OUTS_MAX} ] || ${stop('too_slow')}
done
echo '=== done'; printf '\\n%s\\n' ${shQuote(sentences.done)} >&2
END
`;
}

/** The lines that fill in $start. @type {typeof shPreparation} */
function psPreparation({ interpreter, compiler }, stop) {
  if (interpreter) {
    return `$runner = Get-Command ${interpreter.names.join(', ')} -CommandType Application -ErrorAction Ignore |
    Where-Object { $null = & $_ ${psQuote(interpreter.test)} 2>&1; $LASTEXITCODE -eq 0 }
  if (-not $runner) { ${stop('no_interpreter')} }
  $start.FileName = @($runner)[0].Path; $start.Arguments = "${interpreter.options ?? ''} ""$program"" "`;
  }
  if (!compiler) {
    return '$start.FileName = $program';
  }
  const isFound = `(Get-Command ${nameOf(compiler)} -CommandType Application -ErrorAction Ignore)`;
  const forGcc = `if (-not ${isFound}) {
    $env:PATH += [Environment]::ExpandEnvironmentVariables(${psQuote(`;${judge.WINDOWS_GCC_FOLDERS.join(';')}`)}) }
  $link = -split $(if ($env:OS -eq 'Windows_NT') { '${judge.GCC_LINK_FLAGS_WINDOWS}' } else { '${judge.GCC_LINK_FLAGS}' })`;
  return `${compiler.isGcc ? forGcc : '$link = @()'}
  if (-not ${isFound}) { ${stop('no_compiler')} }
  $log = $null
  foreach ($command in ${compiler.commands.map(psQuote).join(', ')}) {
    $compiler, $options = -split "\${command}${WINDOWS_OUTPUT}"
    $said = & $compiler $options (Resolve-Path -LiteralPath $program -Relative) $link 2>&1
    if ($LASTEXITCODE -eq 0) { break } elseif (-not $log) { $log = $said -join "\`n" }
  }
  if ($LASTEXITCODE -ne 0) { Write-Host $log; ${stop('not_compiled')} }
  $start.FileName = Convert-Path ${WINDOWS_OUTPUT}`;
}

/**
 * It uses only what the PowerShell 5.1 of Windows has, except for the Kill() of a whole tree. The
 * input is a pipe: Start-Process can give a file, but then sends the output to a file too, with no
 * limit.
 *
 * In 5.1 the byte order mark of the console's encoding goes into that pipe as the program starts,
 * before anything is written. So only a change of that encoding keeps it out.
 *
 * The output is taken as bytes, by way of Latin-1, and is read as UTF-8 or else as GBK. So the file
 * is all UTF-8, and Notepad shows it rightly.
 * @type {(program: Program, sentences: Sentences) => string}
 */
function powershellLoop(program, sentences) {
  /** @type {(reason: StopReason) => string} */
  const stop = (reason) => `return Stop-Loop ${reason} ${psQuote(sentences[reason])}`;
  const tidy = program.compiler ? `; Remove-Item ${WINDOWS_OUTPUT} -ErrorAction Ignore` : '';
  return `Remove-Item results.txt -ErrorAction Ignore; & {
  $program = ${psQuote(program.path)}; $seconds = ${SECONDS_A_BOARD}; $ErrorActionPreference = 'Continue'
  "=== run $([DateTime]::UtcNow.ToString('s'))Z $program"
  function Stop-Loop($reason, $text) { "=== stopped $reason"; Write-Host "\`n$text" -ForegroundColor Red }
  $boards = @(Get-Content boards.txt -ErrorAction Ignore) -match '/'
  if (-not $boards) { ${stop('no_boards')} }
  if (-not (Test-Path -LiteralPath $program -PathType Leaf)) { ${stop('no_program')} }
  $program = Convert-Path -LiteralPath $program; $latin = [Text.Encoding]::GetEncoding(28591)
  $start = [Diagnostics.ProcessStartInfo]@{ WorkingDirectory = $PWD.ProviderPath; UseShellExecute = $false
    RedirectStandardInput = $true; RedirectStandardOutput = $true }
  ${psPreparation(program, stop)}
  if ([Console]::InputEncoding.GetPreamble()) { [Console]::InputEncoding = [Text.UTF8Encoding]::new($false) }
  $count = $late = 0
  foreach ($board in $boards) {
    $count++; Write-Host "\`r$count/$($boards.Count) " -NoNewline
    try { $run = [Diagnostics.Process]::Start($start) } catch { ${stop('cannot_start')} }
    $reader = [IO.StreamReader]::new($run.StandardOutput.BaseStream, $latin, $false)
    $chars = [char[]]::new(${OUTPUT_MAX}); $read = $reader.ReadBlockAsync($chars, 0, $chars.Length)
    try { $run.StandardInput.Write($board.Replace('/', "\`n") + "\`n"); $run.StandardInput.Close() } catch {}
    $end = if ($read.Wait($seconds * 1000) -and $read.Result -eq $chars.Length) { 'flood' }
      elseif ($read.IsCompleted -and $run.WaitForExit($seconds * 1000)) { $run.ExitCode }
      else { $late++; 'timeout' }
    if (-not $run.HasExited) { try { $run.Kill($true) } catch { $run | Stop-Process -Force -ErrorAction Ignore } }
    $bytes = $latin.GetBytes($chars, 0, $(if ($read.Wait(1000)) { $read.Result } else { 0 }))
    $text = [Text.Encoding]::UTF8.GetString($bytes)
    if ($text -match '\\uFFFD.') { $text = [Text.Encoding]::GetEncoding(936).GetString($bytes) }
    "=== $board"; $text; "=== exit $end"
    if ($late -eq ${TIME_OUTS_MAX}) { ${stop('too_slow')} }
  }
  '=== done'; Write-Host; Write-Host ${psQuote(sentences.done)}
} | Set-Content results.txt -Encoding UTF8${tidy}
`;
}

/** @type {(shell: Shell, program: Program, sentences: Sentences) => string} */
export const loopFor = (shell, program, sentences) =>
  (shell === 'sh' ? shLoop : powershellLoop)(program, sentences);

/**
 * A batch file, since a double click opens a .ps1 file in Notepad. cmd reads only the lines up to
 * "exit", which are ASCII and hold nothing of the student's. They have PowerShell run the rest.
 * @type {(program: Program, boards: string[], sentences: Sentences) => string}
 */
export function windowsScript(program, boards, sentences) {
  const script = `@echo off
pushd "%~dp0"
set "FOURLINE_SCRIPT=%~f0"
powershell -NoProfile -Command "& ([ScriptBlock]::Create(([IO.File]::ReadAllText($env:FOURLINE_SCRIPT) -split '\\nexit /b', 2)[1]))"
pause
exit /b
Set-Content boards.txt (-split '
${boards.join('\n')}')
${powershellLoop(program, sentences)}`;
  return script.replaceAll('\n', '\r\n');
}

// What a running process does and uses, as /proc reports it.
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;

const read = (pid, file) => readFileSync(`/proc/${pid}/${file}`, 'latin1');

/** Fields are numbered from 1, as in the proc(5) manual page. */
const statField = (pid, number) => Number(read(pid, 'stat').split(' ')[number - 1]);

/** Whether a signal has stopped every one of its threads. */
export const isStopped = (pid) =>
  readdirSync(`/proc/${pid}/task`).every((thread) =>
    /^State:\s*T/m.test(read(pid, `task/${thread}/status`)),
  );

export const childrenOf = (pid) => read(pid, `task/${pid}/children`).match(/\d+/g) ?? [];

const familyOf = (pid) => [pid, ...childrenOf(pid).flatMap(familyOf)];

const secondsIn = (pid, field) =>
  familyOf(pid).reduce((sum, member) => sum + statField(member, field), 0) / TICKS_A_SECOND;

/** The CPU time that a process and its children have spent outside the kernel. */
export const userSeconds = (pid) => secondsIn(pid, 14);

/** All of their CPU time. */
export const cpuSeconds = (pid) => userSeconds(pid) + secondsIn(pid, 15);

export const pageFaults = (pid) => statField(pid, 10);

/** `field` is VmRSS for what is resident now, or VmHWM for the most that has been. */
export const residentBytes = (pid, field) =>
  Number(read(pid, 'status').match(`${field}:\\s*(\\d+)`)[1]) * 1024;

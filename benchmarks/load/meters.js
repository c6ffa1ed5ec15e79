// What Linux says of a process.
import { readdirSync, readFileSync } from "node:fs";

export const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);

const read = (pid, file) => readFileSync(`/proc/${pid}/${file}`, "latin1");

/** User and system time of all threads, and of finished children, such as the one that rewrites Redis's file. */
export function cpuMs(pids) {
  const threads = (pid) =>
    readdirSync(`/proc/${pid}/task`).map((id) => parseInt(read(pid, `task/${id}/schedstat`)) / 1e6);
  const children = (pid) =>
    read(pid, "stat")
      .split(") ")[1]
      .split(" ")
      .slice(13, 15)
      .map((ticks) => ticks * 10);
  return sum(pids.flatMap((pid) => [...threads(pid), ...children(pid)]));
}

/** `VmRSS` is resident memory, and `VmHWM` its peak. */
export const memoryMb = (pids, name = "VmRSS") =>
  sum(pids.map((pid) => (read(pid, "status").split(`${name}:`)[1].match(/\d+/)[0] * 1024) / 1e6));

export interface Timed<Result> {
  result: Result;
  /** Of all the process's threads, so it counts the garbage collector and the compiler too. */
  cpuSeconds: number;
  wallSeconds: number;
}

export function timed<Result>(work: () => Result): Timed<Result> {
  const [startMs, before] = [performance.now(), process.cpuUsage()];
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return { result, cpuSeconds: (user + system) / 1e6, wallSeconds: (performance.now() - startMs) / 1000 };
}

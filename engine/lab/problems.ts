/** One thing wrong with a lab or an action. */
export interface Problem {
  /** The cause, and a likely fix. */
  message: string;
  /** Keys from the top of the lab or action down to the value at fault. */
  path: (string | number)[];
  file?: string;
  /** From 1. */
  line?: number;
}

export function describeProblem({ file, line, message }: Problem): string {
  const place = [file, line].filter((part) => part !== undefined).join(':');
  return place ? `${place}: ${message}` : message;
}

/** Bad input, as opposed to a fault of the program. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(readonly problems: Problem[]) {
    super(problems.map(describeProblem).join('\n'));
  }
}

export function refuse(message: string): never {
  throw new InputError([{ message, path: [] }]);
}

// What the commands have in common: how one joins the program, and the options that mean the same in each.
import { type Command, CommanderError, Option } from 'commander';
import type { Terminal } from './output/terminal.ts';

export type AddCommand = (program: Command, terminal: Terminal) => void;

export const LAB_HELP = "a lab file, a snapshot, or a bundled lab's name";

export const seedOption = (): Option => new Option('--seed <n>', "the random seed (default: the lab's)");
export const workersOption = (): Option =>
  new Option('--workers <n>', 'threads to simulate on (default: one for each core)');

/** Ends a command with exit code 1 and no further message, once its report has said what failed. */
export class CheckFailed extends CommanderError {
  constructor() {
    super(1, 'fabriclab.checkFailed', 'the check failed');
  }
}

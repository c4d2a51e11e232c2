import { readFileSync } from 'node:fs';
import { readLab } from '../../engine/lab/read.ts';
import { bundledFile, bundledNames } from '../files/lab-files.ts';

export interface BundledLab {
  /** What opens it. */
  name: string;
  title: string;
  description: string;
  file: string;
  /** Its number in the course, if it is a lesson. */
  lesson?: number;
}

/** The labs that come with the package, as `fabriclab labs --json` lists them. */
export function bundledLabs(): BundledLab[] {
  return bundledNames().map((name) => {
    const file = bundledFile(name);
    const lab = readLab(readFileSync(file), file);
    return { name, title: lab.name, description: lab.description ?? '', file, lesson: lab.exercise?.lesson };
  });
}

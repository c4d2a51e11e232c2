import { parseLab, readLab } from '../../engine/lab/read.ts';
import { writeLab } from '../../engine/lab/write.ts';
import { type LoadedLab, loadLab } from '../files/lab-files.ts';
import { INLINE_FILE, type LabSource, sortSource } from './source.ts';

export function readSource(source: LabSource): LoadedLab {
  const sorted = sortSource(source);
  if ('nameOrPath' in sorted) return loadLab(sorted.nameOrPath);
  if ('text' in sorted)
    return { lab: readLab(sorted.text, INLINE_FILE), file: INLINE_FILE, text: sorted.text };
  const lab = parseLab(sorted.data);
  return {
    lab,
    file: INLINE_FILE,
    // Only a save needs it, and a large lab takes a while to write.
    get text(): string {
      return writeLab(lab);
    },
  };
}

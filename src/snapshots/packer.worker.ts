// Writes snapshots away from the page and the engine. It remembers the spans of history that it was last sent.

import { expose } from 'comlink';
import type { Figures } from '../../engine/runtime/figures.ts';
import type { Snapshot } from '../../engine/snapshot/snapshot.ts';
import { writeSnapshot } from '../../engine/snapshot/write.ts';
import { answerWatch } from '../worker/lifeline.ts';
import { type SpanIds, withHistories } from './histories.ts';

let known = new Map<number, Figures>();

const api = {
  /** The snapshot comes without its histories, which `ids` gives in turn. */
  pack(outline: Snapshot, ids: SpanIds, added: [number, Figures][]): Uint8Array {
    const all = new Map([...known, ...added]);
    known = new Map(ids.flat().map((id) => [id, all.get(id) as Figures]));
    return writeSnapshot(
      withHistories(outline, (index) => ids[index]?.flatMap((id) => all.get(id) ?? []) ?? []),
    );
  },
};

export type PackerApi = typeof api;

answerWatch();
expose(api);

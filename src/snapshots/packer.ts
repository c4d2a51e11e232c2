// Copying a long history to a worker would stall the page, so each span crosses once and then goes by a number.

import { type Remote, wrap } from 'comlink';
import type { Figures } from '../../engine/runtime/figures.ts';
import type { Snapshot } from '../../engine/snapshot/snapshot.ts';
import { writeSnapshot } from '../../engine/snapshot/write.ts';
import { watchWorker } from '../worker/lifeline.ts';
import { historiesOf, withHistories } from './histories.ts';
import type { PackerApi } from './packer.worker.ts';

interface Packer {
  remote: Remote<PackerApi>;
  death: Promise<null>;
  sent: Map<Figures, number>;
}

let packer: Packer | undefined;
let lastId = 0;

function startPacker(): Packer {
  const worker = new Worker(new URL('./packer.worker.ts', import.meta.url), { type: 'module' });
  const death = new Promise<null>((resolve) =>
    watchWorker(worker, () => {
      packer = undefined;
      resolve(null);
    }),
  );
  return { remote: wrap<PackerApi>(worker), death, sent: new Map() };
}

/** A snapshot's bytes. Where no worker can run, the page writes them itself. */
export async function packSnapshot(snapshot: Snapshot): Promise<Uint8Array> {
  if (location.protocol === 'file:') return writeSnapshot(snapshot);
  packer ??= startPacker();
  const { remote, death, sent } = packer;
  const histories = historiesOf(snapshot);
  const ids = new Map(histories.flat().map((span) => [span, sent.get(span) ?? ++lastId]));
  const added = [...ids].flatMap(([span, id]): [number, Figures][] => (sent.has(span) ? [] : [[id, span]]));
  packer.sent = ids;
  const spanIds = histories.map((history) => history.map((span) => ids.get(span) as number));
  const outline = withHistories(snapshot, () => []);
  return (await Promise.race([remote.pack(outline, spanIds, added), death])) ?? writeSnapshot(snapshot);
}

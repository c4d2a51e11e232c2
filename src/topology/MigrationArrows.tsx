import type { ReactElement } from 'react';
import { curveThrough, type Point } from '../../engine/drawing/curve.ts';
import type { Scene } from '../../engine/drawing/scene.ts';
import { useLabView } from '../state/document.ts';
import { activeMigrations } from '../state/lookups.ts';

/** An arrow from each migrating VM's old datastore to its new one. The data itself goes through the host. */
export function MigrationArrows({ scene }: { scene: Scene }): ReactElement {
  const view = useLabView();
  const edgeOf = (volume: string): Point | undefined => {
    const card = scene.holders.get(view.lab.volumes[volume]?.array ?? '');
    const row = card && [...card.rows, ...card.unlisted].find(({ name }) => name === volume);
    return card && row && { x: card.x + card.width - 4, y: card.y + row.top + row.height / 2 };
  };
  return (
    <g className="topo-migration">
      {activeMigrations(view).map(({ vm, from, to }) => {
        const [start, end] = [edgeOf(from), edgeOf(to)];
        if (!start || !end) return null;
        const { path } = curveThrough({ ...start, dx: 0.7, dy: 0 }, { ...end, dx: -0.7, dy: 0 });
        return (
          <g key={vm}>
            <title>{`${vm} is moving from ${from} to ${to}`}</title>
            <path className="topo-migration-line" d={path} />
            <path d={`M${end.x + 6},${end.y - 5}l-6,5l7,3.5`} />
          </g>
        );
      })}
    </g>
  );
}

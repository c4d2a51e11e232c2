import { rollups } from 'd3';
import type { ReactElement } from 'react';
import type { Scene, Stroke } from '../../engine/drawing/scene.ts';
import { useLabPart, useLabView } from '../state/document.ts';
import { portsOf } from '../state/lookups.ts';
import { useView } from '../state/view.ts';

/** Cables too many to draw one by one: a path for those that work, and one for those that don't. */
export function ThinCables({ strokes }: { strokes: Stroke[] }): ReactElement[] {
  const links = useLabPart('links');
  return rollups(
    strokes,
    (some) => some.map(({ curve }) => curve.path).join(''),
    ({ members }) => (members.some((index) => links[index]?.state === 'up') ? 'up' : 'down'),
  ).map(([state, d]) => <path key={state} className="topo-lead" data-state={state} d={d} />);
}

/** The selection's cables from end to end, since in an open group they share their way with others. */
export function Traces({ scene }: { scene: Scene }): ReactElement | null {
  const view = useLabView();
  const selection = useView((state) => state.selection);
  if (!selection || scene.leads.length === 0) return null;
  const { kind, id } = selection;
  const ports = kind === 'device' ? portsOf(view, id) : kind === 'port' || kind === 'link' ? [id] : [];
  const paths = ports.flatMap((port) => scene.cables[view.ports[port]?.link ?? -1]?.curve.path ?? []);
  return <path className="topo-trace" d={paths.join('')} />;
}

// How findings name links and other things.
import type { Link } from '../../runtime/state.ts';
import type { Thing } from './findings.ts';

export const linkName = ({ ends }: Link): string => `${ends[0].id} – ${ends[1].id}`;
export const linkThing = ({ ends }: Link): Thing => ({ kind: 'link', id: ends[0].id });

export function thingsOf(kind: Thing['kind'], ids: Iterable<string>): Thing[] {
  return [...new Set(ids)].map((id) => ({ kind, id }));
}

// The health report: every rule, run over a world that it leaves unchanged.

import { addTo } from '../../lab/groups.ts';
import type { Figures } from '../../runtime/figures.ts';
import { listed } from '../../runtime/phrases.ts';
import { need, World } from '../../runtime/world.ts';
import { explainReach } from '../reach.ts';
import {
  diskKey,
  expectedPaths,
  hasPath,
  type PathsByDisk,
  type StorageUser,
  storageUsers,
} from './expected-paths.ts';
import { type Finding, type HealthReport, RULE_TITLES, SEVERITIES } from './findings.ts';
import { islFindings } from './isl-rules.ts';
import { linkFindings, mtuFindings, slowHostFindings } from './link-rules.ts';
import { singlePointFindings } from './single-points.ts';
import { thingsOf } from './things.ts';
import { zoningFindings } from './zoning-rules.ts';

/** Tracing a cause reads the whole zone database, so a lab with thousands cut off gets only its first traced. */
const MOST_TRACED = 25;

function noPathFindings(world: World, paths: PathsByDisk): Finding[] {
  const cutOff = new Map<string, StorageUser[]>();
  for (const user of storageUsers(world))
    if (!hasPath(paths, user)) addTo(cutOff, diskKey(user.host, user.volume), user);
  return [...cutOff.values()].map((users, index) => {
    const { host, volume } = need(users[0]);
    const names = listed(users.map(({ name }) => name));
    const cause = index < MOST_TRACED ? explainReach(world, host, volume).cause : undefined;
    return {
      rule: 'no-path',
      severity: users.some(({ running }) => running) ? 'error' : 'warning',
      things: [
        ...users.map(({ kind, name }) => ({ kind, id: name })),
        ...thingsOf('device', [host]),
        ...thingsOf('volume', [volume]),
      ],
      text: `${names} ${users.length > 1 ? 'have' : 'has'} no path from ${host} to ${volume}.${cause ? ` ${cause.text}` : ''}`,
      fix: cause?.fix.text ?? 'Mend the first step that is missing: link, login, zone or VLAN, then mapping.',
    };
  });
}

/** It judges the logins of this moment: see `settledWorld`. With `figures`, it judges the ISLs' load too. */
export function healthReport({ core, state }: World, figures?: Figures): HealthReport {
  // Its own, so that not even the run's caches change.
  const world = new World(core, state);
  const paths = expectedPaths(world);
  const usable = [...paths.values()].flat().filter((path) => path.usable);
  const rules = Object.keys(RULE_TITLES);
  const rank = ({ severity, rule }: Finding): number =>
    SEVERITIES.indexOf(severity) * rules.length + rules.indexOf(rule);
  const findings = [
    ...noPathFindings(world, paths),
    ...linkFindings(world),
    ...mtuFindings(world, usable),
    ...singlePointFindings(world, paths),
    ...zoningFindings(world),
    ...islFindings(world, usable, figures),
    ...slowHostFindings(world, usable),
  ].sort((a, b) => rank(a) - rank(b));
  const counts = { error: 0, warning: 0, note: 0 };
  for (const { severity } of findings) counts[severity]++;
  return { counts, findings };
}

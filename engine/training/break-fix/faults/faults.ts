// The twenty faults.
import { refuse } from '../../../lab/problems.ts';
import { closest, shown } from '../../../lab/wording.ts';
import type { Fault } from './fault.ts';
import { domainClash, fcoeDown, missingFabric, mtuMismatch, portDown, wrongVsan } from './link-faults.ts';
import { lostDatastore, masking, nvmeAccess, pathPolicy } from './storage-faults.ts';
import { badOptic, islShort, oversubscription, queueDepth, slowDrain } from './traffic-faults.ts';
import { openZoning, wrongConfig, wrongIdentifier, zoneConflict, zoneNotActivated } from './zoning-faults.ts';

export const FAULTS: readonly Fault[] = [
  zoneNotActivated,
  wrongIdentifier,
  wrongConfig,
  openZoning,
  masking,
  missingFabric,
  wrongVsan,
  domainClash,
  zoneConflict,
  portDown,
  badOptic,
  slowDrain,
  oversubscription,
  islShort,
  queueDepth,
  pathPolicy,
  lostDatastore,
  nvmeAccess,
  fcoeDown,
  mtuMismatch,
];

export function faultNamed(id: string): Fault {
  const ids = FAULTS.map((each) => each.id);
  const meant = closest(id, ids);
  return (
    FAULTS.find((each) => each.id === id) ??
    refuse(
      `there is no fault ${shown(id)}; ${meant ? `did you mean ${meant}?` : `they are ${ids.join(', ')}`}`,
    )
  );
}

import { ArrowLeftRight, EthernetPort, type LucideIcon, Split, Waypoints } from 'lucide-react';
import type { DeviceModel } from '../../engine/catalog/model.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { modelOf } from '../state/lookups.ts';
import type { Thing } from '../state/things.ts';
import { THING_ICONS } from '../theme/icons.ts';

const ROLE_ICONS = { bridge: ArrowLeftRight, interconnect: Waypoints, extender: Split };

/** A model's icon: its kind's, unless it is one of the Ethernet switches. */
export function deviceIcon(model: DeviceModel | undefined): LucideIcon {
  if (model?.kind !== 'switch') return THING_ICONS[model?.kind ?? 'host'];
  if (model.role) return ROLE_ICONS[model.role];
  return model.ethernet ? EthernetPort : THING_ICONS.switch;
}

export function thingIcon(lab: Lab | undefined, { type, selection }: Thing): LucideIcon {
  if (type === 'lan') return THING_ICONS.workload;
  return lab && type === 'switch' ? deviceIcon(modelOf(lab, selection.id)) : THING_ICONS[type];
}

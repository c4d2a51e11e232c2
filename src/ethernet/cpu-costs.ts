import { sum } from 'd3';
import { parameterValues } from '../../engine/catalog/catalog.ts';
import { type Protocol, protocol as protocols } from '../../engine/lab/fields.ts';
import type { Figures } from '../../engine/runtime/figures.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { modelOf } from '../state/lookups.ts';

export interface CpuCost {
  protocol: Protocol;
  /** Of all the host's cores. */
  percent: number;
  /** Of one core; absent when no I/O completed. */
  usPerIo?: number;
  usPerMb?: number;
}

/** What each protocol by which the host has a path costs it. */
export function cpuCosts({ lab, paths }: LabView, host: string, sample: Figures | undefined): CpuCost[] {
  const model = modelOf(lab, host);
  if (model?.kind !== 'host') return [];
  const { cores } = parameterValues(model, lab.devices[host] ?? {});
  const hostPaths = paths.filter((path) => path.host === host);
  return protocols.options.flatMap((protocol) => {
    const own = hostPaths.filter((path) => path.protocol === protocol);
    if (own.length === 0) return [];
    const percent = sample?.hosts[host]?.cpuPercentByProtocol[protocol] ?? 0;
    const usPer = (rate: 'iops' | 'mbPerSec'): number | undefined => {
      const perSec = sum(own, ({ id }) => sample?.flows[id]?.[rate]);
      return perSec > 0 ? ((percent / 100) * cores * 1e6) / perSec : undefined;
    };
    return [{ protocol, percent, usPerIo: usPer('iops'), usPerMb: usPer('mbPerSec') }];
  });
}

import { ActionCheck } from './check-action.ts';
import { checkDevice, checkPorts } from './check-devices.ts';
import { checkLan } from './check-ethernet.ts';
import { checkLinks } from './check-links.ts';
import {
  checkAlarm,
  checkOutstanding,
  checkVms,
  checkVolumeSettings,
  checkWorkload,
  totalOutstanding,
} from './check-storage.ts';
import { checkZoning } from './check-zoning.ts';
import { durationPs } from './fields.ts';
import type { Findings } from './findings.ts';
import { type LabDraft, References } from './references.ts';

function checkTimeline(lab: LabDraft, findings: Findings): void {
  const steps = (lab.timeline ?? []).map((action, index) => ({
    action,
    index,
    atPs: durationPs(action?.at ?? '') ?? 0n,
  }));
  const actions = new ActionCheck(lab, findings);
  for (const { action, index } of steps.sort((a, b) => Number(a.atPs - b.atPs)))
    if (action) actions.check(action, ['timeline', index]);
}

/** Finds what contradicts the rest of the lab. A lab that merely can't do I/O passes: it runs, and says why. */
export function checkLab(lab: LabDraft, findings: Findings): void {
  const refs = new References(lab, findings);
  for (const [name, device] of Object.entries(lab.devices ?? {})) {
    const model = refs.modelOf(name);
    if (device && model) checkDevice(refs, name, model, device, ['devices', name]);
  }
  checkLinks(refs);
  checkPorts(refs);
  checkZoning(refs);
  for (const [name, volume = {}] of Object.entries(lab.volumes ?? {})) {
    refs.device(volume.array, ['volumes', name, 'array'], 'array');
    checkVolumeSettings(refs, volume, ['volumes', name]);
  }
  checkVms(refs);
  checkLan(refs);
  checkOutstanding(refs, totalOutstanding(refs), ['workloads']);
  for (const [name, workload] of Object.entries(lab.workloads ?? {}))
    if (workload) checkWorkload(refs, name, workload);
  for (const [name, alarm] of Object.entries(lab.alarms ?? {})) checkAlarm(refs, alarm, ['alarms', name]);
  checkTimeline(lab, findings);
}

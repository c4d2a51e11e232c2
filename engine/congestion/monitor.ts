// What the switches do at each poll of their counters.
import type { Figures } from '../runtime/figures.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Ref } from '../runtime/heap.ts';
import type { Port } from '../runtime/state.ts';
import type { Alert, FpinCause } from '../runtime/view.ts';
import { need, type World } from '../runtime/world.ts';
import { alarmFindings } from './alarms.ts';
import { type Finding, trackAlerts } from './alerts.ts';
import { Diagnosis } from './diagnose.ts';
import { notifyPeers, notifyPort, notifyUsers } from './fpin.ts';
import { relaxLimits, tighten } from './limits.ts';

/** A port that can act on a notification gets one at every poll; the others, at one in this many. */
const REMINDER_POLLS = 10;
const PROBATION_US = 30e6;

/** Tells the culprit, and limits it from the switch's side if that is turned on. */
function restrain(
  world: World,
  { culprit, detectedAt }: Alert | Finding,
  cause: 'oversubscription' | 'credit-stall',
): void {
  const port = world.port(detectedAt);
  if (cause === 'oversubscription') port.probationEndsUs = world.nowUs + PROBATION_US;
  notifyPort(world, world.port(culprit), cause);
  tighten(world, port, cause);
}

/** How an alert is put in an FPIN, if at all. Endless pause is FCoE's credit stall. */
function fpinCause({ cause }: Alert): FpinCause | undefined {
  if (cause === 'pause-storm') return 'credit-stall';
  return cause === 'threshold' || cause === 'mtu-mismatch' || cause === 'fcoe-drops' ? undefined : cause;
}

function notify(world: World, alert: Alert, age: number): void {
  const cause = fpinCause(alert);
  if (!cause) return;
  const culprit = world.port(alert.culprit);
  const actionable = cause === 'oversubscription' || cause === 'credit-stall';
  const remind = age % REMINDER_POLLS === 0;
  if (actionable) restrain(world, alert, cause);
  else if (remind) notifyPort(world, culprit, cause);
  if (!remind) return;
  notifyPeers(world, culprit, cause);
  if (cause === 'link-integrity' && culprit.device.kind === 'switch') {
    notifyUsers(
      world,
      alert.victims.map((id) => world.port(id)),
      culprit,
    );
  }
}

function isCreditless(world: World, port: Port, sample: Figures): boolean {
  const { core } = world;
  if (port.state !== 'online' || world.link(port).medium !== 'fc') return false;
  const silent = need(sample.ports[port.id]).txFramesPerSec === 0;
  if (!silent && core.call.lostCredits(port.ref) === 0) return false;
  return core.readList<Ref<wasm.Lane>>(core.at(wasm.Port, port.ref).lanes).some((ref) => {
    const { granted, free, returning, lost } = core.at(wasm.Lane, ref);
    return granted > 0 && (lost >= granted || (silent && free <= 0 && returning === 0));
  });
}

/** A link that stays without credit is reset. Logins survive; the frames on it do not. */
function recoverCredits(world: World, sample: Figures): void {
  const pollMs = (sample.untilUs - sample.fromUs) / 1000;
  for (const port of world.state.ports.values()) {
    port.creditlessPolls = isCreditless(world, port, sample) ? port.creditlessPolls + 1 : 0;
    if (port.creditlessPolls === 0) continue;
    const peer = world.peer(port);
    const { creditResetMs } = world.device(
      (port.device.kind === 'switch' ? port : peer).device.name,
      'switch',
    ).values;
    if (port.creditlessPolls * pollMs < creditResetMs) continue;
    port.creditlessPolls = 0;
    for (const end of [port, peer]) world.core.call.resetPort(end.ref);
    world.log(
      'link',
      port.id,
      `${port.id} had no credit for ${creditResetMs / 1000} s, and reset its link.`,
      'warning',
      { topic: 'credit-reset', detail: `${creditResetMs / 1000}` },
    );
  }
}

export function monitorFabric(world: World, sample: Figures): void {
  relaxLimits(world, sample);
  const findings = [...new Diagnosis(world, sample).findings(), ...alarmFindings(world, sample)];
  const { present, cleared } = trackAlerts(
    world,
    findings.filter(({ warningOnly }) => !warningOnly),
  );
  for (const finding of findings) if (finding.warningOnly) restrain(world, finding, 'oversubscription');
  for (const { alert, age } of present) notify(world, alert, age);
  for (const alert of cleared) {
    const { culprit } = alert;
    if ((fpinCause(alert) ?? 'link-integrity') === 'link-integrity') continue;
    notifyPort(world, world.port(culprit), 'clear');
    notifyPeers(world, world.port(culprit), 'clear');
  }
  recoverCredits(world, sample);
}

// Tells the kinds of trouble apart, from one poll of the switches' counters and flow statistics.
import { ethernetView } from '../ethernet/dcb.ts';
import { linkMeters } from '../fabric/cabling.ts';
import type { Figures, PortFigures } from '../runtime/figures.ts';
import { counted, grouped, listed } from '../runtime/phrases.ts';
import type { Port } from '../runtime/state.ts';
import { FIBRE_PS_PER_METER, PS_PER_SEC, payloadMbPerSec } from '../runtime/units.ts';
import { need, type World } from '../runtime/world.ts';
import type { Finding } from './alerts.ts';
import { BackPressure, HELD_UP_PERCENT, type Tree } from './back-pressure.ts';

const FULL_PERCENT = 90;
/** A host that uses this much of its own link has nothing to gain. */
const SATISFIED_PERCENT = 95;
/** A flow is a victim when waiting in the fabric is this share of its completion time; less, if the cause is on probation. */
const VICTIM_WAIT_SHARE = 0.25;
const PROBATION_WAIT_SHARE = 0.07;

/**
 * How many times as much as a victim a full port must have asked for, for its speed, to be the culprit. A slower
 * link drags a faster one down whatever it has asked for; a faster one must be plainly greedy.
 */
function greedRatio(culpritGbps: number, victimGbps: number): number {
  return culpritGbps < victimGbps ? 0 : culpritGbps === victimGbps ? 1.5 : 3;
}

export class Diagnosis {
  private readonly pressure: BackPressure;

  constructor(
    private readonly world: World,
    private readonly sample: Figures,
  ) {
    this.pressure = new BackPressure(world, sample);
  }

  private figures(port: Port): PortFigures {
    return need(this.sample.ports[port.id]);
  }

  private isSatisfied(port: Port): boolean {
    return [port, this.world.peer(port)].some(
      (end) => this.figures(end).utilizationPercent >= SATISFIED_PERCENT,
    );
  }

  private treeBehind(port: Port): Tree {
    const nPorts = this.world.peer(port).nPorts.map((id) => need(this.world.state.nPorts.get(id)));
    return this.pressure.tree(
      port,
      nPorts.find(({ protocols }) => protocols.length > 0),
    );
  }

  private victims(tree: Tree, culprit: Port, waitShare = VICTIM_WAIT_SHARE): Port[] {
    const heldUp = this.pressure.crossing(tree).filter((path) => {
      const { initiator, target } = path.session;
      const { iops, completionUs, fabricWaitUs } = this.pressure.flow(path);
      const waits = iops === 0 || fabricWaitUs >= waitShare * completionUs;
      return (
        waits && initiator.port !== culprit && target.port !== culprit && !this.isSatisfied(initiator.port)
      );
    });
    return [...new Set(heldUp.map(({ session }) => session.initiator.port))];
  }

  /** How long the port's link would take to carry all that its flows have outstanding. */
  private backlogUs(port: Port): number {
    const flows = this.pressure.pathsAt(port).map((path) => this.pressure.flow(path));
    const bytes = flows.reduce(
      (sum, { outstanding, mbPerSec, iops }) => sum + (iops > 0 ? (outstanding * mbPerSec * 1e6) / iops : 0),
      0,
    );
    return bytes / payloadMbPerSec(need(this.world.link(port).gbps));
  }

  private finding(
    cause: Finding['cause'],
    at: Port,
    tree: Tree,
    victims: Port[],
    title: string,
    what: string,
  ): Finding {
    const upstream = [...tree.keys()].slice(1).map(({ id }) => id);
    const others =
      victims.length > 0 ? `, and with it the I/O of ${listed(victims.map(({ id }) => id))}` : '';
    const spread = upstream.length > 0 ? ` The back-pressure holds up ${listed(upstream)}${others}.` : '';
    const ids = (ports: Iterable<Port>): string[] => [...ports].map(({ id }) => id);
    const finding = {
      cause,
      detectedAt: at.id,
      culprit: at.peer,
      victims: ids(victims),
      tree: ids(tree.keys()),
    };
    return { key: `${cause} ${at.id}`, ...finding, title, text: what + spread };
  }

  /** An audit of R_RDYs sent against those received shows the loss, in either direction. */
  private lostCredit(port: Port): Finding | undefined {
    const peer = this.world.peer(port);
    const sender = (peer.device.kind === 'switch' ? [port] : [port, peer]).find(
      ({ ref }) => this.world.core.call.lostCredits(ref) > 0,
    );
    if (!sender) return undefined;
    const tree = sender === port ? this.treeBehind(port) : this.pressure.linkOnly(sender);
    const lost = this.world.core.call.lostCredits(sender.ref);
    const stalled = this.figures(sender).zeroCreditPercent;
    const effect =
      stalled < 1
        ? 'which has not yet slowed it'
        : `and has none to send with for ${grouped(stalled)}% of the time`;
    const what = `${sender.id} has lost ${lost} of its ${sender.txCredits} credits, ${effect}. A link reset restores them.`;
    const victims = stalled >= HELD_UP_PERCENT ? this.victims(tree, peer) : [];
    return this.finding('lost-credit', port, tree, victims, `Lost credit at ${sender.id}`, what);
  }

  private linkIntegrity(port: Port): Finding | undefined {
    const peer = this.world.peer(port);
    // A switch reads an attached device's error counters too.
    const errors =
      this.figures(port).crcErrors + (peer.device.kind === 'switch' ? 0 : this.figures(peer).crcErrors);
    if (errors === 0) return undefined;
    const tree = this.pressure.linkOnly(port);
    const users = this.pressure.crossing(tree).map(({ session }) => session.initiator.port);
    const victims = [...new Set(users)].filter((user) => user !== peer);
    const what = `The link from ${port.id} to ${peer.id} corrupted ${counted(errors, 'frame')} in a tenth of a second: a dirty cable or a failing optic. Each costs a retry or a command timeout.`;
    return this.finding('link-integrity', port, tree, victims, `CRC errors at ${port.id}`, what);
  }

  /** No credit for long spells, although the credits are not merely away on the wire. */
  private creditStall(port: Port): Finding | undefined {
    const { zeroCreditPercent, txFramesPerSec, txMbPerSec, utilizationPercent } = this.figures(port);
    if (zeroCreditPercent < HELD_UP_PERCENT) return undefined;
    const roundTripSec =
      (2 * linkMeters(this.world, this.world.link(port)) * FIBRE_PS_PER_METER) / PS_PER_SEC;
    const activeShare = (zeroCreditPercent + utilizationPercent) / 100;
    const creditsAway = (txFramesPerSec * roundTripSec + utilizationPercent / 100) / activeShare;
    if (creditsAway >= 0.4 * port.txCredits) return undefined;
    const culprit = this.world.peer(port);
    const tree = this.treeBehind(port);
    const what = `${culprit.id} is slow to return credits: ${port.id} has none for ${grouped(zeroCreditPercent)}% of the time, and delivers only ${grouped(txMbPerSec)} MB/s.`;
    return this.finding(
      'credit-stall',
      port,
      tree,
      this.victims(tree, culprit),
      `Slow drain at ${culprit.id}`,
      what,
    );
  }

  private pauseStorm(port: Port): Finding | undefined {
    const { pausedPercent } = this.figures(port);
    if (pausedPercent < HELD_UP_PERCENT) return undefined;
    const culprit = this.world.peer(port);
    const tree = this.treeBehind(port);
    const what = `${culprit.id} keeps sending pause frames: FCoE at ${port.id} is paused for ${grouped(pausedPercent)}% of the time. TCP is not paused.`;
    return this.finding(
      'pause-storm',
      port,
      tree,
      this.victims(tree, culprit),
      `Pause storm from ${culprit.id}`,
      what,
    );
  }

  private ethernetDrops(port: Port): Finding[] {
    const { oversizeDrops, fcoeDrops } = this.figures(port);
    if (oversizeDrops + fcoeDrops === 0) return [];
    const { mtu, pfc } = ethernetView(this.world, port);
    const at = (cause: Finding['cause'], victims: Port[], title: string, what: string): Finding =>
      this.finding(cause, port, this.pressure.linkOnly(port), victims, `${title} at ${port.id}`, what);
    const oversize = `${port.id} dropped ${counted(oversizeDrops, 'frame')} larger than the MTU of ${port.device.name}, ${mtu}. Small packets pass, so connections open and then hang.`;
    const why = pfc ? 'its PFC headroom is too small for the link' : 'PFC is off on its link';
    const lossy = `${port.id} dropped ${counted(fcoeDrops, 'FCoE frame')} because ${why}. FCoE has no retransmission, so each costs a retry or a command timeout.`;
    const users = (): Port[] => [
      ...new Set(
        this.pressure
          .crossing(this.pressure.linkOnly(this.world.peer(port)))
          .map(({ session }) => session.initiator.port),
      ),
    ];
    return [
      ...(oversizeDrops > 0 ? [at('mtu-mismatch', [], 'MTU mismatch', oversize)] : []),
      ...(fcoeDrops > 0 ? [at('fcoe-drops', users(), 'FCoE frames dropped', lossy)] : []),
    ];
  }

  /**
   * A full link is no fault in itself. It is one when its backlog holds up somebody who asks for less.
   * For a while afterwards the port is on probation, and is warned of any harm that it does.
   */
  private oversubscription(port: Port): Finding | undefined {
    const onProbation = ({ probationEndsUs }: Port): boolean => probationEndsUs > this.sample.untilUs;
    const { utilizationPercent, queueUs } = this.figures(port);
    const full = utilizationPercent >= FULL_PERCENT;
    if (queueUs === 0 || !this.world.link(port).carriesFc || !(full || onProbation(port))) return undefined;
    const culprit = this.world.peer(port);
    const tree = this.treeBehind(port);
    if (tree.size === 1) return undefined;
    const innocent = (waitShare: number): Port[] =>
      this.victims(tree, culprit, waitShare).filter((victim) => !onProbation(this.world.peer(victim)));
    const victims = innocent(VICTIM_WAIT_SHARE);
    const gbpsOf = (end: Port): number => need(this.world.link(end).gbps);
    const outAsks = (victim: Port): boolean =>
      this.backlogUs(culprit) >= greedRatio(gbpsOf(culprit), gbpsOf(victim)) * this.backlogUs(victim);
    const greedy = full && victims.some(outAsks);
    if (!greedy && !(onProbation(port) && innocent(PROBATION_WAIT_SHARE).length > 0)) return undefined;
    const speed = `${this.world.link(port).gbps}G`;
    const demand = culprit.device.kind === 'host' ? 'asks for data faster' : 'is sent data faster';
    const what = `${culprit.id} ${demand} than its ${speed} link carries it, so frames for it fill the buffers of ${port.device.name}.`;
    const title = `Oversubscription at ${culprit.id}`;
    return { ...this.finding('oversubscription', port, tree, victims, title, what), warningOnly: !greedy };
  }

  findings(): Finding[] {
    const findings: Finding[] = [];
    for (const port of this.world.state.ports.values()) {
      if (port.device.kind !== 'switch' || port.state !== 'online') continue;
      const facesDevice = this.world.peer(port).device.kind !== 'switch';
      const congestion =
        this.lostCredit(port) ??
        (facesDevice
          ? (this.creditStall(port) ?? this.pauseStorm(port) ?? this.oversubscription(port))
          : undefined);
      for (const finding of [congestion, this.linkIntegrity(port), ...this.ethernetDrops(port)])
        if (finding) findings.push(finding);
    }
    return findings;
  }
}

// The nodes, their failover, and the event log.

import type { LabEvent } from '../../runtime/figures.ts';
import { isPair } from '../arrays/activity.ts';
import { arrayOf } from '../arrays/edits.ts';
import { wallClock } from '../clock.ts';
import { deviceLog, type LogEntry } from '../device-log.ts';
import type { Args, Place, Shell } from '../dialect.ts';
import { ONTAP_RELEASE, VSERVER } from '../disk-identity.ts';
import { command, confirmed, failed, type OntapCommand } from './command.ts';
import { containersOf, volumesOf } from './containers.ts';
import { aggregateName, nodeName, nodeNamed, nodesOf, splitPort } from './names.ts';
import { type Row, showCommand } from './show.ts';

const SEVERITIES: Record<LabEvent['severity'], string> = { info: 'NOTICE', warning: 'ERROR', error: 'ALERT' };
const EVENTS_KEPT = 2048;

function failedNodeOf({ world, device }: Place): number | undefined {
  return world.state.lab.devices[device.name]?.failedNode;
}

function failoverRows(place: Place): Row[] {
  const array = arrayOf(place);
  if (!isPair(array)) return [{ node: nodeName(array, 1), 'state-description': 'Non-HA mode' }];
  const down = failedNodeOf(place);
  const moving = array.moving?.node;
  return nodesOf(array).map((node) => {
    const partner = nodeName(array, 3 - node);
    const [possible, description] = ((): [boolean | undefined, string] => {
      if (down === node) return [undefined, moving ? 'Unknown' : 'Waiting for giveback (HA mailboxes)'];
      if (down) return [false, moving ? 'Takeover in progress' : 'In takeover'];
      if (moving) return [false, `Connected to ${partner}, Giveback in progress`];
      return [true, `Connected to ${partner}`];
    })();
    return {
      node: nodeName(array, node),
      'partner-name': partner,
      possible,
      'state-description': description,
    };
  });
}

function nodeIn(shell: Shell, args: Args): number {
  if (!isPair(shell.device)) failed(shell, 'This node has no partner: it is in non-HA mode.');
  const [of, by] = [args.find('ofnode'), args.find('bynode')];
  if (of !== undefined) return nodeNamed(shell, arrayOf(shell), of);
  return by === undefined
    ? failed(shell, 'Name a node with "-ofnode".')
    : 3 - nodeNamed(shell, arrayOf(shell), by);
}

function takeover(shell: Shell, args: Args): void {
  const node = nodeIn(shell, args);
  const name = nodeName(shell.device, node);
  const down = failedNodeOf(shell);
  if (down)
    failed(
      shell,
      `Takeover of "${name}" is not possible: "${nodeName(shell.device, down)}" is waiting for giveback.`,
    );
  if (
    !confirmed(
      shell,
      `A takeover will be initiated on node "${name}". Its partner will serve its volumes until a giveback.`,
    )
  )
    return;
  shell.act({ do: 'takeover', array: shell.device.name, node });
}

function giveback(shell: Shell, args: Args): void {
  const node = nodeIn(shell, args);
  if (failedNodeOf(shell) !== node)
    failed(shell, `Node "${nodeName(shell.device, node)}" has not been taken over.`);
  shell.act({ do: 'giveback', array: shell.device.name, node });
}

/** Those that ONTAP has a name for take it. */
function eventName({ world }: Place, { topic, kind, subject }: LogEntry): string {
  const port = world.state.ports.get(subject);
  const ethernet = port && world.link(port).medium === 'ethernet';
  if (topic === 'link-up') return ethernet ? 'netif.linkUp' : 'scsitarget.fct.linkUp';
  if (topic === 'link-down') return ethernet ? 'netif.linkDown' : 'scsitarget.fct.linkBreak';
  return `fabriclab.${kind}`;
}

function eventRows(place: Place): Row[] {
  const entries = deviceLog(place.world, place.device).filter(
    ({ kind }) => kind !== 'path' && kind !== 'console',
  );
  return entries
    .slice(-EVENTS_KEPT)
    .reverse()
    .map((entry) => {
      const date = wallClock(entry.atUs);
      const name = eventName(place, entry);
      return {
        time: `${date.getUTCMonth() + 1}/${date.getUTCDate()}/${date.getUTCFullYear()} ${date.toISOString().slice(11, 19)}`,
        node: nodeName(
          place.device,
          entry.port ? splitPort(entry.port).node : failedNodeOf(place) === 1 ? 2 : 1,
        ),
        seqnum: entry.serial,
        severity: SEVERITIES[entry.severity],
        'message-name': name,
        event: `${name}: ${entry.text}`,
      };
    });
}

function nodeRows(place: Place): Row[] {
  const array = arrayOf(place);
  return nodesOf(array).map((node) => ({
    node: nodeName(array, node),
    health: failedNodeOf(place) !== node,
    eligibility: true,
    model: array.model.title.replace('NetApp ', '').replace(' ', '-'),
    aggregate: aggregateName(node),
    state: 'online',
    volcount: containersOf(place).filter((container) => (container.node ?? 1) === node).length,
    nodes: nodeName(array, failedNodeOf(place) === node ? 3 - node : node),
  }));
}

const NODES = {
  fields: { node: 'Node', health: 'Health', eligibility: 'Eligibility', model: 'Model' },
  keys: ['node'],
  rows: nodeRows,
};
const HEALTH = { node: 'Node', health: 'Health', eligibility: 'Eligibility' };

export const clusterCommands: OntapCommand[] = [
  showCommand('storage failover show', {
    help: 'Shows whether each node can take over its partner.',
    fields: {
      node: 'Node',
      'partner-name': 'Partner Name',
      possible: 'Takeover Possible',
      'state-description': 'State Description',
    },
    keys: ['node'],
    columns: {
      node: 'Node',
      'partner-name': 'Partner',
      possible: 'Takeover\nPossible',
      'state-description': 'State Description',
    },
    rows: failoverRows,
  }),
  command('storage failover takeover', {
    help: 'Stops a node; its partner serves its volumes. It does not return by itself.',
    parameters: '[-ofnode <ofnode:node>] [-bynode <bynode:node>]',
    positional: ['ofnode'],
    run: takeover,
  }),
  command('storage failover giveback', {
    help: 'Returns a node to service.',
    parameters: '[-ofnode <ofnode:node>] [-fromnode <bynode:node>]',
    positional: ['ofnode'],
    run: giveback,
  }),
  showCommand('storage aggregate show', {
    help: 'Lists the aggregates: one for each node, with no limit to its size.',
    fields: { aggregate: 'Aggregate', state: 'State', volcount: 'Number Of Volumes', nodes: 'Node' },
    keys: ['aggregate'],
    columns: { aggregate: 'Aggregate', state: 'State', volcount: '>#Vols', nodes: 'Nodes' },
    rows: nodeRows,
  }),
  showCommand('cluster show', { help: 'Shows each node’s health.', ...NODES, columns: HEALTH }),
  showCommand('system node show', {
    help: 'Shows each node’s health and model.',
    ...NODES,
    columns: { ...HEALTH, model: 'Model' },
  }),
  showCommand('vserver show', {
    help: 'Shows the one storage VM.',
    fields: {
      vserver: 'Vserver',
      type: 'Vserver Type',
      subtype: 'Vserver Subtype',
      'admin-state': 'Vserver Admin State',
      'operational-state': 'Vserver Operational State',
      protocols: 'Protocols in Use',
    },
    keys: ['vserver'],
    positional: ['vserver'],
    columns: {
      vserver: 'Vserver',
      type: 'Type',
      subtype: 'Subtype',
      'admin-state': 'Admin\nState',
      'operational-state': 'Operational\nState',
    },
    rows: (place) => [
      {
        vserver: VSERVER,
        type: 'data',
        subtype: 'default',
        'admin-state': 'running',
        'operational-state': 'running',
        protocols: [...new Set(volumesOf(place).map(({ protocol }) => protocol))],
      },
    ],
  }),
  showCommand('event log show', {
    help: 'Lists what has happened to the array, newest first.',
    fields: {
      node: 'Node',
      seqnum: 'Sequence#',
      time: 'Time',
      severity: 'Severity',
      'message-name': 'Message Name',
      event: 'Event',
    },
    keys: ['node', 'seqnum'],
    columns: { time: 'Time', node: 'Node', severity: 'Severity', event: 'Event' },
    rows: eventRows,
  }),
  command('version', {
    help: 'Shows the release whose commands this console follows.',
    immediate: true,
    run: (shell) => shell.print([`NetApp Release ${ONTAP_RELEASE}: simulated by Fabric Lab`, '']),
  }),
];

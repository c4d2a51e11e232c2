import { type Action, type ActionName, type ActionOf, actionSchema } from './actions.ts';
import { merged, settingsOf } from './apply.ts';
import { checkDevice, checkHasPartner, checkPortSettings } from './check-devices.ts';
import { problemsAfterEdit } from './check-edited.ts';
import { vpcThrough } from './check-ethernet.ts';
import { checkLinkSettings } from './check-links.ts';
import { type Draft, ShapeCheck } from './check-shape.ts';
import {
  checkAlarm,
  checkBlocks,
  checkOutstanding,
  checkTransaction,
  checkVolumeSettings,
  outstandingOf,
  totalOutstanding,
} from './check-storage.ts';
import { checkDeviceAliases, checkZones, checkZoningSwitch } from './check-zoning.ts';
import { editedLab, type LabEdit } from './edit.ts';
import { Findings, type Path } from './findings.ts';
import { type LabDraft, own, References } from './references.ts';
import type { Lab } from './schema.ts';
import { shown } from './wording.ts';

type Given<Name extends ActionName> = Draft<ActionOf<Name>>;

const NOT_FOR_TIMELINES: (Action['do'] | undefined)[] = [
  'undo',
  'redo',
  'resume',
  'next-step',
  'go-to-step',
  'answer',
  'take-hint',
];

/**
 * Checks actions in the order in which they happen. It looks only at what each one touches, and notes
 * the changes that a later check depends on, so a long timeline on a large lab stays quick.
 */
export class ActionCheck {
  private refs: References;
  private readonly copied = new Set<string>();
  private linkByPort?: Map<string | undefined, number>;
  private outstanding?: number;

  constructor(lab: LabDraft, findings: Findings) {
    this.refs = new References({ ...lab, links: lab.links?.slice() }, findings);
  }

  check(action: Draft<Action>, path: Path): void {
    const { refs } = this;
    if ('workload' in action) refs.entry('workloads', action.workload, [...path, 'workload']);
    if (path.length > 0 && NOT_FOR_TIMELINES.includes(action.do))
      refs.findings.add(path, `a timeline cannot ${action.do}; remove this entry`);
    if (action.do === 'set-lan') refs.entry('lan', action.lan, [...path, 'lan']);
    if ('vm' in action) refs.entry('vms', action.vm, [...path, 'vm']);
    switch (action.do) {
      case 'set-workload':
        this.setWorkload(action, path);
        break;
      case 'link-down':
      case 'link-up':
      case 'lose-credits':
      case 'reset-link':
        this.linkAt(action.port, path);
        break;
      case 'set-link':
        this.setLink(action, path);
        break;
      case 'set-port':
        this.setPort(action, path);
        break;
      case 'set-congestion-mode':
      case 'fail-hba':
      case 'restore-hba':
        refs.port(action.port, [...path, 'port'], 'host');
        break;
      case 'fail-switch':
      case 'restore-switch':
        refs.device(action.switch, [...path, 'switch'], 'switch');
        break;
      case 'set-device':
        this.setDevice(action, path);
        break;
      case 'takeover':
      case 'giveback':
        this.moveNode(action, path);
        break;
      case 'set-volume':
        this.setVolume(action, path);
        break;
      case 'migrate-vm':
        refs.entry('volumes', action.to, [...path, 'to']);
        break;
      case 'edit-zoning':
        this.editZoning(action, path);
        break;
      case 'activate-zoning':
      case 'deactivate-zoning':
      case 'save-zoning':
      case 'revert-zoning':
      case 'set-default-zone':
        checkZoningSwitch(refs, action.switch, action.vsan, [...path, 'switch']);
        break;
      case 'rescan':
        refs.device(action.host, [...path, 'host'], 'host');
        break;
      case 'console':
        refs.device(action.device, [...path, 'device']);
        break;
      case 'edit-lab':
        this.edit(action, path);
        break;
      case 'set-alarm':
        checkAlarm(refs, action.alarm, [...path, 'alarm']);
        break;
    }
  }

  private setPort(action: Given<'set-port'>, path: Path): void {
    const port = this.refs.port(action.port, [...path, 'port']);
    if (port) checkPortSettings(this.refs, port, merged({}, settingsOf(action, 'port')), path);
  }

  private setVolume(action: Given<'set-volume'>, path: Path): void {
    const array = this.refs.entry('volumes', action.volume, [...path, 'volume'])?.array;
    checkVolumeSettings(this.refs, merged({ array }, settingsOf(action, 'volume')), path);
  }

  private editZoning(action: Given<'edit-zoning'>, path: Path): void {
    const { refs } = this;
    checkZoningSwitch(refs, action.switch, action.vsan, [...path, 'switch']);
    checkZones(refs, action.aliases, 'any', [...path, 'aliases']);
    checkZones(refs, action.zones, 'any', [...path, 'zones']);
    checkDeviceAliases(refs, action.deviceAliases, [...path, 'deviceAliases']);
  }

  private edit(action: Given<'edit-lab'>, path: Path): void {
    const { lab, findings } = this.refs;
    // A draft with holes has been reported already, and cannot be patched.
    if (findings.count > 0) return;
    const { rename } = action as LabEdit;
    if (rename && !own<unknown>(lab[rename.in], rename.from))
      findings.add([...path, 'rename', 'from'], `nothing in ${rename.in} is named ${shown(rename.from)}`);
    if (rename && own<unknown>(lab[rename.in], rename.to))
      findings.add([...path, 'rename', 'to'], `the name ${shown(rename.to)} is taken; choose another`);
    if (rename && path.length > 0)
      findings.add([...path, 'rename'], 'a timeline cannot rename; remove this key');
    const edited = editedLab(lab as Lab, action as LabEdit);
    const checked = { ...edited, zones: {}, zoning: action.zoning ?? [], timeline: [] } as Lab;
    for (const { message, path: at } of problemsAfterEdit(checked, lab as Lab))
      findings.add([...path, ...at], message);
    if (path.length > 0 && action.timeline !== undefined)
      findings.add([...path, 'timeline'], 'a timeline cannot edit itself; remove this key');
    if (findings.count > 0) return;
    this.refs = new References({ ...edited, links: edited.links.slice() }, findings);
    this.copied.clear();
    this.linkByPort = undefined;
    this.outstanding = undefined;
  }

  private note(section: 'devices' | 'workloads', name: string, changes: Record<string, unknown>): void {
    const lab = this.refs.lab as Record<typeof section, Record<string, object>>;
    if (!this.copied.has(section)) lab[section] = { ...lab[section] };
    this.copied.add(section);
    lab[section][name] = merged(lab[section][name] ?? {}, changes);
  }

  private linkAt(id: string | undefined, path: Path): number | undefined {
    const { lab, findings } = this.refs;
    const port = this.refs.port(id, [...path, 'port']);
    if (!port || !lab.links) return undefined;
    if (!this.linkByPort) {
      this.linkByPort = new Map();
      for (const [index, link] of lab.links.entries())
        for (const end of link?.ends ?? [undefined]) this.linkByPort.set(end, index);
    }
    const index = this.linkByPort.get(port.id);
    // An end that was refused for its shape may be this very port.
    if (index === undefined && !this.linkByPort.has(undefined))
      findings.add([...path, 'port'], `${shown(port.id)} has no cable; name a port that is in links`);
    return index;
  }

  private setLink(action: Given<'set-link'>, path: Path): void {
    const index = this.linkAt(action.port, path);
    const { links } = this.refs.lab;
    if (index === undefined || !links) return;
    const changes = settingsOf(action, 'port');
    const toDevice = links[index]?.ends?.some(
      (end) => this.refs.modelOf(end?.split(':')[0])?.kind !== 'switch',
    );
    if (toDevice && action.bundle !== undefined) {
      this.refs.findings.add(
        [...path, 'bundle'],
        "a host's or array's port channel cannot change while the lab runs; set it in the file",
      );
      return;
    }
    const mate = action.bundle
      ? links.find((link, at) => at !== index && link?.bundle === action.bundle)
      : undefined;
    checkLinkSettings(this.refs, merged({ ends: links[index]?.ends }, changes), mate, path);
    links[index] = merged(links[index] ?? {}, changes);
  }

  private setWorkload(action: Given<'set-workload'>, path: Path): void {
    const before = own(this.refs.lab.workloads, action.workload);
    if (action.workload === undefined || !before) return;
    const changes = settingsOf(action, 'workload');
    const after = merged(before, changes);
    if (action.blockBytes !== undefined) checkBlocks(this.refs, after, path);
    if (action.transaction && !before.transaction) {
      const message = `${shown(action.workload)} is not a database, and cannot become one while it runs; give it a transaction in the file`;
      this.refs.findings.add([...path, 'transaction'], message);
    } else {
      checkTransaction(this.refs, after, path);
    }
    const added = outstandingOf(after) - outstandingOf(before);
    if (added === 0) return;
    this.outstanding = (this.outstanding ?? totalOutstanding(this.refs)) + added;
    if (added > 0) checkOutstanding(this.refs, this.outstanding, [...path, 'outstanding']);
    this.note('workloads', action.workload, changes);
  }

  private setDevice(action: Given<'set-device'>, path: Path): void {
    const { device: name, npv } = action;
    const model = this.refs.device(name, [...path, 'device']);
    if (name === undefined || !model) return;
    checkDevice(this.refs, name, model, merged({}, settingsOf(action, 'device')), path);
    if (npv && this.refs.lab.zoning?.some((entry) => entry?.switches?.includes(name))) {
      const message = `${shown(name)} holds a zone database, which an NPV switch can't; take it out of zoning in the file first`;
      this.refs.findings.add([...path, 'npv'], message);
    }
    const vpc = action.vpcPeer === undefined ? undefined : vpcThrough(this.refs, name);
    if (vpc !== undefined) {
      const message = `the vPC ${shown(vpc)} runs through ${shown(name)}, so its peer cannot change; change both in the file`;
      this.refs.findings.add([...path, 'vpcPeer'], message);
    }
    if (npv !== undefined) this.note('devices', name, { npv });
  }

  private moveNode({ do: verb, array, node }: Given<'takeover' | 'giveback'>, path: Path): void {
    const model = this.refs.device(array, [...path, 'array'], 'array');
    if (array === undefined || !model) return;
    checkHasPartner(this.refs, array, model, [...path, 'array']);
    if (model.nodes < 2 || node === undefined) return;
    const down = own(this.refs.lab.devices, array)?.failedNode;
    if (down === undefined || down === node) {
      this.note('devices', array, { failedNode: verb === 'takeover' ? node : null });
    } else if (verb === 'takeover') {
      const message = `node ${down} of ${shown(array)} is down, so it can't take over node ${node}; give it back first`;
      this.refs.findings.add([...path, 'node'], message);
    }
  }
}

/** An action that is well formed, names things that the lab has, and leaves it valid. Throws InputError. */
export function parseAction(lab: Lab, data: unknown): Action {
  const findings = new Findings();
  const draft = new ShapeCheck(findings).draft(actionSchema, data);
  if (draft) new ActionCheck(lab, findings).check(draft, []);
  findings.throwIfAny();
  return actionSchema.parse(draft);
}

// Policy maps. One in service is the switch's `ets`, `strictPriority` or `mtu`; any other is only text in `config`.
import { mtuOf } from '../../ethernet/dcb.ts';
import { type TrafficClass, trafficClass } from '../../lab/fields.ts';
import { DEFAULT_ETS, DEFAULT_MTU } from '../../lab/schema.ts';
import type { Shell } from '../dialect.ts';
import { configOf, deviceSettings, type Site, setConfig, setDevice } from './settings.ts';

export type PolicyType = 'queuing' | 'network-qos';
export const POLICY_TYPES: PolicyType[] = ['queuing', 'network-qos'];
export type Shares = Partial<Record<TrafficClass, number>>;

export interface Policy {
  shares: Shares;
  priority?: TrafficClass;
  mtu?: number;
}

export const CLASSES = trafficClass.options;

export function className(name: TrafficClass): string {
  return `class-${name === 'other' ? 'default' : name}`;
}

function totalPercent(shares: Shares): number {
  return Object.values(shares).reduce((sum, percent) => sum + percent, 0);
}

/** The default class has whatever is left unless it has a share; shares under 100 in all are then weights. */
function etsOf({ shares }: Policy): Shares {
  const full = { ...shares, other: shares.other ?? Math.max(0, 100 - totalPercent(shares)) };
  const total = totalPercent(full);
  if (total === 0) return { ...full, other: 100 };
  const scale = Math.abs(total - 100) < 0.011 ? 1 : 100 / total;
  return Object.fromEntries(
    CLASSES.flatMap((name) =>
      full[name] === undefined ? [] : [[name, Number((full[name] * scale).toFixed(4))]],
    ),
  );
}

function sameShares(a: Shares, b: Shares): boolean {
  return CLASSES.every((name) => a[name] === b[name]);
}

function livePolicy(site: Site, type: PolicyType): Policy {
  const { ets = DEFAULT_ETS, strictPriority } = deviceSettings(site);
  return type === 'queuing'
    ? { shares: ets, priority: strictPriority }
    : { shares: {}, mtu: mtuOf(site.world, site.device) };
}

/** The name for settings that came from the lab file or the mouse. */
export function labPolicyName(type: PolicyType): string {
  return `lab-${type}`;
}

export function policyInService(site: Site, type: PolicyType): string | undefined {
  const { shares, priority, mtu } = livePolicy(site, type);
  const plain = type === 'queuing' ? sameShares(shares, DEFAULT_ETS) && !priority : mtu === DEFAULT_MTU;
  return configOf(site)[`service-policy ${type}`] ?? (plain ? undefined : labPolicyName(type));
}

export function policyKey(type: PolicyType, name: string): string {
  return `policy-map ${type} ${name}`;
}

export function policyNames(site: Site, type: PolicyType): string[] {
  const prefix = policyKey(type, '');
  const stored = Object.keys(configOf(site)).flatMap((key) =>
    key.startsWith(prefix) ? key.slice(prefix.length) : [],
  );
  return [...new Set([...stored, policyInService(site, type) ?? []].flat())].sort();
}

function storedPolicy(site: Site, type: PolicyType, name: string): Policy {
  const pairs = new Map(
    (configOf(site)[policyKey(type, name)] ?? '')
      .split(', ')
      .map((pair) => pair.split(' ', 2) as [string, string]),
  );
  const shares = CLASSES.flatMap((each) =>
    Number(pairs.get(each)) >= 0 ? [[each, Number(pairs.get(each))]] : [],
  );
  return {
    shares: Object.fromEntries(shares),
    priority: CLASSES.find((each) => each === pairs.get('priority')),
    mtu: Number(pairs.get('mtu')) || undefined,
  };
}

export function readPolicy(site: Site, type: PolicyType, name: string): Policy {
  const stored = storedPolicy(site, type, name);
  if (name !== policyInService(site, type)) return stored;
  const live = livePolicy(site, type);
  const asTyped =
    type === 'queuing' && policyKey(type, name) in configOf(site) && sameShares(etsOf(stored), live.shares);
  return asTyped ? { ...live, shares: stored.shares } : live;
}

export function storePolicy(
  shell: Shell,
  type: PolicyType,
  name: string,
  { shares, priority, mtu }: Policy,
): void {
  const pairs = Object.entries({ ...shares, priority, mtu }).filter(([, value]) => value !== undefined);
  setConfig(shell, { [policyKey(type, name)]: pairs.map((pair) => pair.join(' ')).join(', ') || 'empty' });
}

/** Without a policy, the defaults return. */
export function enforce(shell: Shell, type: PolicyType, policy?: Policy): void {
  if (type === 'network-qos') {
    const mtu = policy?.mtu ?? DEFAULT_MTU;
    setDevice(shell, { mtu: mtu === DEFAULT_MTU ? null : mtu });
    return;
  }
  if (policy && totalPercent(policy.shares) > 100.011)
    shell.fail('ERROR: Sum of bandwidth percentages across all classes exceeds 100');
  const ets = policy ? etsOf(policy) : DEFAULT_ETS;
  const unchanged = sameShares(ets, deviceSettings(shell).ets ?? DEFAULT_ETS);
  setDevice(shell, {
    ets: unchanged ? undefined : policy ? ets : null,
    strictPriority: policy?.priority ?? null,
  });
}

export function policyLines(type: PolicyType, name: string, { shares, priority, mtu }: Policy): string[] {
  const head = `policy-map type ${type} ${name}`;
  if (type === 'network-qos')
    return [head, '  class type network-qos class-default', `    mtu ${mtu ?? DEFAULT_MTU}`];
  const classes = CLASSES.filter((each) => shares[each] !== undefined || each === priority);
  return [
    head,
    ...classes.flatMap((each) => [
      `  class type queuing ${className(each)}`,
      ...(shares[each] === undefined ? [] : [`    bandwidth percent ${shares[each]}`]),
      ...(each === priority ? ['    priority'] : []),
    ]),
  ];
}

export function servicePolicyLine(type: PolicyType, name: string): string {
  return `service-policy type ${type === 'queuing' ? 'queuing output' : type} ${name}`;
}

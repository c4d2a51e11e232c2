// Typing policy maps, and putting them in service.
import type { TrafficClass } from '../../../lab/fields.ts';
import type { Args, Command, Place, Shell } from '../../dialect.ts';
import {
  CLASSES,
  className,
  enforce,
  type Policy,
  type PolicyType,
  policyInService,
  policyKey,
  policyNames,
  readPolicy,
  storePolicy,
} from '../policies.ts';
import { hasEthernet, setConfig } from '../settings.ts';

interface OpenPolicy {
  type: PolicyType;
  name: string;
  class: TrafficClass;
}

const within = (...modes: string[]): Pick<Command, 'modes' | 'offered'> => ({ modes, offered: hasEthernet });

function openPolicy(place: Place): OpenPolicy {
  return place.memory('policy-map', (): OpenPolicy => ({ type: 'queuing', name: '', class: 'other' }));
}

function typeIn(args: Args): PolicyType {
  return args.has('queuing') ? 'queuing' : 'network-qos';
}

function classIn(shell: Shell, args: Args): TrafficClass {
  const known = CLASSES.find((each) => className(each) === args.get('class').toLowerCase());
  return (
    known ?? shell.fail(`ERROR: class-map not found; the classes are ${CLASSES.map(className).join(', ')}`)
  );
}

/** A change to a policy in service acts at once. */
function edit(shell: Shell, change: (policy: Policy, open: TrafficClass) => Policy): void {
  const { type, name, class: open } = openPolicy(shell);
  const policy = change(readPolicy(shell, type, name), open);
  if (policyInService(shell, type) === name) {
    enforce(shell, type, policy);
    setConfig(shell, { [`service-policy ${type}`]: name });
  }
  storePolicy(shell, type, name, policy);
}

function withoutShare(policy: Policy, name: TrafficClass): Policy {
  return {
    ...policy,
    shares: Object.fromEntries(Object.entries(policy.shares).filter(([each]) => each !== name)),
  };
}

function withoutPriority(policy: Policy, name: TrafficClass): Policy {
  return policy.priority === name ? { ...policy, priority: undefined } : policy;
}

function definePolicy(shell: Shell, args: Args): void {
  const [type, name] = [typeIn(args), args.get('name')];
  if (args.has('no')) {
    if (policyInService(shell, type) === name) shell.fail(`ERROR: policy-map ${name} is in use`);
    setConfig(shell, { [policyKey(type, name)]: null });
    return;
  }
  if (!policyNames(shell, type).includes(name)) storePolicy(shell, type, name, { shares: {} });
  Object.assign(openPolicy(shell), { type, name });
  shell.mode = type === 'queuing' ? 'config-pmap-que' : 'config-pmap-nq';
}

function serve(shell: Shell, args: Args): void {
  const [type, name] = [typeIn(args), args.get('name')];
  if (!policyNames(shell, type).includes(name))
    shell.fail(`ERROR: policy-map ${name} of type ${type} not found`);
  const before = policyInService(shell, type);
  if (args.has('no') && before !== name) shell.fail(`ERROR: policy-map ${name} is not in service`);
  const outgoing = before === undefined ? undefined : readPolicy(shell, type, before);
  enforce(shell, type, args.has('no') ? undefined : readPolicy(shell, type, name));
  if (before !== undefined && outgoing) storePolicy(shell, type, before, outgoing);
  setConfig(shell, { [`service-policy ${type}`]: args.has('no') ? null : name });
}

export const policyCommands: Command[] = [
  {
    syntax: '[no] policy-map type {queuing|network-qos} <name:policy>',
    help: 'Configures a policy of bandwidth shares, or of the MTU.',
    ...within('config'),
    run: definePolicy,
  },
  {
    syntax: '[no] class [type queuing] <class>',
    help: 'Configures one class of the policy, or removes it.',
    ...within('config-pmap-que'),
    run: (shell, args) => {
      const name = classIn(shell, args);
      if (args.has('no')) return edit(shell, (policy) => withoutPriority(withoutShare(policy, name), name));
      openPolicy(shell).class = name;
      shell.mode = 'config-pmap-c-que';
    },
  },
  {
    syntax: '{bandwidth percent <percent>|no bandwidth [percent [<percent>]]}',
    help: 'Guarantees the class a share of a busy link.',
    ...within('config-pmap-c-que'),
    run: (shell, args) =>
      edit(shell, (policy, open) =>
        args.has('no')
          ? withoutShare(policy, open)
          : { ...policy, shares: { ...policy.shares, [open]: Number(args.get('percent')) } },
      ),
  },
  {
    syntax: '[no] priority',
    help: 'Serves the class before all others.',
    ...within('config-pmap-c-que'),
    run: (shell, args) =>
      edit(shell, (policy, open) => {
        if (args.has('no')) return withoutPriority(policy, open);
        if (policy.priority && policy.priority !== open)
          shell.fail(`ERROR: only one class can have priority, and ${className(policy.priority)} has it`);
        return { ...policy, priority: open };
      }),
  },
  {
    syntax: 'class [type network-qos] <class>',
    help: 'Configures one class of the policy.',
    ...within('config-pmap-nq'),
    run: (shell, args) => {
      openPolicy(shell).class = classIn(shell, args);
      shell.mode = 'config-pmap-nq-c';
    },
  },
  {
    syntax: '{mtu <bytes:mtu>|no mtu [<bytes:mtu>]}',
    help: 'Sets the largest IP packet, for every class but FCoE, which is not bound by it.',
    ...within('config-pmap-nq-c'),
    run: (shell, args) =>
      edit(shell, (policy, open) =>
        open === 'fcoe' ? policy : { ...policy, mtu: args.has('no') ? undefined : Number(args.get('bytes')) },
      ),
  },
  {
    syntax: 'pause no-drop',
    help: 'Is accepted for class-fcoe, which is the only lossless class here.',
    ...within('config-pmap-nq-c'),
    run: (shell) => {
      if (openPolicy(shell).class !== 'fcoe')
        shell.fail('Not simulated: a lossless class other than class-fcoe.');
    },
  },
  {
    syntax: 'system qos',
    help: 'Chooses the policies for the whole switch.',
    ...within('config'),
    immediate: true,
    run: (shell) => {
      shell.mode = 'config-sys-qos';
    },
  },
  {
    syntax: '[no] service-policy type {queuing {input|output}|network-qos} <name:policy>',
    help: 'Puts a policy in service. One queuing policy governs both directions here.',
    ...within('config-sys-qos'),
    run: serve,
  },
];

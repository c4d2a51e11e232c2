// The switches of one captured fabric, and the place of each port on them.
import { CATALOG, type ModelId } from '../../../catalog/catalog.ts';
import { listed } from '../../../lab/wording.ts';
import { counted } from '../../../runtime/phrases.ts';
import type { ImportedFabric, ZoningDialect } from '../../result.ts';
import type { Note } from '../fit.ts';
import { domainOf, type FoundPort } from './ports.ts';

export interface PlannedSwitch {
  name: string;
  model: ModelId;
  domain?: number;
  free: string[];
}

export interface Cabling {
  switches: PlannedSwitch[];
  isls: [string, string][];
  /** A switch port's id, by the id of the port cabled to it. */
  places: Map<string, string>;
}

/** The largest of each make that takes 8G to 32G. */
const MODELS = { fos: 'brocade-g620', nxos: 'cisco-mds-9148t' } as const;
/** Kept free on each switch, so that all can be joined. */
const ISL_PORTS = 2;
const MOST_DOMAINS = 200;

function capturedPlace({ key, login }: FoundPort): { domain?: number; name?: string; port?: string } {
  if (login) return { domain: domainOf(login), name: login.switch, port: login.port };
  const [, domain, port] = /^(\d+),(\d+)$/.exec(key) ?? [];
  return domain === undefined ? {} : { domain: Number(domain), port };
}

class Planner {
  readonly switches: PlannedSwitch[] = [];
  private readonly byKey = new Map<string | number, PlannedSwitch>();

  constructor(
    private readonly model: ModelId,
    private readonly uniqueName: (wanted: string) => string,
  ) {}

  /** A switch's domain may differ from VSAN to VSAN, so its name counts first. */
  switchFor(name: string | undefined, domain: number | undefined): PlannedSwitch {
    const [first] = this.switches;
    const byDomain = domain === undefined ? undefined : this.byKey.get(domain);
    // A capture that gives no domain was most likely taken on the switch whose ports it lists.
    const unclaimed = name === undefined && first?.domain === undefined ? first : undefined;
    const full = this.switches.length >= MOST_DOMAINS ? first : undefined;
    const found =
      (name === undefined ? byDomain : this.byKey.get(name)) ?? unclaimed ?? full ?? this.add(name);
    if (name !== undefined) this.byKey.set(name, found);
    if (domain !== undefined && domain >= 1 && domain <= 239 && !byDomain) {
      found.domain ??= domain;
      this.byKey.set(domain, found);
    }
    return found;
  }

  add(name = `switch${this.switches.length + 1}`): PlannedSwitch {
    const added = { name: this.uniqueName(name), model: this.model, free: [...CATALOG[this.model].ports] };
    this.switches.push(added);
    return added;
  }

  /** Each switch is joined to the earliest that has a port to spare. */
  join(): [string, string][] {
    return this.switches.slice(1).map((each) => {
      const hub = this.switches.find(({ free }) => free.length > 0) ?? each;
      return [`${hub.name}:${hub.free.pop()}`, `${each.name}:${each.free.pop()}`];
    });
  }
}

export function cable(
  fabrics: ImportedFabric[],
  ports: [id: string, port: FoundPort][],
  dialect: ZoningDialect,
  uniqueName: (wanted: string) => string,
  guess: Note,
): Cabling {
  const planner = new Planner(MODELS[dialect], uniqueName);
  for (const { name, domain } of fabrics.flatMap(({ switches }) => switches)) planner.switchFor(name, domain);
  const places = new Map<string, string>();
  const homes = new Map<string, PlannedSwitch>();
  const shown = ports.filter(([, port]) => capturedPlace(port).port !== undefined);
  const heardOf = ports.filter(([, port]) => capturedPlace(port).port === undefined && domainOf(port.login));
  for (const [id, found] of [...shown, ...heardOf]) {
    const { name, domain, port = '' } = capturedPlace(found);
    const home = planner.switchFor(name, domain);
    homes.set(id, home);
    if (!home.free.includes(port) || home.free.length <= ISL_PORTS) continue;
    home.free.splice(home.free.indexOf(port), 1);
    places.set(id, `${home.name}:${port}`);
  }
  const { switches } = planner;
  const room = (): number => switches.reduce((sum, { free }) => sum + free.length - ISL_PORTS, ISL_PORTS);
  while (switches.length === 0 || room() < ports.length - places.size) planner.add();
  const isls = planner.join();
  const loose = ports.filter(([id]) => !places.has(id));
  for (const [id, found] of loose) {
    const home = [homes.get(id), ...switches].find((each) => each?.free.length);
    places.set(id, `${home?.name}:${home?.free.shift()}`);
    const { port } = capturedPlace(found);
    if (port !== undefined)
      guess(
        `${id} is on ${places.get(id)}, not on port ${port}, which the model lacks or another login has.`,
      );
  }
  const unplaced = loose.filter(([, port]) => capturedPlace(port).port === undefined).map(([id]) => id);
  const source = dialect === 'fos' ? 'switchshow' : 'show flogi database';
  if (unplaced.length > 0)
    guess(
      `The file does not place ${counted(unplaced.length, 'port')}, cabled here to free switch ports: ${listed(unplaced, 'and')}. Add ${source} to place them.`,
    );
  const names = listed(
    switches.map(({ name }) => name),
    'and',
  );
  guess(
    `${names} ${switches.length > 1 ? 'are each' : 'is'} a ${CATALOG[MODELS[dialect]].title}${switches.length > 1 ? ', joined by single ISLs' : ''}.`,
  );
  return { switches, isls, places };
}

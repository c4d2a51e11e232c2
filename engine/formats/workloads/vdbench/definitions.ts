import { closest, grouped, shown } from '../../../lab/wording.ts';
import { MOST_WORKLOADS } from '../model.ts';
import type { Place, Reading } from '../reading.ts';
import type { Parameter } from './scan.ts';
import { numberOf, written } from './values.ts';

const KINDS = ['hd', 'sd', 'wd', 'rd'] as const;
type Kind = (typeof KINDS)[number];

/** Its parameters are by full key, defaults included, in the order first given. */
export interface Definition {
  name: string;
  place: Place;
  parameters: Map<string, Parameter>;
}
export type Definitions = Record<Kind, Definition[]>;

/** A shortened key means the first here that it begins. */
const KEYS: Record<'sd' | 'wd' | 'rd', string[]> = {
  sd: 'lun host hd count size range threads hitarea journal offset align openflags resetbus resetlun replay streams dedupratio dedupunit dedupsets dedupflipflop deduphotsets'.split(
    ' ',
  ),
  wd: 'sd skew xfersize rdpct readpct wrpct writepct range hotband seekpct stride priority iorate rhpct whpct host hd openflags threads streams'.split(
    ' ',
  ),
  rd: 'wd sd iorate maxdata maxdataread maxdatawritten curve stopcurve elapsed interval warmup replay pause xfersize threads rdpct readpct wrpct writepct seekpct rhpct whpct hitarea compratio distribution startcmd start_cmd endcmd end_cmd openflags mount format forxfersize forthreads forrdpct forwrpct forseekpct foriorate forrhpct forwhpct forhitarea forcompratio'.split(
    ' ',
  ),
};
const SAME_AS: Record<string, string> = { readpct: 'rdpct', writepct: 'wrpct' };

const UNSIMULATED = new Map([
  ['rhpct', 'the array’s model decides cache hits'],
  ['whpct', 'the array’s model decides cache hits'],
  ['hotband', 'access is even across the volume'],
  ['stride', 'seeks go anywhere in the volume'],
  ['priority', 'workloads have equal priority'],
  ['stopcurve', 'every point of the curve runs'],
  ['replay', 'a trace is not replayed'],
  ['resetbus', 'no resets are sent'],
  ['resetlun', 'no resets are sent'],
  ['startcmd', 'commands are never run'],
  ['start_cmd', 'commands are never run'],
  ['endcmd', 'commands are never run'],
  ['end_cmd', 'commands are never run'],
  ['validate', 'data is not read back'],
  ['loop', 'the runs happen once'],
]);
const FILE_SYSTEM_KEYS = ['fsd', 'fwd'];

/** The kind that a key begins, unless it is a reference to an earlier kind. */
function kindBegun(key: string, current: Kind | undefined): Kind | undefined {
  const kind = KINDS.find((each) => each === (key === 'host' ? 'hd' : key));
  return kind && (!current || KINDS.indexOf(kind) >= KINDS.indexOf(current)) ? kind : undefined;
}

function fullKey({ key, place }: Parameter, kind: Kind | undefined, reading: Reading): string | undefined {
  if (kind === undefined || kind === 'hd') {
    if (KEYS.wd.includes(key) && kind === undefined)
      reading.warn(place, `${key} stands before any definition, and is left out`);
    return key;
  }
  const keys = KEYS[kind];
  const found = keys.includes(key) ? key : keys.find((each) => key.length >= 2 && each.startsWith(key));
  if (found) {
    const bare = found === 'format' ? found : found.replace(/^for/, '');
    return SAME_AS[bare] ?? bare;
  }
  const meant = closest(key, keys);
  const hint = KEYS.sd.includes(key)
    ? '; every sd must stand above the first wd and rd'
    : meant
      ? `; did you mean ${meant}?`
      : '';
  reading.warn(place, `${shown(key)} is not understood in ${kind}=, and is left out${hint}`);
  return undefined;
}

function setParameter({ parameters }: Definition, key: string, parameter: Parameter, reading: Reading): void {
  const instead = UNSIMULATED.get(key);
  if (instead && !/^(0|no)$/i.test(parameter.values.join())) {
    reading.warn(parameter.place, `${written(parameter)} is not simulated: ${instead}`);
  }
  if (key === 'rdpct' || key === 'wrpct') parameters.delete(key === 'rdpct' ? 'wrpct' : 'rdpct');
  parameters.set(key, parameter);
}

/** `sd=disk,count=(1,4)` stands for disk1 to disk4. */
function* counted(sd: Definition, reading: Reading): Generator<Definition> {
  const count = sd.parameters.get('count');
  if (!count) return yield sd;
  const [first = 0, copies = 1] = count.values.map((value) => numberOf(value, count, [0, 1e6], reading));
  for (let number = first; number < first + copies; number++) {
    yield { ...sd, name: sd.name.includes('*') ? sd.name.replace('*', `${number}`) : `${sd.name}${number}` };
  }
}

function add(definitions: Definitions, kind: Kind, definition: Definition, reading: Reading): void {
  for (const each of kind === 'sd' ? counted(definition, reading) : [definition]) {
    if (definitions[kind].some(({ name }) => name === each.name)) {
      reading.warn(
        each.place,
        `there is already a ${kind} named ${shown(each.name)}; Vdbench would refuse this`,
      );
    }
    if (definitions[kind].push(each) > MOST_WORKLOADS) {
      reading.refuse(each.place, `the limit is ${grouped(MOST_WORKLOADS)} ${kind} definitions a file`);
    }
  }
}

export function defineAll(parameters: Parameter[], reading: Reading): Definitions {
  const definitions: Definitions = { hd: [], sd: [], wd: [], rd: [] };
  let kind: Kind | undefined;
  let defaults = new Map<string, Parameter>();
  let current: Definition = { name: 'default', place: { line: 1 }, parameters: defaults };
  const close = (): void => {
    if (kind && current.name !== 'default') add(definitions, kind, current, reading);
  };
  for (const parameter of parameters) {
    const { key, values, place } = parameter;
    if (FILE_SYSTEM_KEYS.includes(key)) {
      reading.refuse(
        place,
        `${key}= makes this a file-system test; only block workloads (sd, wd and rd) can be imported`,
      );
    }
    const begun = kindBegun(key, kind);
    if (begun) {
      close();
      if (begun !== kind) defaults = new Map();
      kind = begun;
      const name = values[0] ?? reading.refuse(place, `${key}= needs a name`);
      current = { name, place, parameters: name === 'default' ? defaults : new Map(defaults) };
      continue;
    }
    const full = fullKey(parameter, kind, reading);
    if (full === undefined) continue;
    if (!kind || kind === 'hd') {
      // General and host parameters can earn a warning, but none shapes the I/O.
      setParameter({ ...current, parameters: new Map() }, full, parameter, reading);
    } else if (values.length === 0) reading.warn(place, `${key} has no value, and is left out`);
    else
      setParameter(
        current,
        full,
        full === 'wd' ? withEarlier(parameter, current, defaults) : parameter,
        reading,
      );
  }
  close();
  return definitions;
}

/** A run may say `wd=` more than once. */
function withEarlier(
  parameter: Parameter,
  { parameters }: Definition,
  defaults: Map<string, Parameter>,
): Parameter {
  const earlier = parameters.get('wd');
  if (!earlier || earlier === defaults.get('wd') || earlier.values.length > MOST_WORKLOADS) return parameter;
  return { ...parameter, values: [...earlier.values, ...parameter.values] };
}

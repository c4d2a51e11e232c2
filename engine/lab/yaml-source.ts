import { CORE_SCHEMA, EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { LIMITS } from './fields.ts';
import { MOST_PROBLEMS, type Path } from './findings.ts';
import { MOST_VALUES, TOO_MANY_VALUES } from './limits.ts';
import { LineFinder } from './lines.ts';
import { InputError } from './problems.ts';
import { shown } from './wording.ts';
import { yamlEvents } from './yaml-syntax.ts';

/** A value, and where it was written. An entry of a map is placed at its key. */
interface Placed {
  value: unknown;
  offset: number;
  /** A scalar as it was typed: 007 is the number 7, but the name "007". */
  text?: string;
  children?: Map<string | number, Placed>;
}

interface Size {
  values: number;
  chars: number;
}

const MERGE_KEY = '<<';

/** One YAML document as plain data, which remembers the line and the spelling of each value. */
export class YamlSource {
  /** Keys given twice. The first stands, so that the rest of the lab can still be checked. */
  readonly duplicates: { path: Path; line: number; message: string }[] = [];
  private readonly root: Placed;
  private readonly anchors = new Map<string, { node: Placed; size: Size }>();
  /** What has been read so far, with aliases written out. */
  private readonly size: Size = { values: 0, chars: 0 };
  private readonly events: Event[];
  private readonly text: string;
  private readonly path: Path = [];
  private position = 0;
  private lastOffset = 0;
  private readonly lines: LineFinder;

  constructor(
    content: string,
    readonly file: string,
  ) {
    const { events, text } = yamlEvents(content, file);
    this.events = events;
    this.text = text;
    this.lines = new LineFinder(text);
    const documents: Placed[] = [];
    while (this.events[this.position++]?.type === EVENT_ID.DOCUMENT) {
      const node = this.readNode();
      if (node.value !== null) documents.push(node);
      if (documents.length > 1)
        this.stop(node.offset, 'a second YAML document starts here; a file holds one lab');
      this.position++;
    }
    this.root = documents[0] ?? { value: null, offset: 0 };
  }

  get data(): unknown {
    return this.root.value;
  }

  /** The line of a value, or of the nearest thing around it. */
  lineOf(path: Path): number {
    let node = this.root;
    for (const key of path) {
      const child = node.children?.get(key);
      if (!child) break;
      node = child;
    }
    return this.lines.lineAt(node.offset);
  }

  spellingOf(path: Path): string | undefined {
    return path.reduce<Placed | undefined>((node, key) => node?.children?.get(key), this.root)?.text;
  }

  private stop(offset: number, message: string): never {
    throw new InputError([
      { file: this.file, line: this.lines.lineAt(offset), path: [...this.path], message },
    ]);
  }

  private grow(values: number, chars: number, offset: number): void {
    this.size.values += values;
    this.size.chars += chars;
    if (this.size.values <= MOST_VALUES && this.size.chars <= LIMITS.fileBytes) return;
    const limit = this.size.values > MOST_VALUES ? TOO_MANY_VALUES : 'the limit is 50 MB a file';
    this.stop(
      offset,
      `the lab is too large${this.anchors.size > 0 ? ' once its aliases are written out' : ''}: ${limit}`,
    );
  }

  private readNode(): Placed {
    const event = this.events[this.position++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT)
      throw new Error('the YAML parser gave no value where one was due');
    const anchor = event.anchorStart < 0 ? undefined : this.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.readAlias(anchor ?? '', event.anchorStart);
    const tag = event.tagStart < 0 ? '' : this.text.slice(event.tagStart, event.tagEnd);
    if (tag && !/^!!(str|int|float|bool|null|map|seq)$/.test(tag))
      this.stop(event.tagStart, `a lab has no YAML tags; remove ${shown(tag)}, or put the text in quotes`);
    const { values, chars } = this.size;
    let node: Placed;
    if (event.type === EVENT_ID.SCALAR) node = this.readScalar(event, tag);
    else node = event.type === EVENT_ID.SEQUENCE ? this.readList(event.start) : this.readMap(event.start);
    this.grow(1, node.text?.length ?? 0, node.offset);
    if (anchor !== undefined)
      this.anchors.set(anchor, {
        node,
        size: { values: this.size.values - values, chars: this.size.chars - chars },
      });
    return node;
  }

  private readAlias(name: string, offset: number): Placed {
    const anchor = this.anchors.get(name);
    if (!anchor)
      this.stop(
        offset,
        `*${shown(name)} refers to nothing; define &${shown(name)} above it, or put it in quotes`,
      );
    this.grow(anchor.size.values, anchor.size.chars, offset);
    return { ...anchor.node, offset };
  }

  private readScalar(event: ScalarEvent, tag: string): Placed {
    const text = getScalarValue(this.text, event);
    const isText = tag ? tag === '!!str' : event.style !== SCALAR_STYLE.PLAIN;
    // An empty value has no place of its own.
    if (event.valueStart >= 0) this.lastOffset = event.valueStart;
    const value = isText ? text : CORE_SCHEMA.resolveImplicitScalarTag(text).value;
    return { value, text, offset: this.lastOffset };
  }

  private atEnd(): boolean {
    if (this.events[this.position]?.type !== EVENT_ID.POP) return false;
    this.position++;
    return true;
  }

  private readChild(key: string | number): Placed {
    this.path.push(key);
    const child = this.readNode();
    this.path.pop();
    return child;
  }

  private readList(offset: number): Placed {
    const value: unknown[] = [];
    const children = new Map<number, Placed>();
    while (!this.atEnd()) {
      const child = this.readChild(value.length);
      children.set(value.push(child.value) - 1, child);
    }
    return { value, offset, children };
  }

  private readMap(offset: number): Placed {
    const children = new Map<string | number, Placed>();
    const merges: Placed[] = [];
    while (!this.atEnd()) {
      const isPlain = (this.events[this.position] as ScalarEvent).style === SCALAR_STYLE.PLAIN;
      const { text: key, offset: keyOffset } = this.readNode();
      if (key === undefined)
        this.stop(keyOffset, 'a key must be a name, not a list or a map; check the brackets');
      const child = { ...this.readChild(key), offset: keyOffset };
      const first = children.get(key);
      if (key === MERGE_KEY && isPlain) merges.push(...this.mergedMaps(child));
      else if (first) this.noteDuplicate(key, first.offset, keyOffset);
      else children.set(key, child);
    }
    for (const merge of merges) {
      for (const [key, child] of merge.children ?? []) if (!children.has(key)) children.set(key, child);
    }
    // Unlike assignment, fromEntries makes __proto__ an ordinary key, which the shape check then refuses.
    const value = Object.fromEntries(Array.from(children, ([key, child]) => [key, child.value]));
    return { value, offset, children };
  }

  private mergedMaps(node: Placed): Placed[] {
    const maps = Array.isArray(node.value) ? [...(node.children?.values() ?? [])] : [node];
    if (maps.some((map) => !map.children || Array.isArray(map.value)))
      this.stop(node.offset, '<< takes settings to copy, such as <<: *defaults');
    return maps;
  }

  private noteDuplicate(key: string, firstOffset: number, offset: number): void {
    if (this.duplicates.length > MOST_PROBLEMS) return;
    const message = `${shown(key)} is given twice, first on line ${this.lines.lineAt(firstOffset)}; rename or remove one`;
    this.duplicates.push({ path: [...this.path, key], line: this.lines.lineAt(offset), message });
  }
}

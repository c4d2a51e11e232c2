import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { Path } from './findings.ts';
import { addTo } from './groups.ts';
import { own } from './references.ts';
import { isMap as isData } from './shape-wording.ts';
import { nodeFor, pairFor } from './yaml-layout.ts';

type Data = Record<string, unknown>;

/** Equal for equal data, whatever the order of its keys. */
export function fingerprint(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    isData(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

function keyOf({ key }: Pair): string {
  return isScalar(key) ? (key.source ?? String(key.value)) : '';
}

function withComments(node: Node, old: unknown): Node {
  if (!isNode(old)) return node;
  return Object.assign(node, {
    comment: old.comment,
    commentBefore: old.commentBefore,
    spaceBefore: old.spaceBefore,
  });
}

/** What makes a list's item the same one after an edit: a link's ends, an action's time and verb. */
function identity(item: unknown): string {
  if (!isData(item)) return fingerprint(item);
  return fingerprint([item.ends, item.at, item.do, item.switches, item.title, item.bytes]);
}

/** Edits a parsed YAML document in place, touching only the values that differ. */
export class YamlPatch {
  /** Anchors whose values have changed or gone. */
  private readonly stale = new Set<string>();

  constructor(private readonly document: Document) {}

  apply(before: Data, after: Data): void {
    const root = this.document.contents;
    this.findStaleAnchors(root, before, after);
    this.document.contents = this.patch(root, before, after, []) as Node;
  }

  private findStaleAnchors(node: unknown, before: unknown, after: unknown): void {
    if (
      !isNode(node) ||
      isAlias(node) ||
      (before !== undefined && fingerprint(before) === fingerprint(after))
    )
      return;
    if (node.anchor) this.stale.add(node.anchor);
    const child = (value: unknown, key: string | number): unknown =>
      typeof value === 'object' && value !== null ? own(value as Data, String(key)) : undefined;
    const children = isMap(node) ? node.items.map((pair) => [keyOf(pair), pair.value] as const) : [];
    for (const [key, item] of isSeq(node) ? node.items.entries() : children)
      this.findStaleAnchors(item, child(before, key), child(after, key));
  }

  private usesStaleAnchor(node: unknown): boolean {
    let found = false;
    if (this.stale.size > 0 && isNode(node)) {
      visit(node, {
        Alias: (_, alias) => {
          found ||= this.stale.has(alias.source);
        },
      });
    }
    return found;
  }

  private patch(node: unknown, before: unknown, after: unknown, path: Path): unknown {
    if (fingerprint(before) === fingerprint(after) && !this.usesStaleAnchor(node)) return node;
    // An empty `[]` or `{}` has no layout worth keeping.
    if (isMap(node) && node.items.length > 0 && isData(before) && isData(after))
      return this.patchMap(node, before, after, path);
    if (isSeq(node) && node.items.length > 0 && Array.isArray(before) && Array.isArray(after))
      return this.patchList(node, before, after, path);
    return withComments(nodeFor(after, path), node);
  }

  private patchMap(node: YAMLMap, before: Data, after: Data, path: Path): YAMLMap {
    const kept = new Set<string>();
    const pairs = new Map(node.items.map((pair) => [keyOf(pair), pair]));
    node.items = node.items.filter((pair) => {
      const key = keyOf(pair);
      const [old, value] = [own(before, key), own(after, key)];
      // A default that was spelled out is in neither, and stays. Merged keys are written out below.
      if (value === undefined) return old === undefined && key !== '<<' && !this.usesStaleAnchor(pair.value);
      pair.value = this.patch(pair.value, old, value, [...path, key]);
      kept.add(key);
      return true;
    });
    const [oldKeys, keys] = [Object.keys(before), Object.keys(after)];
    for (const [index, key] of keys.entries()) {
      if (kept.has(key)) continue;
      // A new section or entry goes after the one that it follows in the lab; a setting goes last.
      const previous = node.items.findLastIndex((pair) => keyOf(pair) === keys[index - 1]);
      const placed = path.length <= 1 && (previous >= 0 || index === 0);
      const pair = pairFor(key, after[key], path);
      // An entry that stands where one has gone has been renamed, and keeps its comments.
      const gone = path.length === 1 ? oldKeys[index] : undefined;
      const old = gone !== undefined && !Object.hasOwn(after, gone) && pairs.get(gone);
      if (old) {
        withComments(pair.key as Node, old.key);
        withComments(pair.value as Node, old.value);
      }
      node.items.splice(placed ? previous + 1 : node.items.length, 0, pair);
    }
    return node;
  }

  private patchList(node: YAMLSeq, before: unknown[], after: unknown[], path: Path): YAMLSeq {
    const unclaimed = new Map<string, number[]>();
    for (const [index, item] of before.entries()) {
      const key = identity(item);
      addTo(unclaimed, key, index);
    }
    const claims = after.map((item) => unclaimed.get(identity(item))?.shift());
    const claimed = new Set(claims);
    node.items = after.map((item, index) => {
      const old = claims[index];
      // What takes another's place in a list of the same length is that one, retimed or renamed.
      const replaced = before.length === after.length && !claimed.has(index) ? node.items[index] : undefined;
      if (old === undefined) return withComments(nodeFor(item, [...path, index]), replaced);
      return this.patch(node.items[old], before[old], item, [...path, index]);
    });
    return node;
  }
}

import { ChevronDown, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useId, useMemo, useRef, useState } from 'react';
import { decodeFrame } from '../../engine/frames/decode.ts';
import type { CapturedFrame } from '../../engine/frames/types.ts';
import { scrollWhenFull } from '../ui/scrolling.ts';
import { summaryOf } from './appearance.ts';
import { type FieldRow, fieldRows, rowAtByte } from './field-rows.ts';
import { HexView } from './HexView.tsx';

interface TreeProps {
  rows: FieldRow[];
  index: number;
  closed: ReadonlySet<string>;
  onChoose: (path: string) => void;
  onToggle: (path: string) => void;
}

function FieldTree({ rows, index, closed, onChoose, onToggle }: TreeProps): ReactElement {
  const id = useId();
  const tree = useRef<HTMLDivElement>(null);
  useEffect(() => void tree.current?.children[index]?.scrollIntoView({ block: 'nearest' }), [index]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    const row = rows[index];
    const group = row && row.field.children.length > 0;
    const places: Record<string, number> = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      ArrowRight: group ? index + 1 : index,
      ArrowLeft: rows.findIndex(({ path }) => path === row?.parent),
      Home: 0,
      End: rows.length - 1,
    };
    if (!(key in places)) return;
    event.preventDefault();
    const next = rows[places[key] ?? -1];
    if (group && key === (closed.has(row.path) ? 'ArrowRight' : 'ArrowLeft')) onToggle(row.path);
    else if (next) onChoose(next.path);
  };
  return (
    <div
      ref={tree}
      className="field-tree"
      role="tree"
      aria-label="Fields"
      tabIndex={0}
      aria-activedescendant={index < 0 ? undefined : `${id}-${index}`}
      onKeyDown={onKeyDown}
    >
      {rows.map(({ path, depth, field }, at) => {
        const open = field.children.length > 0 ? !closed.has(path) : undefined;
        const Chevron = open ? ChevronDown : ChevronRight;
        return (
          // biome-ignore lint/a11y: the tree holds the focus, and takes the keys
          <div
            key={path}
            id={`${id}-${at}`}
            role="treeitem"
            aria-level={depth + 1}
            aria-expanded={open}
            aria-selected={at === index}
            onClick={() => onChoose(at === index ? '' : path)}
          >
            <span className="field-name" style={{ paddingLeft: depth * 10 }}>
              <Chevron size={14} aria-hidden onClick={() => onToggle(path)} />
              <span className="truncate" title={field.name}>
                {field.name}
              </span>
            </span>
            <span className="truncate mono" title={field.value}>
              {field.value}
            </span>
          </div>
        );
      })}
    </div>
  );
}

/** One frame decoded: its fields, its bytes, and what the chosen field is for. */
export function Fields({
  frame,
  payloadFirst,
}: {
  frame: CapturedFrame;
  payloadFirst?: boolean;
}): ReactElement {
  const { bytes, fields, explanation } = useMemo(() => decodeFrame(frame), [frame]);
  const [closed, setClosed] = useState<ReadonlySet<string>>(() => {
    const header = fieldRows(fields, new Set()).find(({ field }) => field.name === 'FC header');
    return new Set(payloadFirst && header ? [header.path] : []);
  });
  const [chosen, setChosen] = useState('');
  const rows = fieldRows(fields, closed);
  const index = rows.findIndex(({ path }) => path === chosen);
  const field = rows[index]?.field;
  const toggle = (path: string): void =>
    setClosed(new Set(closed.has(path) ? [...closed].filter((each) => each !== path) : [...closed, path]));
  const pickByte = (offset: number): void => {
    const path = rowAtByte(fields, offset)?.path ?? '';
    setClosed(new Set([...closed].filter((each) => !path.startsWith(`${each}/`))));
    setChosen(path);
  };
  return (
    <div className="fields">
      <FieldTree rows={rows} index={index} closed={closed} onChoose={setChosen} onToggle={toggle} />
      <HexView bytes={bytes} marked={field} onPick={pickByte} />
      <div className="field-notes" role="note" aria-label="Explanation" ref={scrollWhenFull}>
        <p data-aside={Boolean(field?.explanation)}>
          <strong>{summaryOf(frame).name}</strong> {explanation}
        </p>
        {field?.explanation && (
          <p>
            <strong>{field.name}</strong> {field.explanation}
          </p>
        )}
      </div>
    </div>
  );
}

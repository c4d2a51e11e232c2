// biome-ignore-all lint/a11y/useSemanticElements: a windowed grid can't be a table
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus roves among the cells

import { type CSSProperties, type ReactElement, useState } from 'react';
import type { LabView, NPortView } from '../../engine/runtime/view.ts';
import { type Size, useSize } from '../charts/use-size.ts';
import { useLabView } from '../state/document.ts';
import type { Selection } from '../state/selection.ts';
import { useView } from '../state/view.ts';
import { visibleIndexes } from './grid-window.ts';
import { MatrixCell, PortHeader } from './MatrixParts.tsx';
import type { Pending } from './pending.ts';
import { togglePair } from './state.ts';
import { useRovingFocus } from './use-roving-focus.ts';
import './matrix.css';

interface MatrixProps {
  fabricId: string;
  initiators: NPortView[];
  targets: NPortView[];
  pending: Pending;
}

const HEAD_PX = 44;
const SCROLLBAR_PX = 12;
const LABELLED_CELL_PX = 100;
const FCOE_TAG_PX = 38;

function layoutFor(
  { width, height }: Size,
  { initiators, targets }: MatrixProps,
  { ports }: LabView,
): Record<'sidePx' | 'columnPx' | 'rowPx', number> {
  const within = (value: number, low: number, high: number): number =>
    Math.floor(Math.max(low, Math.min(high, value)));
  const longest = initiators.reduce((most, { id }) => Math.max(most, id.length), 0);
  const tagPx = (among: NPortView[]): number =>
    among.some(({ port }) => ports[port]?.ethernet) ? FCOE_TAG_PX : 0;
  const sidePx = within(44 + longest * 7.5 + tagPx(initiators), 120, Math.min(240, width * 0.4));
  return {
    sidePx,
    columnPx: within((width - sidePx - SCROLLBAR_PX) / targets.length, 64 + tagPx(targets), 148),
    rowPx: within((height - HEAD_PX - SCROLLBAR_PX) / initiators.length, 26, 38),
  };
}

/** Whether a port belongs to the selected thing, or is cabled to it. */
function selectedPorts(view: LabView, selection: Selection | null): (port: NPortView) => boolean {
  if (!selection) return () => false;
  const { kind, id } = selection;
  if (kind === 'port' || kind === 'link') return ({ port }) => port === id || view.ports[port]?.peer === id;
  const devices = {
    device: id,
    vm: view.lab.vms[id]?.host,
    workload: view.workloads[id]?.host,
    volume: view.lab.volumes[id]?.array,
  };
  return ({ device }) => device === devices[kind];
}

/** The devices above the visible columns, each with the whole run of columns that it spans. */
function deviceSpans(
  targets: NPortView[],
  columns: number[],
): { device: string; first: number; count: number }[] {
  return [...new Set(columns.flatMap((column) => targets[column]?.device ?? []))].map((device) => {
    const first = targets.findIndex((port) => port.device === device);
    return { device, first, count: targets.findLastIndex((port) => port.device === device) - first + 1 };
  });
}

/** Initiators down, targets across. Only the cells in sight are rendered. */
export function ZoneMatrix(props: MatrixProps): ReactElement {
  const { fabricId, initiators, targets, pending } = props;
  const [ref, size] = useSize();
  const [scroll, setScroll] = useState({ left: 0, top: 0 });
  const view = useLabView();
  const isSelected = selectedPorts(
    view,
    useView((state) => state.selection),
  );
  const { gridRef, active, setActive, onKeyDown } = useRovingFocus({
    row: initiators.length - 1,
    column: targets.length - 1,
  });
  const { sidePx, columnPx, rowPx } = layoutFor(size, props, view);
  const down = { scrollPx: scroll.top, viewportPx: size.height, itemPx: rowPx };
  const along = { scrollPx: scroll.left, viewportPx: size.width, itemPx: columnPx };
  const rows = visibleIndexes(initiators.length, down, active.row);
  const columns = visibleIndexes(targets.length, along, active.column);
  const across = (column: number, count = 1): CSSProperties => ({
    left: sidePx + column * columnPx,
    width: count * columnPx,
  });
  const variables = { '--side': `${sidePx}px`, '--head': `${HEAD_PX}px` } as CSSProperties;
  const renderRow = (row: number): ReactElement => {
    const initiator = initiators[row] as NPortView;
    const startsGroup = initiators[row - 1]?.device !== initiator.device;
    return (
      <div
        key={initiator.id}
        role="row"
        aria-rowindex={row + 2}
        data-starts-group={startsGroup || undefined}
        style={{ top: HEAD_PX + row * rowPx, height: rowPx }}
      >
        <PortHeader
          port={initiator}
          highlighted={isSelected(initiator)}
          withDevice={startsGroup || row === Math.round(scroll.top / rowPx)}
        />
        {columns.map((column) => {
          const target = targets[column] as NPortView;
          return (
            <MatrixCell
              key={target.id}
              {...{ pending, initiator, target, column }}
              active={row === active.row && column === active.column}
              highlighted={isSelected(initiator) || isSelected(target)}
              labelled={columnPx >= LABELLED_CELL_PX}
              style={across(column)}
              onClick={() => {
                setActive({ row, column });
                togglePair(fabricId, initiator.id, target.id);
              }}
            />
          );
        })}
      </div>
    );
  };
  return (
    <div
      className="zoning-matrix"
      ref={ref}
      style={variables}
      onScroll={({ currentTarget }) =>
        setScroll({ left: currentTarget.scrollLeft, top: currentTarget.scrollTop })
      }
    >
      <div
        ref={gridRef}
        role="grid"
        aria-label="Zoning matrix"
        aria-multiselectable
        aria-rowcount={initiators.length + 1}
        aria-colcount={targets.length + 1}
        style={{ width: sidePx + targets.length * columnPx, height: HEAD_PX + initiators.length * rowPx }}
        onKeyDown={onKeyDown}
      >
        <HeadRow targets={targets} columns={columns} across={across} isSelected={isSelected} />
        {rows.map(renderRow)}
      </div>
    </div>
  );
}

interface HeadRowProps {
  targets: NPortView[];
  columns: number[];
  across: (column: number, count?: number) => CSSProperties;
  isSelected: (port: NPortView) => boolean;
}

function HeadRow({ targets, columns, across, isSelected }: HeadRowProps): ReactElement {
  return (
    <div role="row" aria-rowindex={1} className="zoning-head">
      <div role="columnheader" className="zoning-corner">
        <span>Targets →</span>
        <span>Initiators ↓</span>
      </div>
      {deviceSpans(targets, columns).map(({ device, first, count }) => (
        <div key={device} className="zoning-device" style={across(first, count)} aria-hidden>
          <strong className="truncate">{device}</strong>
        </div>
      ))}
      {columns.map((column) => {
        const port = targets[column] as NPortView;
        return <PortHeader key={port.id} port={port} highlighted={isSelected(port)} style={across(column)} />;
      })}
    </div>
  );
}

import { bisector } from 'd3';
import { ArrowLeft, ArrowRight } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import { payloadSize } from '../../engine/frames/decode.ts';
import type { CapturedFrame } from '../../engine/frames/types.ts';
import { useSize } from '../charts/use-size.ts';
import { runCommand } from '../commands/command.ts';
import { formatCount } from '../state/format.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { colorOf, formatClock, formatSpan, summaryOf, trafficOf } from './appearance.ts';
import { FRAME_COMMANDS } from './commands.ts';
import { creditHolder } from './credits.ts';
import { type Capture, selectFrame, useFrames } from './state.ts';

const ROW_PX = 22;
const placeOf = bisector(({ number }: CapturedFrame) => number).left;

const columnsFor = ([a, b]: Capture['ends']): [id: string, label: string, help: string][] => [
  ['number', 'No.', 'Its place in the capture'],
  ['time', 'Time (s)', 'When its first bit leaves; for an R_RDY, when it arrives'],
  ['delta', 'Delta', 'Since the row above'],
  ['way', '⇄', `→ is from ${a} to ${b}`],
  ['source', 'Source', 'Whose address it comes from'],
  ['destination', 'Destination', 'Whose address it goes to'],
  ['protocol', 'Protocol', 'What it carries'],
  ['summary', 'Summary', 'What it says'],
  ['bytes', 'Bytes', 'Its payload, without headers'],
  ['credits', 'Credits', 'What the sender has left after a frame, or the receiver has after an R_RDY'],
];

interface RowProps {
  frame: CapturedFrame;
  index: number;
  beforePs: number;
  forward: boolean;
  selected: boolean;
}

const Row = memo(function Row({ frame, index, beforePs, forward, selected }: RowProps): ReactElement {
  const { protocol, name, text } = summaryOf(frame);
  const { credits, source, destination } = frame;
  const traffic = trafficOf(frame);
  const signal = frame.content.type === 'credit';
  const Way = forward ? ArrowRight : ArrowLeft;
  return (
    <tr
      id={`frame-${frame.number}`}
      aria-rowindex={index + 2}
      aria-selected={selected}
      data-signal={signal || undefined}
      style={{ top: (index + 1) * ROW_PX }}
      onClick={() => selectFrame(frame)}
    >
      <td data-column="number">{frame.number}</td>
      <td data-column="time">{formatClock(frame.atPs)}</td>
      <td data-column="delta">{index > 0 && formatSpan(frame.atPs - beforePs)}</td>
      <td data-column="way">
        <Way size={12} role="img" aria-label={`${frame.from} to ${frame.to}`} />
      </td>
      <td data-column="source" title={source.id}>
        {source.id}
      </td>
      <td data-column="destination" title={destination.id}>
        {destination.id}
      </td>
      <td data-column="protocol">
        {traffic ? (
          <ProtocolMark protocol={traffic} />
        ) : (
          <span className="frame-swatch" style={{ color: colorOf(frame) }} />
        )}
        {protocol}
      </td>
      <td data-column="summary" title={text}>
        {frame.corrupt && <em>Bad CRC </em>}
        <span className={signal ? undefined : 'frame-name'}>{name}</span>
        {text.slice(name.length)}
      </td>
      <td data-column="bytes">{!signal && formatCount(payloadSize(frame))}</td>
      <td data-column="credits" data-empty={credits?.left === 0} title={credits && creditHolder(frame)}>
        {credits && `${credits.left}/${credits.granted}`}
      </td>
    </tr>
  );
});

/** Only the rows in sight exist. */
export function FrameList({ capture }: { capture: Capture }): ReactElement {
  const shown = useFrames((state) => state.shown);
  const selected = useFrames((state) => state.selected);
  const [measure, { height }] = useSize();
  const scroller = useRef<HTMLDivElement>(null);
  const [scrollPx, setScrollPx] = useState(0);
  const page = Math.max(1, Math.floor(height / ROW_PX) - 1);
  const first = Math.max(0, Math.min(Math.floor(scrollPx / ROW_PX), shown.length - page) - 4);
  const place = selected ? placeOf(shown, selected.number) : -1;
  const wanted = place < 0 && capture.keep === 'last' ? shown.length - 1 : place;
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || wanted < 0 || height === 0) return;
    const leastRows = wanted + 2 - Math.floor(height / ROW_PX);
    box.scrollTop = Math.min(wanted * ROW_PX, Math.max(box.scrollTop, leastRows * ROW_PX));
    setScrollPx(box.scrollTop);
  }, [wanted, height]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const jumps: Record<string, number> = {
      PageDown: place + page,
      PageUp: place - page,
      Home: 0,
      End: shown.length,
    };
    const jump = jumps[event.key];
    if (jump !== undefined) selectFrame(shown[Math.max(0, Math.min(shown.length - 1, jump))]);
    else if (event.key === 'ArrowDown') void runCommand(FRAME_COMMANDS['next-frame']);
    else if (event.key === 'ArrowUp') void runCommand(FRAME_COMMANDS['previous-frame']);
    else return;
    event.preventDefault();
  };
  return (
    <div className="frame-list" data-medium={shown[0]?.medium} ref={measure}>
      <div ref={scroller} onScroll={({ currentTarget }) => setScrollPx(currentTarget.scrollTop)}>
        <table
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: its rows can be selected
          role="grid"
          aria-label="Captured frames"
          aria-rowcount={shown.length + 1}
          aria-activedescendant={selected ? `frame-${selected.number}` : undefined}
          tabIndex={0}
          style={{ height: (shown.length + 1) * ROW_PX }}
          onKeyDown={onKeyDown}
        >
          <thead>
            <tr>
              {columnsFor(capture.ends).map(([id, label, help]) => (
                <th key={id} data-column={id} title={help}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.slice(first, first + page + 10).map((frame, at) => (
              <Row
                key={frame.number}
                frame={frame}
                index={first + at}
                beforePs={shown[first + at - 1]?.atPs ?? 0}
                forward={frame.from === capture.ends[0]}
                selected={frame.number === selected?.number}
              />
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

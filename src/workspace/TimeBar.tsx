import { groups, type ScaleLinear, scaleLinear } from 'd3';
import { CircleCheck, Diamond, TriangleAlert } from 'lucide-react';
import { memo, type PointerEvent, type ReactElement, useMemo } from 'react';
import { revealEvent } from '../alerts/focus.ts';
import { useLabView } from '../state/document.ts';
import { formatTime } from '../state/format.ts';
import { type LoggedEvent, useLive } from '../state/live.ts';
import { setCursor, useView } from '../state/view.ts';
import { Tooltip } from '../ui/Tooltip.tsx';

const SHORTEST_SPAN_US = 10e6;
/** Marks within this share of the bar would cover each other, so they share one. */
const MARK_WIDTH_PERCENT = 1;
const MOST_LISTED = 6;

type Scale = ScaleLinear<number, number>;

function Mark({ events, percent }: { events: LoggedEvent[]; percent: number }): ReactElement {
  const alert = events.findLast(({ kind }) => kind === 'alert');
  const lead = alert ?? (events.at(-1) as LoggedEvent);
  const cleared = alert?.severity === 'info';
  const Icon = cleared ? CircleCheck : alert ? TriangleAlert : Diamond;
  const content = (
    <>
      {events.length > MOST_LISTED && <p className="faint">{events.length - MOST_LISTED} earlier</p>}
      {events.slice(-MOST_LISTED).map(({ id, atUs, text }) => (
        <p key={id}>
          <span className="faint numeric">{formatTime(atUs)}</span> {text}
        </p>
      ))}
    </>
  );
  return (
    <Tooltip content={content}>
      <button
        type="button"
        className="timebar-mark"
        data-kind={cleared ? 'cleared' : lead.kind}
        style={{ left: `${percent}%` }}
        aria-label={`${formatTime(lead.atUs)}: ${lead.text}`}
        onClick={() => revealEvent(lead)}
      >
        <Icon size={alert ? 14 : 11} aria-hidden />
      </button>
    </Tooltip>
  );
}

const Marks = memo(function Marks({ scale }: { scale: Scale }): ReactElement {
  const marks = useLive((live) => live.marks);
  return (
    <>
      {scale.ticks(10).map((us) => (
        <span key={us} className="timebar-tick" style={{ left: `${scale(us)}%` }}>
          {formatTime(us, 0)}
        </span>
      ))}
      {groups(marks, ({ atUs }) => Math.round(scale(atUs) / MARK_WIDTH_PERCENT)).map(([place, events]) => (
        <Mark key={place} events={events} percent={scale(events[0]?.atUs ?? 0)} />
      ))}
    </>
  );
});

/** The whole run, with a mark for each action and alert. */
export function TimeBar(): ReactElement {
  const nowUs = useLive((live) => live.nowUs);
  const { alerts } = useLabView();
  const cursorUs = useView((view) => view.cursorUs);
  const [, spanUs = SHORTEST_SPAN_US] = scaleLinear()
    .domain([0, Math.max(SHORTEST_SPAN_US, nowUs)])
    .nice(2)
    .domain();
  const scale = useMemo(() => scaleLinear([0, spanUs], [0, 100]), [spanUs]);
  const point = ({ clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const us = ((clientX - left) / width) * spanUs;
    setCursor(us >= 0 && us <= nowUs ? us : null);
  };
  return (
    <section className="timebar" aria-label="Time bar">
      <div className="timebar-track" onPointerMove={point} onPointerLeave={() => setCursor(null)}>
        <div className="timebar-elapsed" style={{ width: `${scale(nowUs)}%` }} />
        {alerts.map(({ id, raisedUs, clearedUs = nowUs }) => (
          <div
            key={id}
            className="timebar-elapsed timebar-alert"
            style={{ left: `${scale(raisedUs)}%`, width: `${scale(clearedUs - raisedUs)}%` }}
          />
        ))}
        {cursorUs !== null && cursorUs <= nowUs && (
          <div className="timebar-cursor" style={{ left: `${scale(cursorUs)}%` }} />
        )}
        <Marks scale={scale} />
      </div>
    </section>
  );
}

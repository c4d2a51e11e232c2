import { ArrowLeftRight, Bell, BellRing, Crosshair, Search } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { useSize } from '../charts/use-size.ts';
import { useLabView } from '../state/document.ts';
import { formatCount, plural } from '../state/format.ts';
import { useView } from '../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { TextField } from '../ui/TextField.tsx';
import { Tooltip } from '../ui/Tooltip.tsx';
import { AlarmDialog, type AlarmDraft } from './AlarmDialog.tsx';
import { AlarmList } from './AlarmList.tsx';
import { breachesIn } from './alarms.ts';
import { FlowTable } from './FlowTable.tsx';
import { useFlowChoices } from './flow-choices.ts';
import { byName } from './flow-columns.ts';
import { matchesQuery, scopeOf } from './flow-filter.ts';
import './paths.css';
import './flows.css';

/** Below this, the alarms take the table's place when asked for. */
const BESIDE_PX = 900;

/** Statistics for each initiator, target and volume, and the user's alarms on them. */
export function FlowsPanel(): ReactElement {
  const [ref, { width }] = useSize();
  const view = useLabView();
  const selection = useView((state) => state.selection);
  const follow = useFlowChoices((choices) => choices.follow);
  const [query, setQuery] = useState('');
  const [onlyBreached, setOnlyBreached] = useState(false);
  const [alarmsOpen, setAlarmsOpen] = useState(false);
  const [draft, setDraft] = useState<AlarmDraft>();
  const scope = useMemo(() => scopeOf(view, selection), [view, selection]);
  const breaches = useMemo(() => breachesIn(view), [view]);
  const breached = useMemo(() => new Set(breaches.map(({ flow }) => flow)), [breaches]);
  const paths = useMemo(
    () =>
      view.paths
        .filter((path) => matchesQuery(path, query) && (!onlyBreached || breached.has(path.id)))
        .filter((path) => !follow || !scope || scope.includes(path))
        .sort(byName),
    [view, query, onlyBreached, breached, follow, scope],
  );
  const beside = width >= BESIDE_PX;
  const alarms = <AlarmList breaches={breaches} onEdit={setDraft} />;
  const total = view.paths.length;
  return (
    <div className="flows" ref={ref}>
      <div className="flows-main">
        <header>
          <TextField
            label="Filter flows"
            placeholder="Filter"
            icon={Search}
            value={query}
            onChange={setQuery}
          />
          {scope && (
            <Tooltip content="Shows only the flows of what is selected.">
              <Button
                size="sm"
                icon={Crosshair}
                aria-pressed={follow}
                onClick={() => useFlowChoices.setState({ follow: !follow })}
              >
                <span className="truncate">Only {scope.label}</span>
              </Button>
            </Tooltip>
          )}
          {(breached.size > 0 || onlyBreached) && (
            <Button
              size="sm"
              variant="danger"
              icon={BellRing}
              aria-pressed={onlyBreached}
              onClick={() => setOnlyBreached(!onlyBreached)}
            >
              {formatCount(breached.size)} breached
            </Button>
          )}
          <span className="flows-count faint truncate">
            {paths.length < total && `${formatCount(paths.length)} of `}
            {plural(total, 'flow')}
          </span>
          {!beside && (
            <Button
              size="sm"
              icon={Bell}
              aria-pressed={alarmsOpen}
              onClick={() => setAlarmsOpen(!alarmsOpen)}
            >
              Alarms
            </Button>
          )}
        </header>
        {alarmsOpen && !beside ? (
          alarms
        ) : paths.length > 0 ? (
          <FlowTable paths={paths} breaches={breaches} onEditAlarm={setDraft} />
        ) : (
          <EmptyState
            icon={ArrowLeftRight}
            title={total > 0 ? 'No flow matches' : 'No host has found a volume yet'}
          />
        )}
      </div>
      {beside && alarms}
      {draft && <AlarmDialog draft={draft} onClose={() => setDraft(undefined)} />}
    </div>
  );
}

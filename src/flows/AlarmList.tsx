import { Bell, BellRing, Plus, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { plural } from '../state/format.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import type { AlarmDraft } from './AlarmDialog.tsx';
import { type Breach, describeCondition, describeScope } from './alarms.ts';

interface AlarmListProps {
  breaches: Breach[];
  onEdit: (draft: AlarmDraft) => void;
}

/** The user's thresholds, and how many flows are past each. */
export function AlarmList({ breaches, onEdit }: AlarmListProps): ReactElement {
  const alarms = Object.entries(useLabView().lab.alarms);
  return (
    <section className="alarms" aria-label="Alarms">
      <header>
        <span className="spacer">Alarms</span>
        <Button size="sm" icon={Plus} onClick={() => onEdit({})}>
          New alarm
        </Button>
      </header>
      <ul>
        {alarms.map(([name, alarm]) => {
          const count = breaches.filter((breach) => breach.name === name).length;
          return (
            <li key={name}>
              <button type="button" className="alarm" title="Edit" onClick={() => onEdit({ name, ...alarm })}>
                <span className="alarm-name">
                  <strong className="truncate">{name}</strong>
                  <Badge tone={count > 0 ? 'error' : 'neutral'} icon={count > 0 ? BellRing : Bell}>
                    {count > 0 ? plural(count, 'flow') : 'Quiet'}
                  </Badge>
                </span>
                <span className="muted">{describeCondition(alarm)}</span>
                <span className="faint">{describeScope(alarm)}</span>
              </button>
              <IconButton
                size="sm"
                icon={Trash2}
                label={`Remove ${name}`}
                onClick={() => sendAction({ do: 'set-alarm', name, alarm: null })}
              />
            </li>
          );
        })}
      </ul>
      {alarms.length === 0 && (
        <p className="faint">
          None yet. Set a threshold, and the flows that cross it are marked here and raise an alert.
        </p>
      )}
    </section>
  );
}

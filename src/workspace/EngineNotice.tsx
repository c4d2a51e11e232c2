import { CircleAlert, History, Hourglass, type LucideIcon, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { runCommand } from '../commands/command.ts';
import { COMMANDS } from '../commands/commands.ts';
import { stopEngine } from '../state/engine.ts';
import { formatTime, sentence } from '../state/format.ts';
import { type Incident, useRecovery } from '../state/recovery.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import './engine-notice.css';

interface BarProps {
  tone: 'warning' | 'error';
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}

function Bar({ tone, icon: Icon, title, text, children }: BarProps): ReactElement {
  return (
    <div className="engine-notice" data-tone={tone} role="alert">
      <Icon size={16} aria-hidden />
      <span className="spacer">
        <strong>{title}</strong> {text}
      </span>
      {children}
    </div>
  );
}

function Do({ id, children }: { id: keyof typeof COMMANDS; children: string }): ReactElement {
  const variant = id === 'recover' ? 'primary' : 'default';
  return (
    <Button size="sm" variant={variant} onClick={() => runCommand(COMMANDS[id])}>
      {children}
    </Button>
  );
}

function adviceFor({ outcome, count, atUs }: Incident): string {
  if (outcome === 'rewound')
    return `The run could not be replayed to ${formatTime(atUs)}, so it is rewound. Your actions are kept: go to an earlier moment, and save or go on from there.`;
  return count > 1
    ? 'It has stopped here before. Rewind and change something, or save your work.'
    : `It is paused at ${formatTime(atUs)}, with all that you had done.`;
}

/** Says that the engine is silent, has stopped, or has been started again. */
export function EngineNotice(): ReactElement | null {
  const { incident, silent } = useRecovery();
  if (silent) {
    const text = 'A very large lab can take this long. Interrupting it loses only what it is busy with.';
    return (
      <Bar tone="warning" icon={Hourglass} title="The simulation is not answering." text={text}>
        <Button size="sm" onClick={() => stopEngine('it did not answer')}>
          Interrupt and recover
        </Button>
      </Bar>
    );
  }
  if (!incident) return null;
  const cause = sentence(incident.reason);
  if (incident.outcome === 'recovering')
    return (
      <Bar tone="warning" icon={History} title="The simulation stopped." text={`${cause} Recovering…`} />
    );
  if (incident.outcome === 'stopped') {
    return (
      <Bar tone="error" icon={CircleAlert} title="The simulation stopped." text={cause}>
        <Do id="save-as">Save the lab</Do>
        <Do id="restart">Restart</Do>
        <Do id="recover">Recover the run</Do>
      </Bar>
    );
  }
  const title = 'The simulation stopped, and has been recovered.';
  return (
    <Bar tone="warning" icon={History} title={title} text={`${cause} ${adviceFor(incident)}`}>
      <Do id="save-snapshot">Save snapshot…</Do>
      <IconButton icon={X} label="Dismiss" onClick={() => useRecovery.setState({ incident: null })} />
    </Bar>
  );
}

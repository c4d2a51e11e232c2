import type { ReactElement, ReactNode } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { runCommand } from '../commands/command.ts';
import { COMMANDS } from '../commands/commands.ts';
import { commandsFor } from '../commands/selection-commands.ts';
import { useLabView } from '../state/document.ts';
import { useView } from '../state/view.ts';
import { THING_ICONS } from '../theme/icons.ts';
import { Button } from '../ui/Button.tsx';
import { StateBadge, type ThingState } from '../ui/StateBadge.tsx';

interface PageProps {
  type: keyof typeof THING_ICONS;
  title: string;
  subtitle: string;
  state?: ThingState;
  children: ReactNode;
}

/** The frame of each selection's page: what it is, and what can be done to it. */
export function Page({ type, title, subtitle, state, children }: PageProps): ReactElement {
  const view = useLabView();
  const selection = useView((current) => current.selection);
  const Icon = THING_ICONS[type];
  return (
    <div className="inspect">
      <header>
        <Icon size={15} className="muted" aria-hidden />
        <h2 className="truncate" title={title}>
          {title}
        </h2>
        {state && <StateBadge state={state} />}
        <span className="spacer" />
        <CommandButton size="sm" command={COMMANDS.deselect} />
      </header>
      <div className="inspect-body">
        <p className="inspect-subtitle muted">{subtitle}</p>
        <div className="inspect-commands">
          {selection &&
            commandsFor(view, selection)
              .filter(({ inInspector }) => inInspector !== 'hidden')
              .map((command, index) => (
                <Button
                  // biome-ignore lint/suspicious/noArrayIndexKey: Start becomes Stop in place, and must keep the focus
                  key={index}
                  size="sm"
                  variant={command.inInspector === 'primary' ? 'primary' : 'default'}
                  icon={command.icon}
                  onClick={() => runCommand(command)}
                >
                  <span className="truncate">{command.label}</span>
                </Button>
              ))}
        </div>
        {children}
      </div>
    </div>
  );
}

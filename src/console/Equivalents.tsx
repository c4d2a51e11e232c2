import { Copy, SquareTerminal, X } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import type { Equivalent } from '../../engine/console/dialect.ts';
import { openConsole, useConsoles } from '../state/consoles.ts';
import { useLabView } from '../state/document.ts';
import { plural } from '../state/format.ts';
import type { LoggedEvent } from '../state/live.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { KEYBOARD_SCROLL } from '../ui/scrolling.ts';
import { copyText } from './clipboard.ts';
import './equivalents.css';

const MOST_LINES_SHOWN = 200;

function byDevice(events: LoggedEvent[]): Equivalent[] {
  const all = events.flatMap(({ commands = [] }) => commands);
  return [...new Set(all.map(({ device }) => device))].map((device) => ({
    device,
    lines: all.flatMap((each) => (each.device === device ? each.lines : [])),
  }));
}

function DeviceCommands({ device, lines }: Equivalent): ReactElement {
  const exists = Object.hasOwn(useLabView().lab.devices, device);
  return (
    <section aria-label={device}>
      <header>
        <strong className="truncate spacer">{device}</strong>
        <Button size="sm" variant="ghost" icon={Copy} onClick={() => copyText(`${lines.join('\n')}\n`)}>
          Copy
        </Button>
        <Popover.Close asChild>
          <Button
            size="sm"
            variant="ghost"
            icon={SquareTerminal}
            disabled={!exists}
            onClick={() => openConsole(device)}
          >
            Open console
          </Button>
        </Popover.Close>
      </header>
      <pre className="mono" {...KEYBOARD_SCROLL}>
        {lines.slice(0, MOST_LINES_SHOWN).join('\n')}
      </pre>
      {lines.length > MOST_LINES_SHOWN && (
        <p className="faint">Copy takes all {plural(lines.length, 'line')}.</p>
      )}
    </section>
  );
}

/** Makes its child a button that shows the commands that would have done what these events did. */
export function EquivalentsPopover({
  events,
  children,
}: {
  events: LoggedEvent[];
  children: ReactElement;
}): ReactElement {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>{children}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="ui-menu equivalents"
          aria-label="Equivalent commands"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={(event) => useConsoles.getState().wantsFocus && event.preventDefault()}
        >
          <p className="muted">{events.map(({ text }) => text).join('; ')}</p>
          {byDevice(events).map((equivalent) => (
            <DeviceCommands key={equivalent.device} {...equivalent} />
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** After a change made with the mouse. It covers nothing and takes no focus. */
export function EquivalentsOffer(): ReactElement | null {
  const offer = useConsoles((state) => state.offer);
  const lines = offer.flatMap(({ commands = [] }) => commands).flatMap((each) => each.lines);
  if (lines.length === 0) return null;
  return (
    <div className="equivalents-offer">
      <EquivalentsPopover events={offer}>
        <button type="button" aria-label="Equivalent commands">
          <SquareTerminal size={13} aria-hidden />
          <span className="equivalents-preview">As commands</span>
          <span className="equivalents-preview mono muted truncate">{lines.join('; ').slice(0, 200)}</span>
        </button>
      </EquivalentsPopover>
      <IconButton
        size="sm"
        icon={X}
        label="Hide this offer"
        onClick={() => useConsoles.setState({ offer: [] })}
      />
    </div>
  );
}

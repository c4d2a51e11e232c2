import type { ReactElement } from 'react';
import { runCommand } from '../commands/command.ts';
import { COMMANDS } from '../commands/commands.ts';
import { Button } from '../ui/Button.tsx';
import { useStudies } from './state.ts';

/** It counts points while a study runs out of sight. */
export function StudiesButton(): ReactElement {
  const open = useStudies((state) => state.open);
  const progress = useStudies(({ status, study }) =>
    status === 'running' ? study?.result.progress : undefined,
  );
  return (
    <Button
      variant="ghost"
      icon={COMMANDS.studies.icon}
      aria-pressed={open}
      onClick={() => runCommand(COMMANDS.studies)}
    >
      Studies
      {progress && !open && <span className="numeric faint">{`${progress.done}/${progress.total}`}</span>}
    </Button>
  );
}

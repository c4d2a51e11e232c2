import type { ComponentProps, ReactElement } from 'react';
import { IconButton } from '../ui/Button.tsx';
import { type Command, runCommand, shortcutOf } from './command.ts';

type IconButtonProps = ComponentProps<typeof IconButton>;

export function CommandButton({
  command,
  ...rest
}: { command: Command & Pick<IconButtonProps, 'icon'> } & Partial<IconButtonProps>): ReactElement {
  return (
    <IconButton
      icon={command.icon}
      label={command.label}
      shortcut={shortcutOf(command)}
      onClick={() => runCommand(command)}
      {...rest}
    />
  );
}

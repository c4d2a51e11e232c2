import { ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Thing } from '../../engine/editor/edit.ts';
import { menuOf } from '../commands/command.ts';
import { useLabView } from '../state/document.ts';
import { Button } from '../ui/Button.tsx';
import { Menu } from '../ui/Menu.tsx';
import { EDITOR_COMMANDS, editCommandGroups, NEW_COMMANDS } from './commands.ts';

/** For one thing, or with none for the lab. */
export function EditMenu({ thing }: { thing?: Thing }): ReactElement {
  const { lab } = useLabView();
  const ofLab = [Object.values(NEW_COMMANDS), [EDITOR_COMMANDS.timeline, EDITOR_COMMANDS['lab-details']]];
  return (
    <Menu entries={() => menuOf(thing ? editCommandGroups(lab, thing) : ofLab)}>
      <Button size="sm" variant="ghost" aria-label={`Edit ${thing?.id ?? 'the lab'}`}>
        Edit
        <ChevronDown size={13} className="faint" aria-hidden />
      </Button>
    </Menu>
  );
}

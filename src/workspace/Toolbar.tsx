import { ChevronDown, FlaskConical, GraduationCap, Pause, Play, Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { AlertMenu } from '../alerts/AlertList.tsx';
import { CommandButton } from '../commands/CommandButton.tsx';
import { menuEntry, runCommand, shortcutOf } from '../commands/command.ts';
import { COMMANDS } from '../commands/commands.ts';
import { UndoButtons } from '../editor/canvas/UndoButtons.tsx';
import { ExportMenu } from '../export/ExportMenu.tsx';
import { PresentButton } from '../present/PresentButton.tsx';
import { useSnapshots } from '../snapshots/state.ts';
import { useDocument } from '../state/document.ts';
import { setSpeed } from '../state/engine.ts';
import { formatTime } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { toastError } from '../state/toasts.ts';
import { StudiesButton } from '../studies/StudiesButton.tsx';
import logo from '../theme/logo.svg';
import { courseLabs, lessonNumber, lessonTitle, otherLabs } from '../training/course.ts';
import { continueLab } from '../training/open-lesson.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Menu, type MenuEntry } from '../ui/Menu.tsx';
import { Select } from '../ui/Select.tsx';
import { Explained } from '../ui/Term.tsx';
import { SPEEDS } from '../worker/protocol.ts';
import { describePace } from './pace.ts';

const SPEED_OPTIONS = SPEEDS.map((speed) => ({
  value: String(speed),
  label: speed === 'max' ? 'Max' : `${speed}×`,
}));

function labsMenu(): MenuEntry[] {
  return [
    ...[
      COMMANDS.gallery,
      COMMANDS.evidence,
      COMMANDS['new-lab'],
      COMMANDS.open,
      COMMANDS.save,
      COMMANDS['save-as'],
    ].map(menuEntry),
    'separator',
    ...[COMMANDS['save-snapshot'], COMMANDS['add-bookmark'], COMMANDS.bookmarks].map(menuEntry),
    'separator',
    ...[COMMANDS.import, COMMANDS['export-zoning']].map(menuEntry),
    'separator',
    {
      label: 'Course',
      icon: GraduationCap,
      entries: courseLabs().map((source) => ({
        label: `${lessonNumber(source)}. ${lessonTitle(source)}`,
        run: () => continueLab(source).catch(toastError),
      })),
    },
    {
      label: 'Bundled labs',
      icon: FlaskConical,
      entries: otherLabs().map((source) =>
        menuEntry({ label: source.lab.name, run: () => continueLab(source) }),
      ),
    },
  ];
}

function Clock(): ReactElement {
  const time = useLive(({ nowUs }) => formatTime(nowUs));
  const pace = useLive(describePace);
  return (
    <div className="clock numeric">
      <strong role="timer" aria-label="Simulated time">
        {time}
      </strong>
      <Explained help="Simulated time against the clock on the wall. When the computer can’t keep up, the lab runs slower; its results are the same.">
        {pace}
      </Explained>
    </div>
  );
}

export function Toolbar(): ReactElement {
  const name = useDocument((state) => state.view?.lab.name);
  const edited = useDocument((state) => state.edited);
  const keptElsewhere = useSnapshots((state) => state.keptElsewhere);
  const playing = useLive((live) => live.playing);
  const speed = useLive((live) => live.speed);
  const failed = useLive((live) => live.failure !== null);
  const chooseSpeed = (value: string): Promise<void> =>
    setSpeed(SPEEDS.find((option) => String(option) === value) ?? 1).catch(toastError);
  return (
    <header className="toolbar">
      <div>
        <Menu entries={labsMenu}>
          <Button variant="ghost">
            <img src={logo} alt="" width={18} height={18} />
            Labs
            <ChevronDown size={13} aria-hidden />
          </Button>
        </Menu>
        <h1 className="truncate">{name}</h1>
        {edited && !keptElsewhere && <Badge>Edited</Badge>}
        <UndoButtons />
      </div>
      <div>
        <CommandButton command={COMMANDS.restart} />
        <CommandButton
          command={COMMANDS['play-pause']}
          variant="primary"
          icon={playing ? Pause : Play}
          label={playing ? 'Pause' : 'Play'}
          disabled={failed}
        />
        <CommandButton command={COMMANDS.step} disabled={failed} />
        <Select label="Speed" value={String(speed)} options={SPEED_OPTIONS} onChange={chooseSpeed} />
        <Clock />
      </div>
      <div>
        <AlertMenu />
        <StudiesButton />
        <PresentButton />
        <ExportMenu />
        <Button
          className="toolbar-search"
          aria-label="Search"
          title={`Search (${shortcutOf(COMMANDS.palette)})`}
          icon={Search}
          onClick={() => runCommand(COMMANDS.palette)}
        >
          <span className="spacer">Search</span>
          <kbd>{shortcutOf(COMMANDS.palette)}</kbd>
        </Button>
        <CommandButton command={COMMANDS['toggle-theme']} />
      </div>
    </header>
  );
}

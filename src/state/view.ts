import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { type Selection, sameSelection } from './selection.ts';

export type Theme = 'dark' | 'light';

export interface ViewState {
  selection: Selection | null;
  /** The simulated time under the pointer, which every chart shares. */
  cursorUs: number | null;
  theme: Theme;
  /** The VM whose migrate wizard is open. */
  migratingVm: string | null;
  galleryOpen: boolean;
  /** The evidence page covers the gallery or the workspace. */
  evidenceOpen: boolean;
  paletteOpen: boolean;
  /** The bottom panel's id, and that of the one beside it. */
  panels: [string, string | null];
  /** The bottom panels fill the workspace. */
  dockMaximised: boolean;
  /** Rises each time that the bottom panels should unfold, if they are collapsed. */
  dockCalls: number;
  /** Rises each time that the topology should fit its window. */
  fitCount: number;
}

export const useView = create<ViewState>()(
  persist(
    (): ViewState => ({
      selection: null,
      cursorUs: null,
      theme: globalThis.matchMedia?.('(prefers-color-scheme: light)').matches ? 'light' : 'dark',
      migratingVm: null,
      galleryOpen: true,
      evidenceOpen: false,
      paletteOpen: false,
      panels: ['performance', null],
      dockMaximised: false,
      dockCalls: 0,
      fitCount: 0,
    }),
    { name: 'fabriclab.view', partialize: ({ theme }) => ({ theme }) },
  ),
);

export function select(selection: Selection | null): void {
  if (!sameSelection(useView.getState().selection, selection)) useView.setState({ selection });
}

export function useIsSelected(selection: Selection): boolean {
  return useView((state) => sameSelection(state.selection, selection));
}

export function setCursor(cursorUs: number | null): void {
  useView.setState({ cursorUs });
}

export function toggleTheme(): void {
  useView.setState(({ theme }) => ({ theme: theme === 'dark' ? 'light' : 'dark' }));
}

export function openMigrateWizard(vm: string): void {
  useView.setState({ migratingVm: vm });
}

export function closeMigrateWizard(): void {
  useView.setState({ migratingVm: null });
}

/** Brings a bottom panel forward, unless it is showing already. */
export function showPanel(id: string): void {
  const { panels } = useView.getState();
  if (!panels.includes(id)) useView.setState({ panels: [id, panels[1]] });
}

/** Also opens the dock, if it is folded away or covered. */
export function callUpPanel(id: string): void {
  showPanel(id);
  useView.setState(({ dockCalls }) => ({ dockCalls: dockCalls + 1 }));
}

export function toggleDock(): void {
  useView.setState(({ dockMaximised }) => ({ dockMaximised: !dockMaximised }));
}

export function fitTopology(): void {
  useView.setState(({ fitCount }) => ({ fitCount: fitCount + 1 }));
}

// Keeps one part's crash from taking the others with it. The lab lives in the stores and the worker, so it runs on.
import { CircleAlert } from 'lucide-react';
import { Component, type ReactElement, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { EmptyState } from './EmptyState.tsx';
import './boundary.css';

const UNHARMED = 'The lab and your work are unharmed.';

interface CatcherProps {
  /** When it changes, the content gets another try. */
  resetKey?: unknown;
  fallback: (message: string, retry: () => void) => ReactNode;
  children: ReactNode;
}

class Catcher extends Component<CatcherProps, { message: string | null }> {
  override state: { message: string | null } = { message: null };

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: error instanceof Error ? error.message : String(error) };
  }

  override componentDidUpdate({ resetKey }: CatcherProps): void {
    if (resetKey !== this.props.resetKey && this.state.message !== null) this.setState({ message: null });
  }

  override render(): ReactNode {
    const { message } = this.state;
    if (message === null) return this.props.children;
    return this.props.fallback(message, () => this.setState({ message: null }));
  }
}

type BoundaryProps = Omit<CatcherProps, 'fallback'> & { name: string };

/** For a panel. */
export function Boundary({ name, ...props }: BoundaryProps): ReactElement {
  const fallback = (message: string, retry: () => void): ReactElement => (
    <div className="ui-crash" role="alert">
      <EmptyState
        icon={CircleAlert}
        title={`${name} could not be drawn`}
        action={<Button onClick={retry}>Try again</Button>}
      >
        {UNHARMED}
        <code>{message}</code>
      </EmptyState>
    </div>
  );
  return <Catcher {...props} fallback={fallback} />;
}

/** For a bar, which has room for one line. */
export function BarBoundary({ name, ...props }: BoundaryProps): ReactElement {
  const fallback = (message: string, retry: () => void): ReactElement => (
    <div className="ui-crash ui-crash-bar" role="alert">
      <CircleAlert size={16} className="faint" aria-hidden />
      <strong>{name} could not be drawn</strong>
      <code className="truncate spacer">{message}</code>
      <Button size="sm" onClick={retry}>
        Try again
      </Button>
    </div>
  );
  return <Catcher {...props} fallback={fallback} />;
}

/** For dialogs and whatever else floats. `onClose` must put away what is open, or it would crash again. */
export function DialogBoundary({
  name,
  onClose,
  ...props
}: BoundaryProps & { onClose: () => unknown }): ReactElement {
  const fallback = (message: string, retry: () => void): ReactElement => {
    const close = (): void => void Promise.resolve(onClose()).then(retry, retry);
    const footer = (
      <>
        <Button variant="ghost" onClick={close}>
          Cancel
        </Button>
        <Button variant="primary" onClick={retry}>
          Try again
        </Button>
      </>
    );
    return (
      <Dialog title={`${name} could not be drawn`} description={UNHARMED} onClose={close} footer={footer}>
        <div className="ui-crash">
          <code>{message}</code>
        </div>
      </Dialog>
    );
  };
  return <Catcher {...props} fallback={fallback} />;
}

/** For an ornament, such as a tab's count, which is simply left out. */
export function QuietBoundary(props: Omit<CatcherProps, 'fallback'>): ReactElement {
  return <Catcher {...props} fallback={() => null} />;
}

import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { EmptyState } from './EmptyState.tsx';

interface BoundaryProps {
  name: string;
  /** When it changes, the content gets another try. */
  resetKey?: unknown;
  children: ReactNode;
}

/** Keeps one panel's crash from taking the others with it. */
export class Boundary extends Component<BoundaryProps, { message: string | null }> {
  override state: { message: string | null } = { message: null };

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: error instanceof Error ? error.message : String(error) };
  }

  override componentDidUpdate({ resetKey }: BoundaryProps): void {
    if (resetKey !== this.props.resetKey && this.state.message !== null) this.setState({ message: null });
  }

  override render(): ReactNode {
    if (this.state.message === null) return this.props.children;
    return (
      <EmptyState
        icon={CircleAlert}
        title={`${this.props.name} could not be drawn`}
        action={<Button onClick={() => this.setState({ message: null })}>Try again</Button>}
      >
        {this.state.message}
      </EmptyState>
    );
  }
}

import { Component, type ReactNode } from 'react';
import { Button } from '#ui';

interface BoundaryProps {
  /** Puts the notice of a fault in something, for children that have no place in the layout. */
  frame?: (notice: ReactNode) => ReactNode;
  children: ReactNode;
}

/** Keeps a fault in one panel or dialog from taking the others, and the means to save, with it. */
export class Boundary extends Component<BoundaryProps, { fault: string | null }> {
  override state: { fault: string | null } = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: String(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === null) return this.props.children;
    const notice = (
      <div className="empty" role="alert">
        <p>This stopped working, but your rig can still be saved. {this.state.fault}</p>
        <Button onPress={() => this.setState({ fault: null })}>Try again</Button>
      </div>
    );
    return this.props.frame?.(notice) ?? notice;
  }
}

/** A ref for news that may arrive below the fold, while the student's eyes are on a console. */
export function bringIntoSight(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
